import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { LogRecord } from "@pi-host/core";

const MAX_LOG_BYTES = 5 * 1024 * 1024;
const MAX_RECORD_LENGTH = 16 * 1024;

/** Appends to `logs/pi-host.log`, and keeps one older file. */
export function createProcessLog(home: string, withDebug: boolean): (record: LogRecord) => void {
  const folder = join(home, "logs");
  const path = join(folder, "pi-host.log");
  return ({ level, source, message }) => {
    if (level === "debug" && !withDebug) return;
    // Later lines are indented, so that logged text cannot pass for a record.
    const text = message.slice(0, MAX_RECORD_LENGTH).replace(/\r\n?|\n/g, "\n  ");
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(path, `${path}.1`);
      appendFileSync(path, `${new Date().toISOString()} ${process.pid} ${level} [${source}] ${text}\n`, {
        mode: 0o600,
      });
    } catch {
      // A full disk must not turn the report of one failure into another.
    }
  };
}
