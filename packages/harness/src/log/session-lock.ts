import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { type Disposer, hasErrorCode } from "@pi-host/core";
import { HarnessError } from "../errors.ts";

const heldHere = new Set<string>();

function isAlive(pid: number, lockPath: string): boolean {
  // After a restart of the machine, the id belongs to some other process.
  const lockedAt = statSync(lockPath, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (lockedAt < Date.now() - uptime() * 1000) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasErrorCode(error, "EPERM");
  }
}

/**
 * Makes this process the session's only writer. Each contender first leaves a file named for its process and then
 * looks for others, so two can never both win, and a dead holder is known at once, with no wait for a stale time.
 */
export function lockSession(folder: string): Disposer {
  const mine = join(folder, `lock-${process.pid}`);
  if (heldHere.has(mine)) throw new HarnessError("session_locked", "The session is already open in this process");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(mine, "");

  for (const name of readdirSync(folder)) {
    const pid = Number(/^lock-([1-9]\d*)$/.exec(name)?.[1] ?? process.pid);
    if (pid === process.pid) continue;
    if (isAlive(pid, join(folder, name))) {
      rmSync(mine, { force: true });
      throw new HarnessError("session_locked", `The session is open in another process (${pid}). Close it there first`);
    }
    rmSync(join(folder, name), { force: true });
  }

  heldHere.add(mine);
  return () => {
    if (!heldHere.delete(mine)) return;
    try {
      rmSync(mine, { force: true });
      rmdirSync(folder);
    } catch {
      // The folder holds the session's other files.
    }
  };
}
