import type { ExtensionAPI } from "@pi-host/core";
import PQueue from "p-queue";
import type { Limits } from "../limits.ts";

/** Runs work that holds a thread until it settles. */
export type ThreadQueue = <Result>(signal: AbortSignal, work: () => Promise<Result>) => Promise<Result>;

/** Bounds the threads of one extension. A cancelled thread keeps its place until it is gone, and closing waits for it. */
export function createThreadQueue(pi: ExtensionAPI, limits: Limits): ThreadQueue {
  const queue = new PQueue({ concurrency: limits.threads });
  pi.registerCleanup(() => queue.onIdle());
  return (signal, work) =>
    queue.add(() => {
      signal.throwIfAborted();
      return work();
    });
}
