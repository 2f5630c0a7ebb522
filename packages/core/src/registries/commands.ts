import type { CommandDefinition } from "../api/commands.ts";
import type { CommandInfo, Disposer } from "../data/extension.ts";
import { createCommandContext } from "../dispatch/context.ts";
import type { HookRegistry } from "../dispatch/registry.ts";
import type { Extension } from "../host/extension.ts";
import { invoke } from "../host/invoke.ts";
import { type Claim, Names } from "../host/names.ts";
import { expectArgument } from "../support/schema.ts";
import { oneLine } from "../support/text.ts";
import { NestedCalls } from "../tools/nested-calls.ts";
import type { ToolPath } from "../tools/tool-path.ts";

const COMMAND_NAME = /^[^\s/\p{C}]{1,128}$/u;

interface Command extends Claim {
  readonly definition: CommandDefinition;
  readonly info: CommandInfo;
}

/** How a slash command ended. The user has been told of a failure. */
export type CommandStatus = "done" | "failed" | "cancelled" | "unknown";

/** The slash commands of a session. */
export class Commands {
  readonly #commands = new Names<Command>();

  add(extension: Extension, name: string, definition: CommandDefinition): Disposer | undefined {
    expectArgument(
      typeof name === "string" && COMMAND_NAME.test(name),
      `"${name}" cannot name a command: use one word, without the slash`,
    );
    expectArgument(typeof definition?.handler === "function", `The command /${name} needs a handler function`);

    const { description, argumentHint, fromFile } = definition;
    const info: CommandInfo = Object.freeze({
      name,
      description: oneLine(String(description ?? "")),
      ...(argumentHint && { argumentHint: oneLine(String(argumentHint)) }),
      ...(extension.identity.builtin && !fromFile && { builtin: true }),
      owner: extension.name,
    });
    const changed = (): void => {
      if (!extension.session.closed) extension.session.bridge.conversation?.commandsChanged();
    };
    const command = { extension, definition, info, fromFile };
    const remove = this.#commands.add(name, command, `the command /${name}`);
    if (!remove) return undefined;
    changed();
    return () => {
      remove();
      changed();
    };
  }

  list(): CommandInfo[] {
    return this.#commands.holders.map((command) => command.info);
  }

  /** A command has no deadline: the user started it, sees it running and can cancel it. */
  async run(
    name: string,
    args: string,
    { hooks, toolPath }: { hooks: HookRegistry; toolPath: ToolPath },
    signal?: AbortSignal,
  ): Promise<CommandStatus> {
    const command = this.#commands.get(name);
    if (!command) return "unknown";
    const { extension, definition } = command;
    const nested = new NestedCalls((request) => toolPath.runNested(request), { callers: [] });
    const outcome = await invoke(extension, { signal }, (call) =>
      definition.handler(args.trim(), createCommandContext(extension, call, hooks, nested.executorFor(call))),
    );
    await nested.end();
    // Told every time, unlike a handler's failure, because the user is waiting for this answer.
    if (outcome.status === "failed") {
      const message = extension.record(`failed in /${name}`, outcome.error);
      extension.session.notify(extension.forAuthor(message, outcome.error), "error", extension.name);
    }
    return outcome.status;
  }
}
