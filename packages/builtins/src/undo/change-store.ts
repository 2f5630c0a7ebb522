import { hash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI, SessionEntry } from "@pi-host/core";
import { expireAfterWrite } from "@pi-host/support/expiry";
import { canonicalPath } from "@pi-host/support/paths";
import type { Limits } from "../limits.ts";
import type { ChangeSet } from "./changes.ts";
import { appendNote } from "./notes.ts";
import { RecordWriter, readRecord } from "./records.ts";

export const recordsIn = (dataDir: string): string => join(dataDir, "changes");

/**
 * A command can outlast its prompt, its session or the process, and then no note can name its record. That is named
 * for its anchor instead, which stands for the entry of the log at which the command began.
 */
export function lateName(anchor: string): string {
  return `${anchor}.${Date.now()}.${crypto.randomUUID().slice(0, 8)}`;
}

/** A session's records of what was changed. */
export class ChangeStore {
  readonly cwd: string;
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  readonly #folder: string;

  constructor(pi: ExtensionAPI, limits: Limits, cwd: string) {
    this.cwd = canonicalPath(cwd);
    this.#pi = pi;
    this.#limits = limits;
    this.#folder = recordsIn(pi.dataDir);
  }

  /** Stores what `fill` writes, and returns the record's name unless it is empty. */
  write(fill: (record: RecordWriter) => void, options?: { name?: string; step?: string }): string | undefined {
    const record = new RecordWriter(this.#folder, this.cwd);
    try {
      fill(record);
      return this.finish(record, options);
    } finally {
      record.discard();
    }
  }

  /** The same, with a note in the log that makes it part of the last prompt. */
  add(fill: (record: RecordWriter) => void, options?: { step?: string }): void {
    const changes = this.write(fill, options);
    if (changes) appendNote(this.#pi, { changes });
  }

  finish(record: RecordWriter, options?: { name?: string; step?: string }): string | undefined {
    const name = record.finish(options);
    const { undoDays, undoHistoryBytes } = this.#limits;
    if (name) void expireAfterWrite(this.#folder, { days: undoDays, bytes: undoHistoryBytes }, record.size);
    return name;
  }

  /** Nothing once it has expired. */
  read(name: string): ChangeSet | undefined {
    return readRecord(join(this.#folder, name), this.cwd);
  }

  /** It leaves the session's id out, so that it holds in a fork. */
  anchorOf(entry: SessionEntry | undefined): string {
    return hash("sha256", `${entry?.id} ${entry?.timestamp} ${this.cwd}`).slice(0, 20);
  }

  /** Gives the names of the late records of an entry, oldest first. */
  lateRecords(): (entry: SessionEntry) => readonly string[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => name.includes(".")) : [];
    const byAnchor = Map.groupBy(names.sort(), (name) => name.split(".")[0]);
    return (entry) => (byAnchor.size > 0 && byAnchor.get(this.anchorOf(entry))) || [];
  }
}
