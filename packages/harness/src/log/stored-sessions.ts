import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { type Env, resolveHome, resolvePiHome } from "../config/home.ts";
import type { SessionPage, SessionSummary } from "../contract.ts";
import { HarnessError } from "../errors.ts";
import { type JsonRecord, parseJsonLines } from "./json-lines.ts";
import { findPiThread, listPiThreads, namesIn, piThreadTitle } from "./pi-threads.ts";
import { isSessionOpen, lockSession } from "./session-lock.ts";
import { isSessionId, sessionPaths, unknownSession } from "./session-paths.ts";

const HEADER_BYTES = 8 * 1024;
/** Read from each end of a thread of Pi's, whose title has no file of its own. */
const TITLE_SEARCH_BYTES = 128 * 1024;

interface Homes {
  readonly home: string;
  readonly piHome: string;
}

interface Stored {
  readonly id: string;
  readonly path: string;
  readonly fromPi: boolean;
  readonly size: number;
  readonly changedAt: number;
}

type Position = Pick<Stored, "id" | "changedAt">;

const newestFirst = (a: Position, b: Position): number => b.changedAt - a.changedAt || a.id.localeCompare(b.id, "en");

function readPart(path: string, start: number, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}

/** The ids of our own sessions, without Pi's threads. */
export function ownSessionIds(home: string): string[] {
  const logs = namesIn(join(home, "sessions")).filter((name) => name.endsWith(".jsonl"));
  return logs.map((name) => name.slice(0, -".jsonl".length)).filter(isSessionId);
}

function withStats(file: Pick<Stored, "id" | "path" | "fromPi">): Stored | undefined {
  const stats = statSync(file.path, { throwIfNoEntry: false });
  return stats && { ...file, size: stats.size, changedAt: stats.mtimeMs };
}

function findAll({ home, piHome }: Homes): Stored[] {
  const folder = join(home, "sessions");
  const names = new Set(namesIn(folder));
  const ours = ownSessionIds(home).map((id) => ({ id, path: join(folder, `${id}.jsonl`), fromPi: false }));
  const theirs = listPiThreads(piHome)
    .filter(({ id }) => !names.has(`${id}.jsonl`) && !names.has(`${id}.deleted`))
    .map((thread) => ({ ...thread, fromPi: true }));
  return [...ours, ...theirs].flatMap((file) => withStats(file) ?? []);
}

function readTitle({ id, path, fromPi, size }: Stored, home: string): string | undefined {
  if (fromPi) {
    const ends = [...new Set([0, Math.max(0, size - TITLE_SEARCH_BYTES)])];
    return piThreadTitle(ends.flatMap((start) => parseJsonLines(readPart(path, start, TITLE_SEARCH_BYTES))));
  }
  const title = readNote(sessionPaths(home, id).title)?.title;
  return typeof title === "string" ? title : undefined;
}

function readDirectories({ id, fromPi }: Stored, home: string): string[] {
  const paths = fromPi ? undefined : readNote(sessionPaths(home, id).directories)?.additionalDirectories;
  return Array.isArray(paths) ? paths.filter((path) => typeof path === "string") : [];
}

function readNote(file: string): JsonRecord | undefined {
  return existsSync(file) ? parseJsonLines(readFileSync(file))[0] : undefined;
}

/** A folder is the same through a link, and in another letter case where the disk ignores that. */
const isSameFolder = (a: string, b: string): boolean => a === b || canonicalPath(a) === canonicalPath(b);

const MESSAGE_TYPES: readonly unknown[] = ["message", "custom_message", "queued_message", "child"];

