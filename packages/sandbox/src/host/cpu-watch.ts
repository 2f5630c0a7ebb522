import type { Worker } from "node:worker_threads";

const SAMPLE_MS = 100;

/**
 * Watches a thread from outside, so that it also catches a loop inside the engine, such as a regular expression's.
 * It counts processor time, so a busy machine does not fail an honest extension; idle time pays the count back, so
 * a loop gains nothing by yielding now and then.
 */
export class CpuWatch {
  readonly #worker: Worker;
  readonly #limitMs: number;
  readonly #isBusy: () => boolean;
  readonly #onExceeded: () => void;
  #last = { cpu: 0, idle: 0 };
  #owedMs = 0;
  #watching = false;
  #exited = false;

  constructor(worker: Worker, limitMs: number, isBusy: () => boolean, onExceeded: () => void) {
    this.#worker = worker;
    this.#limitMs = limitMs;
    this.#isBusy = isBusy;
    this.#onExceeded = onExceeded;
    worker.once("exit", () => {
      this.#exited = true;
    });
  }

  /** Call it with every message to the thread, which works only after one. A thread at rest costs no timer. */
  wake(): void {
    if (!this.#watching) this.#schedule();
  }

  #schedule(): void {
    this.#watching = true;
    // A sample fails when the thread has not started yet, or has ended.
    const retry = (): void => {
      if (!this.#exited) this.#schedule();
    };
    setTimeout(() => this.#sample().catch(retry), SAMPLE_MS).unref();
  }

  async #sample(): Promise<void> {
    const { user, system } = await this.#worker.cpuUsage();
    const { idle } = this.#worker.performance.eventLoopUtilization();
    const last = this.#last;
    this.#last = { cpu: (user + system) / 1000, idle };
    this.#owedMs = Math.max(0, this.#owedMs + (this.#last.cpu - last.cpu) - (idle - last.idle));
    if (this.#owedMs > this.#limitMs) this.#onExceeded();
    else if (this.#isBusy()) this.#schedule();
    else this.#watching = false;
  }
}
