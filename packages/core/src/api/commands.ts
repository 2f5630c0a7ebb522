import type { CommandInfo, Disposer } from "../data/extension.ts";
import type { CommandContext } from "./context.ts";

/** A slash command. */
export interface CommandDefinition {
  description?: string;
  /** What the editor shows until the user types arguments, such as `[on|off]`. */
  argumentHint?: string;
  /** It stands for a template or a skill, so it replaces a built-in command, and yields to an unsandboxed extension's. */
  fromFile?: boolean;
  /** `args` is the text after the command's name, trimmed. */
  handler(args: string, ctx: CommandContext): void | Promise<void>;
}

/** Slash commands that the user types. */
export interface CommandsAPI {
  /**
   * Adds the slash command `/name`. It waits for no barrier and needs no model. An unsandboxed extension may replace a
   * built-in command; any other clash of names is refused and reported.
   * @keywords slash, shortcut, action
   * @tasks add a slash command; let the user trigger something by hand
   * @example
   * pi.registerCommand("pwd", { description: "Show the folder", handler: (_args, ctx) => ctx.reply(ctx.cwd) });
   */
  registerCommand(name: string, command: CommandDefinition): Disposer;

  /**
   * Lists the slash commands of every extension.
   * @keywords help, available
   * @tasks list the slash commands
   * @example
   * const names = pi.getCommands().map((command) => `/${command.name}`);
   */
  getCommands(): CommandInfo[];
}
