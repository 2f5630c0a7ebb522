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
  debug: "debug",
  trace: "debug",
  warn: "warn",
  error: "error",
} as const;

/** Adds what the engine and its extensions lack. */
export function installGlobals(): void {
  Object.assign(globalThis, timers, {
    AbortController,
    AbortSignal,
    Response,
    console: Object.fromEntries(Object.entries(LEVELS).map(([method, level]) => [method, printAt(level)])),
    fetch: () => Promise.reject(new TypeError('A sandboxed extension uses pi.fetch, with the permission "net:HOST"')),
  });
  completeUrl();
  // The engine's own would end the sandbox when a task throws.
  globalThis.queueMicrotask = (task) => void Promise.resolve().then(() => task());
}
