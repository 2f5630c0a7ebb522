import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { eventually } from "./waiting.ts";

/** How long a process that was told to end may take on a busy machine. */
const GRACE_MS = 15_000;

function readProc(pid: string | number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8").replaceAll("\0", " ");
  } catch {
    return "";
  }
}

/** The live processes whose environment holds `marker`. A child inherits it even after its parent has died. */
export function processesWith(marker: string): { pid: number; command: string }[] {
  if (existsSync("/proc/self/environ")) {
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name) && readProc(name, "environ").includes(marker))
      .map((pid) => ({ pid: Number(pid), command: readProc(pid, "cmdline").trim() }));
  }
  return execFileSync("ps", ["axeww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 2 ** 28 })
    .split("\n")
    .filter((line) => line.includes(marker))
    .map((line) => ({ pid: Number.parseInt(line, 10), command: line.trim().replace(/^\d+ /, "") }));
}

/** A zombie counts as dead: in a container nothing may ever collect it. */
export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    return !/\) Z /.test(readProc(pid, "stat"));
  } catch {
    return false;
  }
}

export function killProcessesWith(marker: string) {
  for (const { pid } of processesWith(marker)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended by itself meanwhile.
    }
  }
}

/** Fails unless every process with `marker` ends. Those that do not are killed. */
export async function expectNoProcessWith(marker: string) {
  try {
    await eventually(() => expect(processesWith(marker), "processes left behind").toEqual([]), GRACE_MS);
  } catch (error) {
    killProcessesWith(marker);
    throw error;
  }
}
