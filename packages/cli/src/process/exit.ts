import { constants } from "node:os";
import type { Writable } from "node:stream";
import { LIMITS } from "../limits.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Exits once the streams are written. An extension's timer or socket must not keep the process alive. */
export async function exitWhenWritten(code: number, streams: readonly Writable[]): Promise<never> {
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write("", resolve))));
  process.exit(code);
}

/** Gives the shutdown that has just begun its deadline. */
export function exitAtDeadline(code: number): void {
  setTimeout(() => process.exit(code), LIMITS.shutdownMs);
}

/** Calls `stop`, with the exit code to use, on the first signal. A second signal exits at once. */
export function onStopSignal(stop: (code: number) => void): void {
  let stopping = false;
  for (const signal of STOP_SIGNALS) {
    const code = 128 + constants.signals[signal];
    process.on(signal, () => {
      if (stopping) process.exit(code);
      stopping = true;
      exitAtDeadline(code);
      stop(code);
    });
  }
}
