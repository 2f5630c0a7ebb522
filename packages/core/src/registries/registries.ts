import type { ClientServers } from "../client-servers/client-servers.ts";
import type { ExtensionInfo } from "../data/extension.ts";
import type { Channels } from "../dispatch/event-bus.ts";
import type { HookRegistry } from "../dispatch/registry.ts";
import type { Extension } from "../host/extension.ts";
import type { Modes } from "../tools/modes.ts";
import type { ToolRegistry } from "../tools/registry.ts";
import type { Barriers } from "./barriers.ts";
import type { Commands } from "./commands.ts";
import type { PromptSections } from "./prompt-sections.ts";

/** Everything that the extensions of a session can register with. */
export interface Registries {
  readonly barriers: Barriers;
  readonly channels: Channels;
  readonly commands: Commands;
  readonly hooks: HookRegistry;
  readonly modes: Modes;
  readonly sections: PromptSections;
  readonly tools: ToolRegistry;
  servers: ClientServers;
}

export function describeExtension(
  extension: Extension,
  { tools, commands, hooks, servers }: Registries,
): ExtensionInfo {
  const owned = (items: readonly { name: string; owner: string }[]): string[] =>
    extension.lifetime.ended ? [] : items.filter(({ owner }) => owner === extension.name).map(({ name }) => name);
  return {
    ...extension.identity,
    state: extension.state,
    tools: owned(tools.all),
    commands: owned(commands.list()),
    hooks: hooks.namesHandledBy(extension),
    clientMcpServers: servers.claimedBy(extension),
    timeSpentMs: extension.timeSpentMs,
    failures: extension.failures,
    ignoredCalls: [...extension.ignoredCalls],
  };
}
