// Preloaded into an agent, it reports the process's state over the IPC channel.
import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { getHeapCodeStatistics } from "node:v8";
import { isMainThread } from "node:worker_threads";

export interface Vitals {
  /** The data that is alive after garbage collection, buffers included. */
  readonly heapBytes: number;
  /** Kept apart, because V8 goes on compiling after any warm-up. */
  readonly codeBytes: number;
  readonly peakResidentBytes: number;
  readonly descriptors: number;
  /** The timers, sockets and children that keep the process alive. */
  readonly handles: string[];
}

async function takeVitals(): Promise<Vitals> {
  // Finalizers run between collections, and free more.
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc?.({ type: "major", flavor: "last-resort" });
    await setImmediate();
  }
  const code = getHeapCodeStatistics();
  const codeBytes = code.code_and_metadata_size + code.bytecode_and_metadata_size;
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    heapBytes: heapUsed + arrayBuffers - codeBytes,
    codeBytes,
    peakResidentBytes: process.resourceUsage().maxRSS * 1024,
    descriptors: readdirSync("/dev/fd").length,
    handles: process.getActiveResourcesInfo().sort(),
  };
}

if (isMainThread) process.on("message", async () => process.send?.(await takeVitals()));
