import type { LogLevel } from "@pi-host/core";
import { userMembers } from "../members/user.ts";
import { AbortController, AbortSignal } from "./abort.ts";
import { Response } from "./response.ts";
import { timers } from "./timers.ts";
import { completeUrl } from "./url.ts";

function show(value: unknown): string {
  if (value instanceof Error) return `${value}\n${value.stack}`.trimEnd();
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch {
    return "[an object that cannot be printed]";
  }
}

const printAt =
  (level: LogLevel) =>
  (...values: unknown[]): void =>
    userMembers.log[level](values.map(show).join(" "));

const LEVELS = {
  log: "info",
  info: "info",
  dir: "info",
  table: "info",
  group: "info",
  groupCollapsed: "info",
  debug: "debug",
  trace: "debug",
  warn: "warn",
  error: "error",
} as const;

/** These do nothing, so that a line left over from debugging does not fail a call. */
const SILENT = ["time", "timeLog", "timeEnd", "count", "countReset", "groupEnd", "clear"];

const console = {
  ...Object.fromEntries(SILENT.map((method) => [method, () => {}])),
  ...Object.fromEntries(Object.entries(LEVELS).map(([method, level]) => [method, printAt(level)])),
  assert: (holds: unknown, ...values: unknown[]) => void (holds || printAt("warn")("Assertion failed", ...values)),
};

/** Adds what the engine and its extensions lack. */
export function installGlobals(): void {
  Object.assign(globalThis, timers, {
    AbortController,
    AbortSignal,
    Response,
    console,
    fetch: () => Promise.reject(new TypeError('A sandboxed extension uses pi.fetch, with the permission "net:HOST"')),
  });
  completeUrl();
  // The engine's own would end the sandbox when a task throws.
  globalThis.queueMicrotask = (task) => void Promise.resolve().then(() => task());
}
