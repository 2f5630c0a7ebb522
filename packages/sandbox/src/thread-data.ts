import type { MessagePort } from "node:worker_threads";
import type { Engine } from "./assets.ts";

/** What a sandbox's thread starts with. */
export interface ThreadData extends Omit<Engine, "workerUrl"> {
  readonly dir: string;
  readonly memoryBytes: number;
  readonly transferBytes: number;
  /** Carries the guest's requests and their answers. */
  readonly requests: MessagePort;
  /** Shared counters, at `ANSWERED` and `BACKLOG`. */
  readonly counters: Int32Array;
}

/** 1 once the answer to a request is on its port. */
export const ANSWERED = 0;
/** Characters that the host has sent and the thread has not finished with. */
export const BACKLOG = 1;

/** The thread's exit code when the guest has outgrown its memory. */
export const OUT_OF_MEMORY = 70;
