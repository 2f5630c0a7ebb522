import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

type Hook = (engine: object, event: object, next: object) => Promise<unknown>;

/** Runs an exported plugin's mod as Claude Code does, with its real process, and no agent around it. */
export class ModEngine implements AsyncDisposable {
  child?: ChildProcessWithoutNullStreams;
  readonly #hooks = new Map<string, { hook: Hook; caught?: Hook }>();
  readonly #pieces: object[] = [];
  readonly #readers: ((piece: object) => void)[] = [];
  readonly #engine: object;

  constructor(root: string, cwd: string, env: Readonly<Record<string, string>>) {
    const give = (piece: object): unknown => (this.#readers.shift() ?? ((kept) => this.#pieces.push(kept)))(piece);
    const open = async ({ argv: [program = "", ...args] }: { argv: string[] }): Promise<object> => {
      this.child = spawn(program, args, { cwd, env });
      this.child.stdin.on("error", () => {});
      this.child.stdout.setEncoding("utf8").on("data", (text) => give({ stream: "stdout", text }));
      this.child.on("close", (code, signal) => give({ exit: { code, signal } }));
      await once(this.child, "spawn");
      return { token: 1 };
    };
    this.#engine = {
      plugin: { name: "plugin", root },
      process: {
        open,
        send: async ({ text }: { text: string }) => void this.child?.stdin.write(text),
        read: async () => this.#pieces.shift() ?? new Promise((resolve) => this.#readers.push(resolve)),
      },
      session: { id: async () => "session", cwd: async () => cwd, turns: async () => 0 },
      ui: { log() {} },
      tool: { register: async ({ name }: { name: string }) => ({ tool: `mcp__plugin__${name}` }) },
      command: { register: async () => {} },
    };
  }

  static async start(root: string, cwd: string, env: Readonly<Record<string, string>>): Promise<ModEngine> {
    const engine = new ModEngine(root, cwd, env);
    const { register } = await import(pathToFileURL(join(root, "hooks/mod.js")).href);
    register((name: string, hook: Hook) => {
      engine.#hooks.set(name, { hook });
      return { catch: (caught: Hook) => engine.#hooks.set(name, { hook, caught }) };
    });
    await engine.#fire("session.start", { isInteractive: false }, async () => ({}));
    return engine;
  }

  /** A call through the three hooks. `run` is the tool. */
  call(event: { tool: string; tool_use_id: string }, run: () => object): Promise<unknown> {
    return this.#fire("tool.call", event, async (admitted) => {
      const verdict = await this.#fire("tool.check", event, async () => ({ decision: "allow" }));
      if (Object(verdict).decision === "deny") return { deny: Object(verdict).reason };
      return this.#fire("tool.run", admitted, async () => run());
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { child } = this;
    if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    child.stdin.end();
    await once(child, "exit");
  }

  async #fire(name: string, event: object, beneath: (event: object) => Promise<unknown>): Promise<unknown> {
    const { hook, caught } = this.#hooks.get(name) ?? {};
    let result: Promise<unknown> | undefined;
    const next = (passed: object): Promise<unknown> => {
      result ??= beneath(passed);
      return result;
    };
    Object.assign(next, { signal: new AbortController().signal, origin: { plugin: "engine" } });
    return hook?.(this.#engine, event, next).catch((error: unknown) =>
      caught?.(this.#engine, event, Object.assign(next, { error, called: result !== undefined })),
    );
  }
}
