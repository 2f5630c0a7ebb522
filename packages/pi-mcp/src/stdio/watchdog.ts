import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { ServerContext } from "../server/context.ts";

const POLL_MS = 20;

/** Set to a new value for each start of a server. Its descendants inherit it, and are found by it. */
export const TREE_VARIABLE = "PI_MCP_TREE";

/**
 * Waits for its input to end, which happens when the agent closes it or dies, and then ends the server's process group
 * and the groups that its descendants have started. Those are found in two ways, as each misses some:
 * - `track` follows parents, so it must run while they live: for each line of input, and before descriptor 3 lets go of
 *   the server's input. It notes `group/pid/start`; the start time tells a process from a later one with its number.
 * - `marked` needs no parent, but a browser overwrites the environment that it reads.
 */
const SCRIPT = `
root=$1 polls=$2 mark=$3 known=
trap '' PIPE
track() {
  known=$({ ps -A -o pid= -o ppid= -o pgid= -o lstart= || ps -A -o pid= -o ppid= -o pgid=; } |
    awk -v root="$root" -v known=" $known" '
      { parent[$1] = $2; group[$1] = $3; name[$1] = $3 "/" $1 "/" $5 $6 $7 $8
        ours[$1] = $3 == root || (NF > 3 && index(known, " " name[$1] " ")) }
      END {
        for (pid in group) {
          for (up = pid; (up in parent) && !ours[up] && hops[pid]++ < 64;) up = parent[up]
          if ((up in parent) && ours[up] && group[pid] != root && group[pid] > 1) printf "%s ", name[pid]
        }
      }')
  groups=$(for each in $known; do echo "\${each%%/*}"; done | sort -u)
}
marked() {
  if [ -r /proc/self/environ ]; then
    for file in $(grep -lsF "${TREE_VARIABLE}=$mark" /proc/[0-9]*/environ); do cat "\${file%environ}stat"; done |
      awk '{ sub(/.*[)] /, "") } $3 + 0 > 1 { print $3 }'
  else
    ps -A -E -ww -o pgid= -o command= | awk -v mark="$mark" '$1 + 0 > 1 && index($0, "${TREE_VARIABLE}=" mark) { print $1 }'
  fi
}
signal() { found=1; for group in $root $groups; do kill -s "$1" -- "-$group" && found=0; done; return $found; }
await() { left=$polls; while [ "$left" -gt 0 ] && "$@"; do sleep ${POLL_MS / 1000}; left=$((left - 1)); done; }
while read -r _; do before=$groups; track; [ "$groups" = "$before" ] || echo $groups; done
track
exec 3>&-
await kill -s 0 "$root"
groups=$({ echo "$groups"; marked; } | sort -u | grep -vx "$root")
signal TERM || exit 0
await signal 0
signal KILL && await signal 0
`;

export interface TreeRoot {
  readonly pid: number;
  /** Its value of `TREE_VARIABLE`. */
  readonly mark: string;
}

export interface TreeGuard {
  /** Says that the server is at work, and so may start a process. It costs a timer at most. */
  noteActivity(): void;
  end(): Promise<void>;
}

/** Arranges for a server's whole process tree to end, also when the server crashes or the agent is killed. */
export function guardProcessTree(
  server: ChildProcessWithoutNullStreams,
  { pid, mark }: TreeRoot,
  { env, limits, log }: ServerContext,
): TreeGuard {
  if (process.platform === "win32") return { noteActivity() {}, end: () => endTreeWithTaskkill(server, pid) };

  const polls = String(Math.ceil(limits.stopGraceMs / POLL_MS));
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "pi-mcp-watchdog", String(pid), polls, mark], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${env.PATH ?? ""}` },
    detached: true,
    stdio: ["pipe", "pipe", "ignore", server.stdin],
  });
  const exited = new Promise<boolean>((resolve) => {
    watchdog.once("error", () => resolve(false)).once("exit", (code) => resolve(code !== null));
  });
  watchdog.stdin?.on("error", (error) => log.note(`Its descendants are not tracked: ${error.message}`));
  watchdog.stdout?.on("data", (groups) => log.note(`Further process groups: ${String(groups).trim() || "none"}`));
  let timer: NodeJS.Timeout | undefined;
  const track = (): void => {
    timer = undefined;
    watchdog.stdin?.write("\n");
  };
  return {
    noteActivity() {
      if (watchdog.stdin?.writable) timer ??= setTimeout(track, limits.trackMs).unref();
    },
    async end() {
      clearTimeout(timer);
      server.stdin.destroy();
      watchdog.stdin?.destroy();
      const didItsJob = await exited;
      watchdog.stdout?.destroy();
      try {
        if (!didItsJob) process.kill(-pid, "SIGKILL");
      } catch {
        // The group is gone already.
      }
    },
  };
}

/** Windows finds a tree only from a living root, so there is no grace. */
async function endTreeWithTaskkill(server: ChildProcessWithoutNullStreams, pid: number): Promise<void> {
  const { default: treeKill } = await import("tree-kill");
  if (server.exitCode === null) await new Promise((resolve) => treeKill(pid, resolve));
  server.stdin.destroy();
}
