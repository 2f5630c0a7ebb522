import { subscribe } from "node:diagnostics_channel";
import { errorMessage, type ProcessScope, reportStrayError } from "@pi-host/core";
import type { HarnessEnvironment } from "@pi-host/harness";
import { IMPORT_CHANNEL } from "@pi-host/harness/internal";
import { COMPANIONS } from "@pi-host/support/companions";
import { startWatchdog, type WatchdogOptions } from "./watchdog/watchdog.ts";

/** Keeps one extension's fault from taking the process, and so every open session, with it. */
export function guardProcess({ home, scope }: HarnessEnvironment, options: WatchdogOptions): void {
  surviveStrayErrors(scope);
  // The watchdog is a thread, so it waits for the first extension that is not ours.
  let isWatched = false;
  subscribe(IMPORT_CHANNEL, (name) => {
    if (isWatched || COMPANIONS.includes(String(name))) return;
    isWatched = true;
    startWatchdog(home, options);
  });
}

/** An error from a timer or a loose promise is reported under the extension that started it. */
function surviveStrayErrors(scope: ProcessScope): void {
  const report = (error: unknown): void => {
    if (reportStrayError(error) !== undefined) return;
    scope.logger("pi-host").error("Unexpected error", error);
    process.stderr.write(`pi-host: unexpected error: ${scope.redact(errorMessage(error))}\n`);
  };
  process.on("uncaughtException", report).on("unhandledRejection", report);
}
