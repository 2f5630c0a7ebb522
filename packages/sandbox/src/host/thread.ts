import { MessageChannel, Worker } from "node:worker_threads";
import { errorMessage } from "@pi-host/core";
import { formatBytes } from "@pi-host/support/text";
import { reenterWorkingFolder } from "@pi-host/support/working-folder";
import type { Engine } from "../assets.ts";
import type { SandboxLimits } from "../limits.ts";
import type { HostMessage } from "../protocol.ts";
import { ANSWERED, BACKLOG, OUT_OF_MEMORY, type ThreadData } from "../thread-data.ts";
import { CpuWatch } from "./cpu-watch.ts";
import { assertFits } from "./payload.ts";

/** Enough that QuickJS meets its own stack limit first, and throws an error that the extension can catch. */
const STACK_MB = 16;

export interface ThreadListener {
  /** Answers a request of the guest. Both are JSON. */
  answer(request: string): string;
  /** The thread broke a limit or crashed. `cause` reads as a sentence about "it". */
  failed(cause: string): void;
}

/** The thread that one guest runs on. The guest may wait for the host; the host never waits for the guest. */
export class Thread {
  readonly #worker: Worker;
  readonly #cpu: CpuWatch;
  readonly #counters = new Int32Array(new SharedArrayBuffer(8));
  readonly #limits: SandboxLimits;
  readonly #outOfMemory: () => void;

  constructor({ workerUrl, ...engine }: Engine, dir: string, limits: SandboxLimits, listener: ThreadListener) {
    const { cpuMs, memoryBytes, transferBytes } = limits;
    const { port1, port2: requests } = new MessageChannel();
    const counters = this.#counters;
    this.#limits = limits;
    this.#outOfMemory = () => listener.failed(`it used more than ${formatBytes(memoryBytes)} of memory`);
    reenterWorkingFolder();
    this.#worker = new Worker(workerUrl, {
      workerData: { ...engine, dir, memoryBytes, transferBytes, requests, counters } satisfies ThreadData,
      transferList: [requests],
      env: {},
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: 2 },
    });
    const isBusy = (): boolean => Atomics.load(counters, BACKLOG) > 0;
    this.#cpu = new CpuWatch(this.#worker, cpuMs, isBusy, () =>
      listener.failed(`it computed for more than ${cpuMs / 1000} s without a rest`),
    );

    port1.on("message", (request: string) => {
      const answer = listener.answer(request);
      // On the next turn of the event loop: a port delivers a long run of messages in one turn, so a guest that asks
      // in a loop would hold up every other session.
      setImmediate(() => {
        port1.postMessage(answer);
        Atomics.store(counters, ANSWERED, 1);
        Atomics.notify(counters, ANSWERED);
      });
    });
    this.#worker.on("error", (error) => listener.failed(`it crashed: ${errorMessage(error)}`));
    this.#worker.on("exit", (code) => {
      port1.close();
      if (code === OUT_OF_MEMORY) this.#outOfMemory();
      else listener.failed("its thread ended");
    });
  }

  send(message: HostMessage): void {
    const text = JSON.stringify(message);
    if (message.type === "call") assertFits(text, this.#limits);
    // What the guest has not dealt with yet takes memory too.
    if (Atomics.add(this.#counters, BACKLOG, text.length) + text.length > this.#limits.memoryBytes) {
      this.#outOfMemory();
      return;
    }
    this.#worker.postMessage(text);
    this.#cpu.wake();
  }

  async terminate(): Promise<void> {
    await this.#worker.terminate();
  }
}
