// One process asks another for a session with an empty file. The holder agrees by writing to it, and refuses by
// removing it. Only the lock decides who writes the log, so a lost or a late answer does no harm.

import { rmSync, statSync, watch, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Disposer } from "@pi-host/core";
import { isSessionOpen } from "./session-lock.ts";
import type { SessionPaths } from "./session-paths.ts";

/** A holder may be stopped, or have no watch. */
const ANSWER_MS = 3_000;
/** For the holder's cleanups. */
const CLOSING_MS = 15_000;
const POLL_MS = 25;

const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

/** Answers other processes' requests. `leaves` says whether this one is now closing the session. */
export function answerHandOvers({ folder, wanted }: SessionPaths, leaves: () => boolean): Disposer {
  function answer(_event: string, name: string | null): void {
    try {
      if ((name !== null && name !== basename(wanted)) || sizeOf(wanted) !== 0) return;
      if (leaves()) writeFileSync(wanted, "yes", { flag: "r+" });
      else rmSync(wanted, { force: true });
    } catch {
      // Whoever asked has given up.
    }
  }
  try {
    const watcher = watch(folder, { persistent: false }, answer).on("error", () => {});
    return () => watcher.close();
  } catch {
    // With no watches left, the session stays here until it is closed.
    return () => {};
  }
}

/** Resolves when the holder has let go, has refused, or has taken too long. */
export async function askForHandOver(paths: SessionPaths): Promise<void> {
  if (!isSessionOpen(paths)) return;
  const start = performance.now();
  try {
    writeFileSync(paths.wanted, "", { mode: 0o600 });
  } catch {
    return; // The holder has just closed it, and removed the folder.
  }
  try {
    while (isSessionOpen(paths)) {
      const size = sizeOf(paths.wanted);
      if (size === undefined || performance.now() - start > (size > 0 ? CLOSING_MS : ANSWER_MS)) return;
      await setTimeout(POLL_MS);
    }
  } finally {
    rmSync(paths.wanted, { force: true });
  }
}
