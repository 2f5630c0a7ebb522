import type { SessionUpdate } from "@pi-host/harness";

/** A command that ends sooner shows no output. */
const QUIET_MS = 1_000;
/** Of what it wrote until then, only the end is shown. */
const MAX_HELD_LENGTH = 8_000;

interface Running {
  held: string;
  timer?: NodeJS.Timeout;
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
    if (update.type === "tool_ended") {
      this.#running.delete(update.toolCallId);
      clearTimeout(command.timer);
    } else if (command.timer) command.held = (command.held + (update.appended ?? "")).slice(-MAX_HELD_LENGTH);
    else this.#print(update.appended ?? "");
  }

  #start(toolCallId: string): void {
    const command: Running = { held: "" };
    command.timer = setTimeout(() => {
      command.timer = undefined;
      this.#print(command.held);
    }, QUIET_MS).unref();
    this.#running.set(toolCallId, command);
  }

  #print(text: string): void {
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    if (lines.length > 0) this.#show(lines.map((line) => `  │ ${line}`).join("\n"));
  }
}
