import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import type { Logger } from "@pi-host/core";

/** Keeps the last list that it reads. Its input ends when the agent does, however that happens. */
const WATCHDOG = `while read -r line; do targets=$line; done
[ -z "$targets" ] || { kill -s TERM -- $targets; sleep 1; kill -s KILL -- $targets; }`;

/** How often a process group that has outlived its leader is checked, so that its id is forgotten before any reuse. */
const GROUP_CHECK_MS = 1000;

/** Windows has no process groups, and ends the children of a Node process with it. */
const HAS_GROUPS = process.platform !== "win32";

/**
 * Ends what Pi and its packages leave running. Pi stops its servers when it shuts down, but not when the agent is
 * killed, and packages forget. Pi does not tell their ids, so they come from Node's own announcement of each child.
 */
export class Processes {
  /** Process ids and, as negative numbers, the groups that those processes may lead. */
  readonly #targets = new Set<number>();
  readonly #children = new Set<ChildProcess>();
  readonly #isOurs: () => boolean;
  readonly #log: Logger;
  readonly #groupCheck = setInterval(() => this.#forgetEnded(), GROUP_CHECK_MS).unref();
  #watchdog?: ChildProcess;
  #startingWatchdog = false;

  constructor(isOurs: () => boolean, log: Logger) {
    this.#isOurs = isOurs;
    this.#log = log;
    subscribe("child_process", this.#onChild);
  }

  /** Asks whatever is left to end, kills it after `graceMs`, and resolves when the direct children are gone. */
  async endAll(graceMs: number): Promise<void> {
    this.#signalAll("SIGTERM");
    await exitOf([...this.#children], AbortSignal.timeout(graceMs));
    unsubscribe("child_process", this.#onChild);
    clearInterval(this.#groupCheck);
    const killed = [...this.#children];
    this.#signalAll("SIGKILL");
    this.#targets.clear();
    if (this.#watchdog?.kill("SIGKILL")) killed.push(this.#watchdog);
    await exitOf(killed, AbortSignal.timeout(graceMs));
  }

  #signalAll(name: NodeJS.Signals): void {
    // A group's leader is reached through its group, and many programs take a second signal as "at once".
    for (const target of this.#targets) if (target < 0 || !this.#targets.has(-target)) signal(target, name);
  }

  readonly #onChild = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    // The child is announced just before it gets its id.
    if (this.#isOurs() && !this.#startingWatchdog) queueMicrotask(() => this.#watch(child));
  };

  #watch(child: ChildProcess): void {
    const { pid } = child;
    if (pid === undefined) return;
    this.#children.add(child);
    this.#targets.add(pid);
    if (HAS_GROUPS && signal(-pid, 0)) this.#targets.add(-pid);
    this.#tellWatchdog();
    child.once("exit", () => {
      this.#children.delete(child);
      this.#forgetEnded();
    });
  }

  #forgetEnded(): void {
    const ended = [...this.#targets].filter((target) => !signal(target, 0));
    for (const target of ended) this.#targets.delete(target);
    if (ended.length > 0) this.#tellWatchdog();
  }

  #tellWatchdog(): void {
    if (!HAS_GROUPS) return;
    this.#watchdog ??= this.#startWatchdog();
    this.#watchdog.stdin?.write(`${[...this.#targets].join(" ")}\n`);
  }

  #startWatchdog(): ChildProcess {
    this.#startingWatchdog = true;
    const watchdog = spawn("/bin/sh", ["-c", WATCHDOG], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    this.#startingWatchdog = false;
    const warn = (error: unknown): void => this.#log.warn("Pi's processes may outlive an agent that is killed", error);
    watchdog.on("error", warn).unref();
    watchdog.stdin?.on("error", warn);
    return watchdog;
  }
}

/** Whether the process or group was there to receive it. */
function signal(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false;
  }
}

function exitOf(children: readonly ChildProcess[], until: AbortSignal): Promise<unknown> {
  for (const child of children) child.ref();
  return Promise.allSettled(children.map((child) => once(child, "exit", { signal: until })));
}
