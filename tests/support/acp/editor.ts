import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Scratch } from "../scratch.ts";

/** Answers a permission request with the option of this kind, such as `allow_once`, or of this name. */
export function choose(wanted: string) {
  return ({ options }) => {
    const option = options.find(({ kind, name }) => kind === wanted || name === wanted);
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  };
}

/** The editor's side of `fs/*` and `terminal/*`, on real files and processes. */
export class Editor {
  /** Open files by absolute path. A read prefers the buffer; a write changes the buffer, if open, and the disk. */
  readonly buffers = new Map<string, string>();
  /** Every terminal that the agent created, by id. */
  readonly terminals = new Map();
  readonly #scratch: Scratch;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
    scratch.defer(() => Promise.all([...this.terminals.values()].map((terminal) => terminal.kill())));
  }

  handlers() {
    return {
      "fs/read_text_file": ({ path }) => {
        if (this.buffers.has(path)) return { content: this.buffers.get(path) };
        if (!this.#scratch.exists(path)) throw Object.assign(new Error("Resource not found"), { code: -32002 });
        return { content: this.#scratch.read(path) };
      },
      "fs/write_text_file": ({ path, content }) => {
        if (this.buffers.has(path)) this.buffers.set(path, content);
        this.#scratch.write(path, content);
        return {};
      },
      "terminal/create": (params) => this.#createTerminal(params),
      "terminal/output": ({ terminalId }) => this.#terminal(terminalId).read(),
      "terminal/wait_for_exit": ({ terminalId }) => this.#terminal(terminalId).exited,
      "terminal/kill": ({ terminalId }) => this.#terminal(terminalId).kill(),
      "terminal/release": ({ terminalId }) => Object.assign(this.#terminal(terminalId), { released: true }).kill(),
    };
  }

  #terminal(id: string) {
    const terminal = this.terminals.get(id);
    if (!terminal || terminal.released) throw new Error(`No terminal ${id}`);
    return terminal;
  }

  async #createTerminal({ command, args = [], env = [], cwd, outputByteLimit = Number.POSITIVE_INFINITY }) {
    const child = spawn(command, args, {
      cwd: cwd ?? this.#scratch.project,
      env: { ...this.#scratch.env, ...Object.fromEntries(env.map(({ name, value }) => [name, value])) },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    await once(child, "spawn");
    const chunks: Buffer[] = [];
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
    let exitStatus: object | undefined;
    const exited = once(child, "close").then(([exitCode, signal]) => {
      exitStatus = { exitCode, signal };
      return exitStatus;
    });
    const read = () => {
      const all = Buffer.concat(chunks);
      const dropped = Math.max(0, all.length - outputByteLimit);
      return { output: all.subarray(dropped).toString(), truncated: dropped > 0, exitStatus };
    };
    const kill = async () => {
      try {
        if (!exitStatus) process.kill(-child.pid, "SIGKILL");
      } catch {
        // It ended by itself meanwhile.
      }
      await exited;
      return {};
    };
    const terminalId = `terminal-${this.terminals.size + 1}`;
    this.terminals.set(terminalId, { command, args, released: false, exited, read, kill });
    return { terminalId };
  }
}
