import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { type ExecOptions, type ExecResult, hasErrorCode } from "@pi-host/core";
import { ProcessTree } from "@pi-host/support/process-tree";
import { startProgram } from "@pi-host/support/programs";
import type { Env } from "../config/home.ts";
import { openStandardStreams } from "./standard-streams.ts";

/** After the exit, how long to read from pipes that a background process keeps open. */
const DRAIN_MS = 100;
/** How long a program has to leave after SIGTERM. */
const GRACE_MS = 1_000;
/** A background process's output is dropped at this many characters a millisecond. One that writes more has to wait. */
const DISCARD_RATE = 1_000;

type Options = Omit<ExecOptions, "env"> & {
  cwd: string;
  maxBuffer: number;
  env: Env;
  /** The program has exited and left others running, as `server &` does. */
  onLeftovers?(gone: Promise<void>): void;
};

/** The end of a stream's text. */
class Tail {
  truncated = false;
  #chunks: string[] = [];
  #bytes = 0;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(chunk: string): void {
    this.#chunks.push(chunk);
    this.#bytes += Buffer.byteLength(chunk);
    if (this.#bytes > 2 * this.#limit) this.take();
  }

  take(): string {
    let text = this.#chunks.join("");
    if (this.#bytes > this.#limit) {
      text = Buffer.from(text)
        .subarray(this.#bytes - this.#limit)
        .toString()
        .replace(/^\uFFFD+/, "");
      this.#bytes = Buffer.byteLength(text);
      this.truncated = true;
    }
    this.#chunks = [text];
    return text;
  }
}

async function start(
  command: string,
  args: readonly string[],
  { cwd, env, input }: Options,
): Promise<{ child: ChildProcess; outputs: readonly Socket[] }> {
  const streams = await openStandardStreams(input);
  try {
    const stdio = streams?.descriptors ?? ([input === undefined ? "ignore" : "pipe", "pipe", "pipe"] as const);
    const child = await startProgram(command, args, { cwd, env, stdio: [...stdio] });
    // A program need not read its input.
    child.stdin?.on("error", () => {}).end(input);
    return { child, outputs: streams?.outputs ?? ([child.stdout, child.stderr] as Socket[]) };
  } catch (error) {
    for (const stream of streams?.outputs ?? []) stream.destroy();
    if (!hasErrorCode(error, "ENOENT")) throw error;
    const cause = existsSync(cwd) ? "no such program was found" : `the folder ${cwd} does not exist`;
    throw Object.assign(new Error(`${command} cannot start: ${cause}`), { code: "ENOENT" });
  } finally {
    for (const descriptor of streams?.descriptors ?? []) closeSync(descriptor);
  }
}

/** Drops what background processes go on writing. Closing the pipe would end a server, and not reading would stall it. */
function discardSlowly(stream: Socket): void {
  if (stream.destroyed) return;
  stream.unref().removeAllListeners("data");
  stream.on("data", (chunk: string) => {
    stream.pause();
    setTimeout(() => stream.resume(), chunk.length / DISCARD_RATE).unref();
  });
}

/** Runs a program here. What it leaves in the background lives on until `signal` aborts or this process ends. */
export async function exec(command: string, args: readonly string[], options: Options): Promise<ExecResult> {
  const { signal, timeout } = options;
  if (signal?.aborted) return { stdout: "", stderr: "", code: 1, killed: true, truncated: false };
  const { child, outputs } = await start(command, args, options);
  const tree = new ProcessTree(child, { graceMs: GRACE_MS });

  const read = (stream: Socket | undefined): Tail => {
    const tail = new Tail(options.maxBuffer);
    stream?.setEncoding("utf8").on("data", (chunk: string) => {
      tail.add(chunk);
      options.onOutput?.(chunk);
    });
    return tail;
  };
  const [stdout, stderr] = [read(outputs[0]), read(outputs[1])];

  let ending: Promise<void> | undefined;
  const end = (): void => {
    ending ??= tree.end();
  };
  const timer = timeout ? setTimeout(end, timeout) : undefined;
  signal?.addEventListener("abort", end);
  if (signal?.aborted) end();

  const closed = Promise.allSettled(outputs.map((stream) => once(stream, "close")));
  try {
    const [code, cause] = (await once(child, "exit")) as [number, null] | [null, NodeJS.Signals];
    clearTimeout(timer);
    // One more turn of the event loop after the wait, in case a busy one has not read the pipes yet.
    await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false }).then(() => setImmediate())]);
    await ending;
    const output = { stdout: stdout.take(), stderr: stderr.take() };
    return {
      ...output,
      code: code ?? 128 + constants.signals[cause],
      killed: ending !== undefined,
      truncated: stdout.truncated || stderr.truncated,
    };
  } finally {
    child.stdin?.destroy();
    clearTimeout(timer);
    for (const stream of outputs) discardSlowly(stream);
    const { hasLeftovers } = tree;
    const gone = tree.release().then(() => signal?.removeEventListener("abort", end));
    if (hasLeftovers) options.onLeftovers?.(gone);
  }
}
