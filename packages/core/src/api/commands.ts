import type { CommandInfo, Disposer } from "../data/extension.ts";
import type { CommandContext } from "./context.ts";

/** A slash command. */
export interface CommandDefinition {
  description?: string;
  /** What the editor shows until the user types arguments, such as `[on|off]`. */
  argumentHint?: string;
  /** `args` is the text after the command's name, trimmed. */
  handler(args: string, ctx: CommandContext): void | Promise<void>;
}

/** Slash commands that the user types. */
export interface CommandsAPI {
  /**
   * Adds the slash command `/name`. It waits for no barrier and needs no model. A name that is taken is refused and
   * reported.
   */
  registerCommand(name: string, command: CommandDefinition): Disposer;

  /** Lists the slash commands of every extension. */
  getCommands(): CommandInfo[];
}