function summarise(stored: Stored, home: string, cwd?: string): SessionSummary | undefined {
  try {
    const [header, ...entries] = parseJsonLines(readPart(stored.path, 0, HEADER_BYTES));
    if (typeof header?.cwd !== "string" || (cwd !== undefined && !isSameFolder(header.cwd, cwd))) return undefined;
    const title = readTitle(stored, home);
    // Editors open a session with every new panel. One in which nothing was said would be a blank row.
    const isBlank = !title && stored.size < HEADER_BYTES && !entries.some(({ type }) => MESSAGE_TYPES.includes(type));
    if (isBlank) return undefined;
    const additionalDirectories = readDirectories(stored, home);
    return {
      sessionId: stored.id,
      cwd: header.cwd,
      ...(additionalDirectories.length > 0 && { additionalDirectories }),
      ...(title && { title }),
      updatedAt: new Date(stored.changedAt).toISOString(),
    };
  } catch {
    // One unreadable file must not hide the others. Loading it gives the cause.
    return undefined;
  }
}

/** One of our own sessions, if something was said in it. */
export function ownSession(home: string, id: string): SessionSummary | undefined {
  const stored = withStats({ id, path: sessionPaths(home, id).log, fromPi: false });
  return stored && summarise(stored, home);
}

function toCursor({ changedAt, id }: Position): string {
  return Buffer.from(`${changedAt} ${id}`).toString("base64url");
}

function parseCursor(cursor: string): Position {
  const [, changedAt, id] = /^([\d.]+) (\S+)$/.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (!id) throw new HarnessError("invalid_request", "The cursor is not one that a listing gave");
  return { changedAt: Number(changedAt), id };
}

/** What the latest page left for the next one. Without it, every page of a long listing would look at every file. */
const unlisted = new WeakMap<Homes, { readonly cursor: string; readonly rest: readonly Stored[] }>();

function findAfter(homes: Homes, cursor: string | undefined): readonly Stored[] {
  const left = unlisted.get(homes);
  unlisted.delete(homes);
  if (left && left.cursor === cursor) return left.rest;
  const after = cursor ? parseCursor(cursor) : undefined;
  return findAll(homes)
    .filter((stored) => !after || newestFirst(after, stored) < 0)
    .sort(newestFirst);
}

/** One page of our sessions and Pi's. It reads the start of a log, and never a whole one. */
export function listSessions(homes: Homes, query: { cwd?: string; cursor?: string }, pageSize: number): SessionPage {
  const candidates = findAfter(homes, query.cursor);
  const sessions: SessionSummary[] = [];
  let last = 0;
  for (const [index, stored] of candidates.entries()) {
    const summary = summarise(stored, homes.home, query.cwd);
    if (!summary) continue;
    if (sessions.length === pageSize) {
      const cursor = toCursor(candidates[last] as Stored);
      unlisted.set(homes, { cursor, rest: candidates.slice(last + 1) });
      return { sessions, nextCursor: cursor };
    }
    sessions.push(summary);
    last = index;
  }
  return { sessions };
}

export interface UsedSession extends SessionSummary {
  /** A live process has it, so no other can go on with it. */
  readonly isOpen: boolean;
}

/** The sessions in which something was said, newest first. Each is read only when it is asked for. */
export function* usedSessions(env: Env, cwd?: string): Generator<UsedSession> {
  const home = resolveHome(env);
  for (const stored of findAll({ home, piHome: resolvePiHome(env) }).sort(newestFirst)) {
    const summary = summarise(stored, home, cwd);
    if (summary) yield { ...summary, isOpen: isSessionOpen(sessionPaths(home, stored.id)) };
  }
}

/** Deletes a session that nobody has open. A thread of Pi's is only hidden. */
export function deleteSession(homes: Homes, id: string): void {
  const { home, piHome } = homes;
  unlisted.delete(homes);
  const paths = sessionPaths(home, id);
  const fromPi = !existsSync(paths.tombstone) && findPiThread(piHome, id) !== undefined;
  if (!fromPi && !existsSync(paths.log)) throw unknownSession(id);
  const unlock = lockSession(paths);
  try {
    if (fromPi) writeFileSync(paths.tombstone, "");
    rmSync(paths.log, { force: true });
    rmSync(paths.folder, { recursive: true, force: true });
  } finally {
    unlock();
  }
}
