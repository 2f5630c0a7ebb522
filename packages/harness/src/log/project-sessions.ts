import { setImmediate } from "node:timers/promises";
import type { SessionEntry, StoredSession } from "@pi-host/core";
import { canonicalPath } from "@pi-host/support/paths";
import { projectOf } from "@pi-host/support/project";
import { branchOf } from "./branch.ts";
import { isSessionId, sessionPaths } from "./session-paths.ts";
import { StoredEntries } from "./stored-entries.ts";
import { ownSession, ownSessionIds } from "./stored-sessions.ts";

/** How many files are looked at before other work gets a turn. */
const FILES_IN_ONE_GO = 200;

/** The stored sessions of the project that holds a folder, as extensions read them. */
export class ProjectSessions {
  readonly #home: string;
  readonly #project: string;

  constructor(home: string, cwd: string) {
    this.#home = home;
    this.#project = canonicalPath(projectOf(cwd));
  }

  async list(): Promise<StoredSession[]> {
    const found: StoredSession[] = [];
    for (const [index, id] of ownSessionIds(this.#home).entries()) {
      if (index % FILES_IN_ONE_GO === 0) await setImmediate();
      const session = this.#find(id);
      if (session) found.push(session);
    }
    return found.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt, "en"));
  }

  /** It takes no lock, so a session that is open elsewhere is read as far as it has come. */
  read(id: string): SessionEntry[] | undefined {
    if (!isSessionId(id) || !this.#find(id)) return undefined;
    const stored = new StoredEntries(sessionPaths(this.#home, id), "read");
    try {
      return branchOf(stored.all).map((entry) => stored.whole(entry)) as SessionEntry[];
    } finally {
      stored.close();
    }
  }

  #find(id: string): StoredSession | undefined {
    const session = ownSession(this.#home, id);
    if (!session || canonicalPath(projectOf(session.cwd)) !== this.#project) return undefined;
    const { cwd, title, updatedAt } = session;
    return { id, ...(title && { title }), cwd, updatedAt };
  }
}
