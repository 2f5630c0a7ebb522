import { rmdirSync } from "node:fs";
import { basename } from "node:path";
import type { Disposer } from "@pi-host/core";
import { type Claimable, isClaimed, tryClaim } from "@pi-host/support/process-claim";
import { HarnessError } from "../errors.ts";
import type { SessionPaths } from "./session-paths.ts";

const heldHere = new Set<string>();

const lockOf = ({ folder }: SessionPaths): Claimable => ({ folder, name: "lock" });

/** Whether a live process has the session open. */
export function isSessionOpen(paths: SessionPaths): boolean {
  return heldHere.has(paths.folder) || isClaimed(lockOf(paths));
}

/** Makes this process the session's only writer. */
export function lockSession(paths: SessionPaths): Disposer {
  const { folder } = paths;
  const session = `The session "${basename(folder)}"`;
  if (heldHere.has(folder)) throw new HarnessError("session_locked", `${session} is already open in this process`);
  const claim = tryClaim(lockOf(paths));
  if ("heldBy" in claim) {
    const message = `${session} is in use in another process (${claim.heldBy}). Let its work end, or close it there`;
    throw new HarnessError("session_locked", message);
  }

  heldHere.add(folder);
  let isHeld = true;
  return () => {
    if (!isHeld) return;
    isHeld = false;
    heldHere.delete(folder);
    try {
      claim.release();
      rmdirSync(folder);
    } catch {
      // The folder holds the session's other files.
    }
  };
}
