import { readSync } from "node:fs";
import { hasErrorCode } from "@pi-host/core";
import { LIMITS } from "../../limits.ts";
import { foreignFrame } from "../foreign-frame.ts";
import { PROBE_KEY, SLOT, state, type WatchdogData } from "./state.ts";

export interface WatchdogOptions extends Pick<WatchdogData, "maxBlockedMs"> {
  /** The end of stdin is a request to stop. */
  readonly endsWithInput: boolean;
  /** Called again and again from within a long block of an extension, so it can do only synchronous work. */
  readonly onBlocked?: (place: string) => void;
}

/**
 * An extension that loops for ever keeps this thread from seeing a signal or the end of its input. This starts a
 * thread that sees them, and ends the process.
 */
export function startWatchdog(home: string, { endsWithInput, maxBlockedMs, onBlocked }: WatchdogOptions): void {
  const readAhead = endsWithInput ? inputReader() : undefined;
  Reflect.set(process, Symbol.for(PROBE_KEY), (blockedMs: number): string | undefined => {
    if (readAhead?.() === "ended") Atomics.store(state, SLOT.stopping, 1);
    const place = foreignFrame();
    if (place && blockedMs >= LIMITS.blockedScreenMs) onBlocked?.(place);
    return place;
  });
  setInterval(() => Atomics.add(state, SLOT.heartbeats, 1), LIMITS.heartbeatMs).unref();

  const { Worker } = process.getBuiltinModule("node:worker_threads");
  // Every file of the bundle sits directly in `dist/`.
  const thread = new Worker(new URL("watchdog-thread.js", import.meta.url), {
    workerData: { home, state, maxBlockedMs } satisfies WatchdogData,
    execArgv: ["--expose-internals"],
  });
  // The agent works without it.
  thread.on("error", () => {}).unref();
}

/**
 * A pipe shows its end only after what it holds. The reader takes that out, and hands it to `process.stdin` in case
 * the thread is freed. A Windows pipe or a terminal would block the read, so those have no reader.
 */
function inputReader(): (() => "ended" | "open") | undefined {
  if (process.platform === "win32" || process.stdin.isTTY || !("connecting" in process.stdin)) return undefined;
  let heldBytes = 0;
  return () => {
    const buffer = Buffer.allocUnsafe(64 * 1024);
    while (heldBytes < LIMITS.messageBytes) {
      let size: number;
      try {
        size = readSync(0, buffer);
      } catch (error) {
        return hasErrorCode(error, "EAGAIN") ? "open" : "ended";
      }
      if (size === 0) return "ended";
      const chunk = Buffer.from(buffer.subarray(0, size));
      heldBytes += size;
      process.nextTick(() => {
        heldBytes -= size;
        process.stdin.push(chunk);
      });
    }
    return "open";
  };
}
