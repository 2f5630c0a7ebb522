// The process that holds an exported extension for Claude Code, whose mods have no Node.
import { Worker } from "node:worker_threads";
import { reportStrayError } from "@pi-host/core";
import { BLOCKED_MS } from "../limits.ts";
import type { Exported } from "../runtime/exported.ts";
import { ClaudeServer } from "./server.ts";

const BEAT_MS = 1_000;

/** It counts its own beats and not time, so that a machine's sleep ends nothing. */
const WATCHDOG = `
const { parentPort } = process.getBuiltinModule("node:worker_threads");
let missed = 0;
parentPort.on("message", () => { missed = 0; });
setInterval(() => {
  if (++missed < ${BLOCKED_MS / BEAT_MS}) return;
  process.getBuiltinModule("node:fs").writeSync(2, "It held its thread for ${BLOCKED_MS / 1000} s.");
  process.kill(process.pid, "SIGKILL");
}, ${BEAT_MS});`;

/** No deadline passes while a handler holds the thread. Ending the process makes the mod refuse the call. */
function endWhenBlocked(): void {
  const watchdog = new Worker(WATCHDOG, { eval: true });
  watchdog.unref();
  setInterval(() => watchdog.postMessage(0), BEAT_MS).unref();
}

export function serve(exported: Exported): void {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const onStray = (error: unknown): unknown => reportStrayError(error) ?? console.error(error);
  process.on("uncaughtException", onStray).on("unhandledRejection", onStray);
  endWhenBlocked();

  const server = new ClaudeServer(exported, (line) => void write(line));
  const leave = (): void => {
    server.mod.end(new Error("Claude Code has ended"));
    void server.close({ reason: "other" }).finally(() => process.exit());
  };
  process.stdin.setEncoding("utf8").on("data", (piece: string) => server.mod.receive(piece));
  process.stdin.on("end", leave);
  process.on("SIGTERM", leave);
}
