import { randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { type Disposer, errorMessage, hasErrorCode, type SessionEntry, type SessionManager } from "@pi-host/core";
import { HarnessError } from "../errors.ts";
import { branchOf } from "./branch.ts";
import { Conversation } from "./conversation.ts";
import { createHeader, type Entry, type EntryBody } from "./entries.ts";
import { toJsonLine } from "./json-lines.ts";
import { convertPiThread, findPiThread } from "./pi-threads.ts";
import { lockSession } from "./session-lock.ts";
import { type SessionPaths, sessionPaths, unknownSession } from "./session-paths.ts";
import { withBriefCard } from "./stored-card.ts";
import { StoredEntries } from "./stored-entries.ts";

function storageError(error: unknown, path: string): HarnessError {
  if (error instanceof HarnessError) return error;
  const cause = hasErrorCode(error, "ENOSPC") ? "the disk is full" : errorMessage(error);
  return new HarnessError("storage_error", `The session cannot be stored in ${path}: ${cause}`);
}

/** Through a rename, so that a log never exists without its header. */
function createFile(path: string, records: Iterable<object>): void {
  const draft = `${path}.draft`;
  const descriptor = openSync(draft, "w", 0o600);
  try {
    for (const record of records) writeFileSync(descriptor, toJsonLine(record));
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
  renameSync(draft, path);
}

/**
 * One session's append-only file, and its only writer. Writes are synchronous: once `append` returns, the entry
 * survives a kill, and nothing that follows it can come first.
 */
export class SessionLog {
  readonly paths: SessionPaths;
  readonly conversation: Conversation = new Conversation();
  readonly reader: SessionManager;
  readonly #unlock: Disposer;
  #stored: StoredEntries;
  /** The entry that the next one follows. */
  #leafId: string | null = null;

  static create(home: string, id: string, cwd: string): SessionLog {
    return SessionLog.#open(sessionPaths(home, id), () => [createHeader(id, cwd)]);
  }

  /** Writes a whole session, header first, without opening it. */
  static store(home: string, id: string, records: Iterable<object>): void {
    SessionLog.#open(sessionPaths(home, id), () => records).close();
  }

  /** Opens a stored session, or a copy of Pi's thread with that id. */
  static load(home: string, piHome: string, id: string): SessionLog {
    const paths = sessionPaths(home, id);
    if (existsSync(paths.log)) return SessionLog.#open(paths);
    const thread = existsSync(paths.tombstone) ? undefined : findPiThread(piHome, id);
    if (!thread) throw unknownSession(id);
    return SessionLog.#open(paths, () => convertPiThread(thread));
  }

  static #open(paths: SessionPaths, initial?: () => Iterable<object>): SessionLog {
    let unlock: Disposer | undefined;
    try {
      unlock = lockSession(paths);
      if (initial && !existsSync(paths.log)) createFile(paths.log, initial());
      return new SessionLog(paths, unlock);
    } catch (error) {
      unlock?.();
      throw storageError(error, paths.log);
    }
  }

  private constructor(paths: SessionPaths, unlock: Disposer) {
    this.paths = paths;
    this.#unlock = unlock;
    this.#stored = this.#read();
    if (!existsSync(paths.title)) this.#noteTitle();

    const { header } = this.#stored;
    this.reader = Object.freeze({
      getSessionId: () => header.id,
      getSessionFile: () => paths.log,
      getSessionName: () => this.conversation.title,
      getHeader: () => header,
      getEntries: () => [...this.entries] as SessionEntry[],
      getBranch: (fromId?: string) => branchOf(this.entries, fromId) as SessionEntry[],
      getLeafId: () => this.#leafId,
    });
  }

  /** Every entry, of every branch. A large one reads its bulk from the disk at each use, so keep none of that. */
  get entries(): readonly Entry[] {
    // A file that was removed can still be read, and so exported.
    if (existsSync(this.paths.log)) this.#followFile();
    return this.#stored.all;
  }

  /** The entries that lead to where the conversation stands. */
  get branch(): Entry[] {
    return branchOf(this.entries);
  }

  /** How many lines could not be read. They stay in the file. */
  get damagedLines(): number {
    return this.#stored.damagedLines;
  }

  append<Body extends EntryBody>(body: Body): Body & Entry {
    const entry = this.#write(withBriefCard(body));
    this.#leafId = entry.id;
    this.conversation.apply(entry);
    if (entry.type === "session_info") this.#noteTitle();
    if (entry.type === "compaction") this.#stored.saveIndex();
    return entry as Body & Entry;
  }

  /** Makes the conversation go on from an earlier entry, or with `null` from its start. */
  startBranch(parentId: string | null): void {
    this.#write({ type: "branch", parentId });
    this.#followBranch(this.#stored);
  }

  /** Keeps the session's additional directories where a listing finds them. */
  noteDirectories(additionalDirectories: readonly string[]): void {
    const path = this.paths.directories;
    try {
      if (additionalDirectories.length === 0) rmSync(path, { force: true });
      else writeFileSync(path, JSON.stringify({ version: 1, additionalDirectories }), { mode: 0o600 });
    } catch {
      // Only the listing goes without.
    }
  }

  close(): void {
    this.#stored.close();
    this.#unlock();
  }

  #write<Body extends { type: string }>(body: Body): Entry {
    this.#followFile();
    const place = { id: randomUUID(), parentId: this.#leafId, timestamp: new Date().toISOString() };
    const line = toJsonLine(Object.assign({ type: body.type }, place, body));
    try {
      return this.#stored.append(line);
    } catch (error) {
      throw storageError(error, this.paths.log);
    }
  }

  #read(): StoredEntries {
    const stored = new StoredEntries(this.paths, "write");
    try {
      this.conversation.recount(stored.all);
      this.#followBranch(stored);
    } catch (error) {
      stored.close();
      throw error;
    }
    if (this.conversation.compaction) stored.saveIndex();
    return stored;
  }

  #followBranch(stored: StoredEntries): void {
    const branch = branchOf(stored.all);
    this.#leafId = branch.at(-1)?.id ?? null;
    this.conversation.follow(branch, (entry) => stored.whole(entry));
  }

  /** After `sed -i` or an editor's save, the open file is no longer the session's. The log is the state, so it is read again. */
  #followFile(): void {
    const previous = this.#stored;
    try {
      if (!previous.hasChanged) return;
      this.#stored = this.#read();
    } catch (error) {
      throw storageError(error, this.paths.log);
    }
    previous.close();
  }

  /** Copies the title to where a listing finds it without reading the log. */
  #noteTitle(): void {
    const { title } = this.conversation;
    try {
      if (title) writeFileSync(this.paths.title, JSON.stringify({ version: 1, title }), { mode: 0o600 });
      else rmSync(this.paths.title, { force: true });
    } catch {
      // The log has the title; only the listing goes without.
    }
  }
}
