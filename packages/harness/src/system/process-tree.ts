import { type ChildProcess, execFile, spawn } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import pidtree from "pidtree";

/** How long a tree has to leave after SIGTERM. */
const GRACE_MS = 1_000;
const POLL_MS = 20;

/** A process group exists only on POSIX, where a detached child leads one. */
export const HAS_PROCESS_GROUPS: boolean = process.platform !== "win32";

/** Sends a signal, and says whether anything was there to get it. A negative id means a group. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function isGroupAlive(leader: number): boolean {
  return HAS_PROCESS_GROUPS && signal(-leader, 0);
}

/** Ends a child's group, and the descendants that have left it. */
export async function endTree(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  if (!HAS_PROCESS_GROUPS) {
    return new Promise((done) => execFile("taskkill", ["/pid", String(pid), "/t", "/f"], () => done()));
  }
  const isRunning = child.exitCode === null && child.signalCode === null;
  let targets = [-pid, ...(isRunning ? await pidtree(pid).catch(() => []) : [])];
  targets = targets.filter((target) => signal(target, "SIGTERM"));
  for (let waited = 0; targets.length > 0 && waited < GRACE_MS; waited += POLL_MS) {
    await delay(POLL_MS);
    targets = targets.filter((target) => signal(target, 0));
  }
  for (const target of targets) signal(target, "SIGKILL");
}

/**
 * Kills the group if this process ends first, even by SIGKILL: a shell waits on a pipe that only we hold.
 * The returned function calls that off.
 */
export function endWithThisProcess(leader: number): () => void {
  if (!HAS_PROCESS_GROUPS) return () => {};
  const script = 'read -r _ || kill -s KILL -- "-$0"';
  const watcher = spawn("/bin/sh", ["-c", script, String(leader)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.on("error", () => {}).unref();
  watcher.stdin.on("error", () => {});
  return () => void watcher.stdin.end("\n");
}
