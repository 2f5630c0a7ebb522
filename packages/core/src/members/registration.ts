import type { ClientServersAPI } from "../api/client-servers.ts";
import type { CommandsAPI } from "../api/commands.ts";
import type { HookHandler, HookOptions, HooksAPI } from "../api/hooks.ts";
import type { ToolDefinition, ToolsAPI } from "../api/tools.ts";
import type { HookContract } from "../hooks/contract.ts";
import type { Extension } from "../host/extension.ts";
import type { Registries } from "../registries/registries.ts";
import { expectArgument } from "../support/schema.ts";
import { anySignal } from "../support/signals.ts";

/** The members through which an extension adds hooks, tools and commands, and claims servers. */
export function registrationMembers(
  extension: Extension,
  { channels, commands, hooks, servers, tools }: Registries,
): ClientServersAPI & CommandsAPI & HooksAPI & ToolsAPI {
  const { lifetime } = extension;
  const names = (member: string, value: readonly string[]): readonly string[] => {
    expectArgument(Array.isArray(value), `${member} takes an array of names`);
    return value;
  };

  /** Takes effect at once, since `activate` may read it back, and is undone if that activation fails. */
  const select = (change: () => void): void => {
    if (lifetime.ended) return;
    const before = tools.selection;
    change();
    extension.afterActivation((succeeded) => succeeded || tools.select(before.removed, before.declared));
  };

  const on = (hook: string | HookContract, handle: HookHandler<object, unknown>, options?: HookOptions) =>
    lifetime.own(() => hooks.add(extension, hook, handle, options));
  const callHook = (hook: HookContract, event: unknown, options?: { signal?: AbortSignal }) =>
    hooks.call(hook, event, anySignal(lifetime.signal, options?.signal));

  return {
    clientMcpServers: servers.list,
    claimClientMcpServers(wanted) {
      if (lifetime.ended) return [];
      const { granted, release } = servers.claim(extension, names("claimClientMcpServers", wanted));
      lifetime.own(() => release);
      return granted;
    },

    on: on as HooksAPI["on"],
    callHook: callHook as HooksAPI["callHook"],
    events: Object.freeze({
      emit(channel, data) {
        if (!lifetime.ended) channels.emit(channel, data);
      },
      on: (channel, receive) => lifetime.own(() => channels.add({ extension, channel, receive })),
    } satisfies HooksAPI["events"]),

    registerCommand: (name, command) => lifetime.own(() => commands.add(extension, name, command)),
    getCommands: () => commands.list(),

    registerTool: (tool) => lifetime.own(() => tools.add(extension, tool as ToolDefinition)),
    getAllTools: () => tools.all,
    getActiveTools: () => tools.all.filter((tool) => tool.active).map((tool) => tool.name),
    setActiveTools: (active) => select(() => tools.setActive(names("setActiveTools", active))),
    declareTools: (wanted) => select(() => tools.declare(names("declareTools", wanted))),
  };
}
