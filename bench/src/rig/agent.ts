import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import type { Vitals } from "../programs/probe.ts";
import { liveProcesses, type ProcessInfo, processTree, survivors } from "./processes.ts";
import { program } from "./programs.ts";

const ANSWER_MS = 120_000;
const EXIT_MS = 5_000;
const STDERR_KEPT = 2_000;

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** Preloads what `vitals` needs. Only for an agent whose command is Node. */
  readonly probed?: boolean;
}

export interface Update {
  readonly sessionUpdate: string;
  readonly status?: string;
  readonly content?: { readonly text?: string };
}

/** An error response. Any other error means that the agent broke. */
export class Refusal extends Error {}

/** An agent's process, and a client that allows every call. It is not the SDK's, whose checks would be measured too. */
export class Agent implements AsyncDisposable {
  /** How often the agent has asked for permission. */
  questions = 0;
  readonly listeners: Map<string, (update: Update) => void> = new Map();
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #open = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #stderr = "";
  #ended?: Error;

  constructor({ command, args, cwd, env, probed }: Launch) {
    const preload = probed ? ["--expose-gc", "--import", program("probe")] : [];
    this.#child = spawn(command, [...preload, ...args], {
      cwd,
      env,
      stdio: ["pipe", "pipe", "pipe", probed ? "ipc" : "ignore"],
    }) as ChildProcessWithoutNullStreams;
    createInterface(this.#child.stdout).on("line", (line) => this.#receive(line));
    this.#child.stderr.on("data", (text) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
    });
    const end = (cause: unknown): void => {
      this.#ended ??= new Error(`The agent ended (${cause}): ${this.#stderr}`);
      for (const { reject } of this.#open.values()) reject(this.#ended);
    };
    this.#child.on("error", end).on("exit", (code, signal) => end(signal ?? code));
    this.#child.stdin.on("error", () => {});
  }

  /** The agent and all that it started. */
  get processes(): ProcessInfo[] {
    return this.#ended || !this.#child.pid ? [] : processTree(this.#child.pid);
  }

  async initialize(): Promise<void> {
    await this.request("initialize", { protocolVersion: 1, clientCapabilities: {} });
  }

  request<Result = unknown>(method: string, params: object): Promise<Result> {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = ++this.#lastId;
    const answer = Promise.withResolvers<unknown>();
    const timer = setTimeout(() => answer.reject(new Error(`${method} got no answer: ${this.#stderr}`)), ANSWER_MS);
    this.#open.set(id, answer);
    this.send({ id, method, params });
    return answer.promise.finally(() => {
      clearTimeout(timer);
      this.#open.delete(id);
    }) as Promise<Result>;
  }

  send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** From now on it rests after each read, as a busy editor does. */
  readSlowly(restMs: number): void {
    const { stdout } = this.#child;
    stdout.on("data", () => {
      stdout.pause();
      void delay(restMs).then(() => stdout.resume());
    });
  }

  async vitals(): Promise<Vitals> {
    if (this.#ended) throw this.#ended;
    this.#child.send("vitals");
    const [vitals] = await once(this.#child, "message", { signal: AbortSignal.timeout(ANSWER_MS) });
    return vitals;
  }

  /** Hangs up as an editor does, and kills what then stays, so that it cannot slow the next measurement. */
  async [Symbol.asyncDispose](): Promise<void> {
    const started = this.processes;
    this.#child.stdin.end();
    const find = (): ProcessInfo[] =>
      liveProcesses().filter(({ pid, command }) =>
        started.some((each) => each.pid === pid && each.command === command),
      );
    for (const { pid } of await survivors(find, EXIT_MS)) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has ended by itself meanwhile.
      }
    }
  }

  #receive(line: string): void {
    const { id, method, params, result, error } = JSON.parse(line);
    if (method === "session/update") this.listeners.get(params.sessionId)?.(params.update);
    else if (method === "session/request_permission") {
      this.questions++;
      const { optionId } =
        params.options.find(({ kind }: { kind: string }) => kind === "allow_once") ?? params.options[0];
      this.send({ id, result: { outcome: { outcome: "selected", optionId } } });
    } else if (method === undefined) {
      if (error) this.#open.get(id)?.reject(new Refusal(error.message));
      else this.#open.get(id)?.resolve(result);
    } else if (id !== undefined) this.send({ id, error: { code: -32601, message: "Method not found" } });
  }
}
