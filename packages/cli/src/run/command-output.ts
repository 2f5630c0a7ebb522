import { textOf } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";

/** A command that ends sooner shows no output. */
const QUIET_MS = 1_000;
/** Of what a command's result adds to its live output, only the end is shown. */
const MAX_LAST_LENGTH = 8_000;

interface Running {
  /** The live output as it was last sent, and the part of it that has been shown. */
  latest: string;
  shown: string;
  timer?: NodeJS.Timeout;
}

/** What follows `shown` in `text`. Live output is the end of a growing text, so the two may only overlap. */
function newPart(shown: string, text: string): string {
  for (let start = 0; start < shown.length; start++) {
    if (text.startsWith(shown.slice(start))) return text.slice(shown.length - start);
  }
  return shown ? `…\n${text}` : text;
}

/** Shows the output of each long command as it comes, in whole lines. */
export class CommandOutput {
  readonly #running = new Map<string, Running>();
  readonly #show: (lines: string) => void;

  constructor(show: (lines: string) => void) {
    this.#show = show;
  }

  take(update: SessionUpdate): void {
    if (update.type === "tool_started" && update.card.kind === "execute") this.#start(update.toolCallId);
    if (update.type !== "tool_progress" && update.type !== "tool_ended") return;
    const command = this.#running.get(update.toolCallId);
    if (!command) return;
    if (update.type === "tool_progress") {
      command.latest = textOf(update.content);
      if (!command.timer) this.#catchUp(command);
      return;
    }
    this.#running.delete(update.toolCallId);
    clearTimeout(command.timer);
    if (command.timer) return;
    const result = textOf(update.result.content);
    const lastShown = command.shown.trimEnd();
    const position = lastShown ? result.lastIndexOf(lastShown) : 0;
    // With no live output, a redactor may be at work, or there was none.
    if (position !== -1 && command.latest)
      this.#print(result.slice(position + lastShown.length).slice(-MAX_LAST_LENGTH));
  }

  #start(toolCallId: string): void {
    const command: Running = { latest: "", shown: "" };
    command.timer = setTimeout(() => {
      command.timer = undefined;
      this.#catchUp(command);
    }, QUIET_MS).unref();
    this.#running.set(toolCallId, command);
  }

  #catchUp(command: Running): void {
    const wholeLines = command.latest.slice(0, command.latest.lastIndexOf("\n") + 1);
    if (!wholeLines) return;
    this.#print(newPart(command.shown, wholeLines));
    command.shown = wholeLines;
  }

  #print(text: string): void {
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    if (lines.length > 0) this.#show(lines.map((line) => `  │ ${line}`).join("\n"));
  }
}
