import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Variables } from "./environment.ts";

const POLL_MS = 20;

/**
 * Waits for its input to end, which happens when the agent closes it or dies, and then ends the server's process group
 * and the groups that its descendants have started. Descriptor 3 holds the server's input open until those are listed:
 * once the server exits, nothing links them to it.
 */
const SCRIPT = `
read -r _
groups=$(ps -A -o pid= -o ppid= -o pgid= | awk -v root="$1" '
  { parent[$1] = $2; group[$1] = $3 }
  END {
    for (pid in group) {
      for (up = pid; (up in parent) && group[up] != root && hops[pid]++ < 64;) up = parent[up]
      if ((up in parent) && group[up] == root && group[pid] != root && group[pid] > 1) print group[pid]
    }
  }')
exec 3>&-
signal() { found=1; for group in $root $groups; do kill -s "$1" -- "-$group" && found=0; done; return $found; }
await() { left=$polls; while [ "$left" -gt 0 ] && "$@"; do sleep ${POLL_MS / 1000}; left=$((left - 1)); done; }
root=$1 polls=$2
await kill -s 0 "$root"
signal TERM || exit 0
await signal 0
signal KILL && await signal 0
`;

/** Arranges for a server's whole process tree to end, also when the agent is killed. The function returned ends it now. */
export function guardProcessTree(
  server: ChildProcessWithoutNullStreams,
  pid: number,
  options: { graceMs: number; env: Variables },
): () => Promise<void> {
  if (process.platform === "win32") return () => endTreeWithTaskkill(server, pid);

  const polls = String(Math.ceil(options.graceMs / POLL_MS));
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "pi-mcp-watchdog", String(pid), polls], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${options.env.PATH ?? ""}` },
    detached: true,
    stdio: ["pipe", "ignore", "ignore", server.stdin],
  });
  const exited = new Promise<boolean>((resolve) => {
    watchdog.once("error", () => resolve(false)).once("exit", (code) => resolve(code !== null));
  });
  return async () => {
    server.stdin.destroy();
    watchdog.stdin?.destroy();
    const didItsJob = await exited;
    try {
      if (!didItsJob) process.kill(-pid, "SIGKILL");
    } catch {
      // The group is gone already.
    }
  };
}

/** Windows finds a tree only from a living root, so there is no grace. */
async function endTreeWithTaskkill(server: ChildProcessWithoutNullStreams, pid: number): Promise<void> {
  const { default: treeKill } = await import("tree-kill");
  if (server.exitCode === null) await new Promise((resolve) => treeKill(pid, resolve));
  server.stdin.destroy();
}
