import { type Content, type ExtensionHost, untilAborted } from "@pi-host/core";
import type { Agent } from "../agent/agent.ts";
import { describeUnknownCommand } from "./unknown-command.ts";

/** A space before the slash makes it text, as editors tell their users. */
const SLASH_COMMAND = /^[\uFEFF\r\n]*\/(\S+)(.*)$/s;

export interface TypedCommand {
  readonly name: string;
  readonly args: string;
}

export function commandIn([words]: readonly Content[]): TypedCommand | undefined {
  const [, name, args = ""] = (words?.type === "text" && SLASH_COMMAND.exec(words.text)) || [];
  return name ? { name, args } : undefined;
}

export interface CommandsParts extends Pick<Agent["parts"], "log" | "output"> {
  host(): ExtensionHost;
  /** Resolves to how many extensions failed. */
  reload(): Promise<number>;
}

/** Runs a session's slash commands, and the reload that one may ask for. */
export class Commands {
  readonly #parts: CommandsParts;
  #reloadWanted = false;
  /** The command that is running, until the log names it. */
  #unloggedCommand?: string;

  constructor(parts: CommandsParts) {
    this.#parts = parts;
  }

  /** Marks in the log where a command's tool calls and children begin, or they would pass for the last run's. */
  beforeWork(): void {
    if (this.#unloggedCommand) this.#parts.log.append({ type: "command", name: this.#unloggedCommand });
    this.#unloggedCommand = undefined;
  }

  reloadAfterCommand(): void {
    this.#reloadWanted = true;
  }

  /** Names an unknown command. With words after it, it may be a sentence that starts with a slash, so that is still sent. */
  refusesAsUnknown(name: string, admitted: readonly Content[]): boolean {
    const typed = commandIn(admitted);
    // An `input` handler that has rewritten it knew what it meant.
    const notice = typed?.name === name && describeUnknownCommand(name, this.#parts.host().commands);
    if (!notice) return false;
    const isAlone = typed.args.trim() === "";
    this.#parts.output.notify(isAlone ? notice : `${notice} The model gets it as text.`, "warning");
    return isAlone;
  }

  has(name: string): boolean {
    return this.#parts.host().commands.some((command) => command.name === name);
  }

  async run({ name, args }: TypedCommand, signal: AbortSignal): Promise<"handled" | "command_failed"> {
    this.#unloggedCommand = name;
    const status = await this.#parts.host().runCommand(name, args, signal);
    this.#unloggedCommand = undefined;
    await this.#reloadIfWanted(signal);
    signal.throwIfAborted();
    return status === "failed" ? "command_failed" : "handled";
  }

  async #reloadIfWanted(signal: AbortSignal): Promise<void> {
    if (!this.#reloadWanted) return;
    this.#reloadWanted = false;
    // A cancel ends only the wait: half a reload would leave the session without its policies.
    const failed = await untilAborted(this.#parts.reload(), signal);
    this.#parts.output.update({
      type: "reply",
      text: `Reloaded the extensions${failed > 0 ? `; ${failed} did not start` : ""}.`,
    });
  }
}
