import { join } from "node:path";
import type { LogRecord } from "@pi-host/core/host";
import { appendToLog } from "@pi-host/support/private-files";

const MAX_LOG_BYTES = 5 * 1024 * 1024;
const MAX_RECORD_LENGTH = 16 * 1024;

export function processLogPath(home: string): string {
  return join(home, "logs", "pi-host.log");
}

/** Appends to `logs/pi-host.log`, and keeps one older file. */
export function createProcessLog(home: string, withDebug: boolean): (record: LogRecord) => void {
  const path = processLogPath(home);
  return ({ level, source, message }) => {
    if (level === "debug" && !withDebug) return;
    // Later lines are indented, so that logged text cannot pass for a record.
    const text = message.slice(0, MAX_RECORD_LENGTH).replace(/\r\n?|\n/g, "\n  ");
    try {
      appendToLog(path, `${new Date().toISOString()} ${process.pid} ${level} [${source}] ${text}\n`, MAX_LOG_BYTES);
    } catch {
      // A full disk must not turn the report of one failure into another.
    }
  };
}
