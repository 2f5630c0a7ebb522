/** The watchdog's thread. It ends the process when that was asked to stop and the main thread stays blocked. */
import { writeSync } from "node:fs";
import { createRequire } from "node:module";
import { workerData } from "node:worker_threads";
import { createProcessLog } from "@pi-host/harness/internal/process-log";
import { LIMITS } from "../../limits.ts";
import { PROBE_KEY, SLOT, STOP_SIGNALS, type WatchdogData } from "./state.ts";

const { home, state, maxBlockedMs = Number.POSITIVE_INFINITY } = workerData as WatchdogData;
const log = createProcessLog(home, false);

/** Both count this thread's own ticks, which a machine's sleep does not advance. */
let blockedMs = 0;
let stoppingMs = 0;
let lastHeartbeat = 0;
/** Where the main thread was last seen in an extension's code. */
let place: string | undefined;
let probing = false;
let signals = 0;

/** Node gives signals to the main thread alone, and has no public way to ask for them elsewhere. */
function listenForSignals(): void {
  try {
    process.on("newListener", createRequire(import.meta.url)("internal/process/signal").startListeningIfSignal);
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        signals++;
        Atomics.store(state, SLOT.stopping, 1);
      });
    }
  } catch (error) {
    log({ level: "warn", source: "watchdog", message: `A blocked agent will not see signals: ${error}` });
  }
}

/** The inspector can interrupt running JavaScript. It opens no port. */
async function probeMainThread(): Promise<void> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connectToMainThread();
  try {
    const { result } = await session.post("Runtime.evaluate", {
      expression: `process[Symbol.for("${PROBE_KEY}")](${blockedMs})`,
    });
    place = result.value ?? place;
  } finally {
    session.disconnect();
  }
}

function report(level: "warn" | "error", consequence: string): string {
  const message = `An extension has blocked the agent for ${Math.round(blockedMs / 1000)} s${place ? ` ${place}` : ""}. ${consequence}`;
  log({ level, source: "watchdog", message });
  return message;
}

function tick(): void {
  const heartbeat = Atomics.load(state, SLOT.heartbeats);
  blockedMs = heartbeat === lastHeartbeat ? blockedMs + LIMITS.heartbeatMs : 0;
  lastHeartbeat = heartbeat;
  if (Atomics.load(state, SLOT.stopping)) stoppingMs += LIMITS.heartbeatMs;
  if (blockedMs === 0) place = undefined;
  if (blockedMs < LIMITS.blockedMs) return;

  if (!probing) {
    probing = true;
    // Without an inspector, signals still end the process.
    void Promise.allSettled([probeMainThread()]).then(() => {
      probing = false;
    });
  }
  if (blockedMs === LIMITS.blockedWarningMs) report("warn", "No session is served meanwhile.");
  const isAsked = stoppingMs >= LIMITS.blockedShutdownMs || signals >= 2;
  if (!isAsked && blockedMs < maxBlockedMs) return;
  const consequence = isAsked
    ? "The agent was asked to stop, so it ends without its cleanups."
    : "Correct or remove it. --no-extensions goes on without it.";
  try {
    writeSync(2, `pi-host: ${report("error", consequence)}\n`);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

listenForSignals();
setInterval(tick, LIMITS.heartbeatMs);
