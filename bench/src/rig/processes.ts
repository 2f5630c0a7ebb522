import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";

export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  readonly residentBytes: number;
  readonly command: string;
}

/** Zombies are left out: in a container nothing may ever collect them. */
export function liveProcesses(): ProcessInfo[] {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,rss=,stat=,args="], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)].map(
    ([, pid, parent, rss, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      residentBytes: Number(rss) * 1024,
      command,
    }),
  );
}

/** A process, first, and its descendants. */
export function processTree(root: number): ProcessInfo[] {
  const all = liveProcesses();
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/** Waits until `find` comes back empty, and gives what it still finds when the time is up. */
export async function survivors(find: () => ProcessInfo[], timeoutMs: number): Promise<ProcessInfo[]> {
  for (const deadline = performance.now() + timeoutMs; ; await delay(50)) {
    const found = find();
    if (found.length === 0 || performance.now() > deadline) return found;
  }
}
