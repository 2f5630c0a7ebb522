import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Scratch } from "./scratch.ts";
import { Recording } from "./waiting.ts";

export const REPOSITORY = join(import.meta.dirname, "..", "..");
export const COMMAND = join(REPOSITORY, "packages", "cli", "dist", "pi-host.js");

export interface CommandOptions {
  /** Added to the scratch's environment. */
  env?: Record<string, string | undefined>;
  /** Defaults to the project. */
  cwd?: string;
  /** The program and its first arguments, in place of `node COMMAND`. */
  command?: string[];
}

/** Starts the built command. It is killed if it outlives the test. */
export function spawnCommand(scratch: Scratch, args: string[], options: CommandOptions = {}) {
  if (!options.command && !existsSync(COMMAND)) throw new Error("Build the command first: pnpm build:command");
  const [program, ...first] = options.command ?? [process.execPath, COMMAND];
  const env = { ...scratch.env, ...options.env };
  // Even a child with a filtered environment keeps PATH, so an unused folder in it marks the whole tree.
  const marker = join(scratch.root, randomUUID());
  const child = spawn(program, [...first, ...args], {
    cwd: options.cwd ?? scratch.project,
    env: { ...env, PATH: `${env.PATH}${delimiter}${marker}` },
  });
  child.stdin.on("error", () => {}); // It may exit without reading.
  const exited = once(child, "exit").then(([code, signal]) => ({ code, signal }));
  scratch.defer(() => {
    child.kill("SIGKILL");
    return exited;
  });

  const record = (name: "stdout" | "stderr") => {
    const chunks = new Recording<string>();
    child[name].setEncoding("utf8");
    child[name].on("data", (chunk) => chunks.add(chunk)).on("close", () => chunks.end(`${name} closed`));
    const text = () => chunks.items.join("");
    const waitFor = (wanted: string | RegExp) => chunks.find(() => matches(text(), wanted), 0, `${wanted} on ${name}`);
    return { text, waitFor };
  };
  const stdout = record("stdout");
  const stderr = record("stderr");
  const finished = once(child, "close").then(([code, signal]) => ({
    code,
    signal,
    stdout: stdout.text(),
    stderr: stderr.text(),
  }));
  return { child, marker, stdout, stderr, exited, finished };
}

/** Runs the built command to its end, with `input` on stdin. Resolves to `{ code, signal, stdout, stderr }`. */
export function runCommand(scratch: Scratch, args: string[], options: CommandOptions & { input?: string } = {}) {
  const { child, finished } = spawnCommand(scratch, args, options);
  child.stdin.end(options.input);
  return finished;
}

export function matches(text: string, wanted: string | RegExp) {
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}
