import { setImmediate } from "node:timers/promises";

/** The longest stretch of work between two turns of the event loop. */
const STRETCH_MS = 15;

/** For a long loop of synchronous calls, which are several times as quick as the others. */
export class Pace {
  readonly #signal: AbortSignal | undefined;
  #restedAt = performance.now();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get isDue(): boolean {
    return this.#signal?.aborted || performance.now() - this.#restedAt > STRETCH_MS;
  }

  /** Rejects once the signal has aborted. */
  async rest(): Promise<void> {
    await setImmediate();
    this.#signal?.throwIfAborted();
    this.#restedAt = performance.now();
  }
}
