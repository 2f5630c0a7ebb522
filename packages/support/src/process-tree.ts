import { type ChildProcess, execFile, spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { IS_WINDOWS } from "./programs.ts";

const POLL_MS = 20;
/** How often a group that has outlived its leader is checked, so that its id is forgotten before any reuse. */
const GROUP_CHECK_MS = 1_000;
const TASKKILL_MS = 5_000;

/**
 * Waits for its input to end, which happens when the agent closes it or dies. Then it ends `target`, which is the root's
 * process group or else the root alone, and the groups that descendants have started. Those are found in two ways, as
 * each misses some:
 * - `track` follows parents, so it must run while they live: for each line of input, and before descriptor 3 lets go of
 *   the root's input. It notes `group/pid/start`; the start time tells a process from a later one with its number.
 * - `marked` needs no parent, but a browser overwrites the environment that it reads.
 */
const WATCHDOG = `
target=$1 root=\${1#-} polls=$2 closes_input=$3 mark=$4 known=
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
    for file in $(grep -lsF "$mark" /proc/[0-9]*/environ); do cat "\${file%environ}stat"; done |
      awk '{ sub(/.*[)] /, "") } $3 + 0 > 1 { print $3 }'
  else
    ps -A -E -ww -o pgid= -o command= | awk -v mark="$mark" -v own=$$ '$1 + 0 > 1 && $1 != own && index($0, mark) { print $1 }'
  fi
}
signal() {
  kill -s "$1" -- "$target"; found=$?
  for group in $groups; do kill -s "$1" -- "-$group" && found=0; done
  return $found
}
await() { left=$polls; while [ "$left" -gt 0 ] && "$@"; do sleep ${POLL_MS / 1000}; left=$((left - 1)); done; }
while read -r _; do before=$groups; track; [ "$groups" = "$before" ] || echo $groups; done
track
exec 3>&-
[ -z "$closes_input" ] || await kill -s 0 "$root"
[ -z "$mark" ] || groups=$({ echo "$groups"; marked; } | sort -u | grep -vx "$root")
signal TERM || exit 0
await signal 0
signal KILL && await signal 0
`;

export interface TreeOptions {
  /** How long each step of the ending is given before the next. */
  readonly graceMs: number;
  /** Begins the ending by closing the root's input, as a server expects. SIGTERM and SIGKILL follow. */
  readonly closesInput?: boolean;
  /** A `NAME=value` of the root's environment that no other tree has. Whatever has inherited it is ended too. */
  readonly mark?: string;
  readonly log?: (text: string) => void;
}

/** Ends a child and all its descendants when asked to, and when this process ends first, even by SIGKILL. */
export class ProcessTree {
  readonly #root: ChildProcess;
  /** The root's id, made negative when it leads a process group. */
  readonly #target: number;
  /** Absent on Windows, which ends the children of a Node process with it. */
  readonly #watchdog?: ChildProcess;
  /** Resolves to whether the watchdog ran to its end. */
  readonly #watchdogExit?: Promise<boolean>;
  #ending?: Promise<void>;

  /** `root` has started, and so has an id. */
  constructor(root: ChildProcess, { graceMs, closesInput, mark = "", log }: TreeOptions) {
    const pid = root.pid as number;
    this.#root = root;
    this.#target = !IS_WINDOWS && signal(-pid, 0) ? -pid : pid;
    if (IS_WINDOWS) return;
    const args = [String(this.#target), String(Math.ceil(graceMs / POLL_MS)), closesInput ? "yes" : "", mark];
    const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "pi-host-watchdog", ...args], {
      cwd: "/",
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
      detached: true,
      stdio: ["pipe", log ? "pipe" : "ignore", "ignore", closesInput ? root.stdin : "ignore"],
    });
    this.#watchdog = watchdog;
    this.#watchdogExit = new Promise((resolve) => {
      watchdog.once("error", () => resolve(false)).once("exit", (code) => resolve(code !== null));
    });
    watchdog.unref();
    watchdog.stdin?.on("error", (error) => log?.(`Its descendants are not tracked: ${error.message}`));
    watchdog.stdout?.on("data", (groups) => log?.(`Further process groups: ${String(groups).trim() || "none"}`));
  }

  /** Notes the descendants that there are now, so that they are still found when their parents have gone. */
  track(): void {
    if (this.#watchdog?.stdin?.writable) this.#watchdog.stdin.write("\n");
  }

  /** Resolves when the tree is gone. */
  end(): Promise<void> {
    this.#ending ??= IS_WINDOWS ? this.#endWithTaskkill() : this.#endWithWatchdog();
    return this.#ending;
  }

  /** For a root that has exited: whether something still runs in its group, and is not being ended. */
  get hasLeftovers(): boolean {
    return !this.#ending && this.#target < 0 && signal(this.#target, 0);
  }

  /** For a root that has exited: guards what it left in its group until that has gone too, and resolves then. */
  async release(): Promise<void> {
    while (this.hasLeftovers) {
      await delay(GROUP_CHECK_MS, undefined, { ref: false });
    }
    await this.abandon();
  }

  /** Stops guarding the tree and leaves it running, unless it is being ended already. */
  abandon(): Promise<void> {
    if (!this.#ending) this.#watchdog?.ref();
    if (!this.#ending) this.#watchdog?.kill("SIGKILL");
    this.#ending ??= Promise.resolve(this.#watchdogExit).then(() => {});
    return this.#ending;
  }

  async #endWithWatchdog(): Promise<void> {
    this.#watchdog?.ref();
    this.#root.stdin?.destroy();
    this.#watchdog?.stdin?.destroy();
    if (!(await this.#watchdogExit)) signal(this.#target, "SIGKILL");
    this.#watchdog?.stdout?.destroy();
  }

  /** Windows finds a tree only from a living root, so there is no grace. */
  async #endWithTaskkill(): Promise<void> {
    const root = this.#root;
    if (root.exitCode === null && root.signalCode === null) {
      const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
      const options = { timeout: TASKKILL_MS, windowsHide: true };
      const error = await new Promise((done) => execFile(taskkill, ["/pid", `${root.pid}`, "/t", "/f"], options, done));
      if (error) root.kill();
    }
    root.stdin?.destroy();
  }
}

/** Sends a signal, and says whether anything was there to get it. A negative id means a group. */
function signal(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false;
  }
}
