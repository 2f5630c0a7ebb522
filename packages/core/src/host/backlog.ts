import { settlesWithin } from "@pi-host/support/waiting";
import PQueue from "p-queue";
import { BACKLOG_WAIT_MS } from "../limits.ts";
import { currentFrame, runIn } from "./attribution.ts";

/** The events of one extension that nothing waits for, such as a stream's chunks. They are handled in order. */
export class Backlog {
  readonly #queue = new PQueue({ concurrency: 1 });
  #unfinished = 0;
  #newest?: Promise<unknown>;
  #overdue = false;

  /** How many events wait for their turn. */
  get size(): number {
    return this.#queue.size;
  }

  /** Whether a later handler has to wait. After one wait in vain, none does until the backlog has emptied. */
  get holdsUp(): boolean {
    return this.#unfinished > 0 && !this.#overdue && currentFrame()?.backlog !== this;
  }

  /** `handle` must not reject. */
  add(handle: () => unknown): void {
    this.#unfinished++;
    this.#newest = this.#queue.add(async () => {
      // Whoever caused the event does not wait for it, and so is not its caller.
      await runIn({ author: undefined, backlog: this }, handle);
      if (--this.#unfinished === 0) this.#overdue = false;
    });
  }

  /** Waits for the events that are in it now, or for `signal`. Resolves to false when the time ran out. */
  async catchUp(timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
    const settled = await settlesWithin(this.#newest, Math.min(timeoutMs, BACKLOG_WAIT_MS), signal);
    if (settled || signal?.aborted) return true;
    this.#overdue = this.#unfinished > 0;
    return false;
  }
}
