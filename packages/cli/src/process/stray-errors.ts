import { errorMessage, type ProcessScope, reportStrayError } from "@pi-host/core";

/** Keeps the process, and so every open session, alive through an error from a timer or a loose promise. */
export function surviveStrayErrors(scope: ProcessScope): void {
  const report = (error: unknown): void => {
    if (reportStrayError(error) !== undefined) return;
    scope.logger("pi-host").error("Unexpected error", error);
    process.stderr.write(`pi-host: unexpected error: ${scope.redact(errorMessage(error))}\n`);
  };
  process.on("uncaughtException", report).on("unhandledRejection", report);
}
