import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { type Disposer, errorMessage, hasErrorCode, type SessionEntry, type SessionReader } from "@pi-host/core";
import { HarnessError } from "../errors.ts";
import { Conversation } from "./conversation.ts";
import { createHeader, type Entry, type EntryBody, type LogHeader, SESSION_FORMAT_VERSION } from "./entries.ts";
import { isEntry } from "./entry-check.ts";
import { parseJsonLines, toJsonLine } from "./json-lines.ts";
import { convertPiThread, findPiThread } from "./pi-threads.ts";
import { lockSession } from "./session-lock.ts";
import { type SessionPaths, sessionPaths, unknownSession } from "./session-paths.ts";

function freeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null)
    for (const member of Object.values(Object.freeze(value))) freeze(member);
  return value;
}

function storageError(error: unknown, path: string): HarnessError {
  if (error instanceof HarnessError) return error;
  const cause = hasErrorCode(error, "ENOSPC") ? "the disk is full" : errorMessage(error);
  return new HarnessError("storage_error", `The session cannot be stored in ${path}: ${cause}`);
}

/**
 * One session's append-only file, and its only writer. Writes are synchronous: once `append` returns, the entry
 * survives a kill, and nothing that follows it can come first.
 */
export class SessionLog {
  readonly paths: SessionPaths;
  readonly conversation: Conversation = new Conversation();
  readonly entries: Entry[] = [];
  /** How many lines could not be read. They stay in the file. */
  readonly damagedLines: number;
  readonly reader: SessionReader;
  readonly #unlock: Disposer;
  #descriptor: number | undefined;
  #size: number;

  static create(home: string, id: string, cwd: string): SessionLog {
    return SessionLog.#open(sessionPaths(home, id), () => [createHeader(id, cwd)]);
  }

  /** Opens a stored session, or a copy of Pi's thread with that id. */
  static load(home: string, piHome: string, id: string): SessionLog {
    const paths = sessionPaths(home, id);
    if (existsSync(paths.log)) return SessionLog.#open(paths);
    const thread = existsSync(paths.tombstone) ? undefined : findPiThread(piHome, id);
    if (!thread) throw unknownSession(id);
    return SessionLog.#open(paths, () => convertPiThread(thread));
  }

  static #open(paths: SessionPaths, initial?: () => object[]): SessionLog {
    let unlock: Disposer | undefined;
    try {
      unlock = lockSession(paths.folder);
      if (initial && !existsSync(paths.log)) {
        // Through a rename, so that a log never exists without its header.
        const draft = `${paths.log}.draft`;
        writeFileSync(draft, initial().map(toJsonLine).join(""), { mode: 0o600 });
        renameSync(draft, paths.log);
      }
      return new SessionLog(paths, unlock);
    } catch (error) {
      unlock?.();
      throw storageError(error, paths.log);
    }
  }

  private constructor(paths: SessionPaths, unlock: Disposer) {
    this.paths = paths;
    this.#unlock = unlock;
    const bytes = readFileSync(paths.log);
    const { records, damaged, intactBytes } = parseJsonLines(bytes);
    const header = freeze(records.shift()) as LogHeader | undefined;
    if (header?.type !== "session" || header.format !== "pi-host") {
      throw new HarnessError("storage_error", `${paths.log} does not start with a session header`);
    }
    if (header.version > SESSION_FORMAT_VERSION) {
      throw new HarnessError("storage_error", `${paths.log} was written by a newer pi-host. Upgrade to open it`);
    }
    for (const record of records) if (isEntry(record)) this.#accept(record);
    this.damagedLines = damaged.length + records.length - this.entries.length;

    this.#descriptor = openSync(paths.log, "r+");
    this.#size = intactBytes;
    if (intactBytes < bytes.length) ftruncateSync(this.#descriptor, intactBytes);
    else if (bytes.at(-1) !== 0x0a) this.#write("\n");
    if (!existsSync(paths.title)) this.#noteTitle();

    this.reader = Object.freeze({
      getSessionId: () => header.id,
      getSessionFile: () => paths.log,
      getSessionName: () => this.conversation.title,
      getHeader: () => header,
      getEntries: () => [...this.entries] as SessionEntry[],
    });
  }

  append<Body extends EntryBody>(body: Body): Body & Entry {
    const place = { id: randomUUID(), parentId: this.entries.at(-1)?.id ?? null, timestamp: new Date().toISOString() };
    const line = toJsonLine(Object.assign({ type: body.type }, place, body));
    this.#write(line);
    // Read back, so that this process sees exactly what a later one will.
    const entry = JSON.parse(line) as Body & Entry;
    this.#accept(entry);
    if (entry.type === "session_info") this.#noteTitle();
    return entry;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    this.#unlock();
  }

  #accept(entry: Entry): void {
    this.entries.push(freeze(entry));
    this.conversation.apply(entry);
  }

  #write(text: string): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) throw new HarnessError("closed", "The session is closed");
    const bytes = Buffer.from(text);
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(descriptor, bytes, done, bytes.length - done, this.#size + done);
      }
      this.#size += bytes.length;
    } catch (error) {
      try {
        ftruncateSync(descriptor, this.#size);
      } catch {
        // The next write goes over the half line, and the next load drops what is left of it.
      }
      throw storageError(error, this.paths.log);
    }
  }

  /** Copies the title to where a listing finds it without reading the log. */
  #noteTitle(): void {
    const { title } = this.conversation;
    try {
      if (title) writeFileSync(this.paths.title, JSON.stringify({ version: 1, title }), { mode: 0o600 });
    } catch {
      // The log has the title; only the listing goes without.
    }
  }
}
