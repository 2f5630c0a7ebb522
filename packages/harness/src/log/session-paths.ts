import { join } from "node:path";
import { oneLine } from "@pi-host/core";
import { HarnessError } from "../errors.ts";

const SESSION_ID = /^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$/;

/** Where one session is kept. */
export interface SessionPaths {
  readonly log: string;
  /** Holds the lock, the title and oversized results. The log alone is enough to load the session. */
  readonly folder: string;
  readonly title: string;
  /** The additional directories of its latest opening. */
  readonly directories: string;
  readonly outlines: string;
  /** Another process asks for the session. */
  readonly wanted: string;
  /** Marks a deleted thread of Pi's, whose own file stays. */
  readonly tombstone: string;
}

export function unknownSession(id: string): HarnessError {
  return new HarnessError("unknown_session", `There is no session "${oneLine(id, 80)}"`);
}

export function isSessionId(id: string): boolean {
  return SESSION_ID.test(id);
}

/** An id comes from the client, so it is checked before it becomes part of a path. */
export function sessionPaths(home: string, id: string): SessionPaths {
  if (!isSessionId(id)) throw unknownSession(id);
  const folder = join(home, "sessions", id);
  return {
    log: `${folder}.jsonl`,
    folder,
    title: join(folder, "title.json"),
    directories: join(folder, "directories.json"),
    outlines: join(folder, "outlines.jsonl"),
    wanted: join(folder, "wanted"),
    tombstone: `${folder}.deleted`,
  };
}
