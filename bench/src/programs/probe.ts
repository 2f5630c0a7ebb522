// Preloaded into an agent, it reports the process's state over the IPC channel.
import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";

export interface Vitals {
  /** Alive after garbage collection, buffers included. */
  readonly heapBytes: number;
  readonly peakResidentBytes: number;
  readonly descriptors: number;
  /** The timers, sockets and children that keep the process alive. */
  readonly handles: string[];
}

async function takeVitals(): Promise<Vitals> {
  // Finalizers run between collections, and free more.
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc?.();
    await setImmediate();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    heapBytes: heapUsed + arrayBuffers,
    peakResidentBytes: process.resourceUsage().maxRSS * 1024,
    descriptors: readdirSync("/dev/fd").length,
    handles: process.getActiveResourcesInfo().sort(),
  };
}

if (isMainThread) process.on("message", async () => process.send?.(await takeVitals()));
