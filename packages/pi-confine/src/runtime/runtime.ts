import type { ChildProcess } from "node:child_process";
import { mkdirSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { ProcessTree } from "@pi-host/support/process-tree";
import { startProgram } from "@pi-host/support/programs";
import { LIMITS } from "../limits.ts";
import { FOLDERS, type FromRuntime, type Mounts, type ToRuntime } from "./messages.ts";

/** Every file of the bundle sits directly in `dist/`. */
const ENTRY = join(import.meta.dirname, "runtime.js");

export interface RuntimeOptions {
  /** The paths of bwrap and socat, on Linux. */
  readonly programs: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
  mayReach(host: string, port?: number): Promise<boolean>;
  onStopped(commandId: string, what: string): void;
}

/** The agent's end of a session's runtime process. */
export class Runtime {
  /** It goes with the process. */
  readonly folder: string;
  hasEnded = false;
  readonly #child: ChildProcess;
  readonly #tree: ProcessTree;
  readonly #waiting = new Map<string, (answer: { line?: string; error?: string }) => void>();

  static async start(options: RuntimeOptions): Promise<Runtime> {
    const folder = canonicalPath(mkdtempSync(join(tmpdir(), "pi-confine-")));
    for (const name of Object.values(FOLDERS)) mkdirSync(join(folder, name));
    const child = await startProgram(process.execPath, [ENTRY, folder, ...options.programs], {
      cwd: join(folder, FOLDERS.empty),
      // On macOS, the library gives commands the second as their TMPDIR.
      env: { ...options.env, TMPDIR: folder, CLAUDE_CODE_TMPDIR: join(folder, FOLDERS.temporary) },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const runtime = new Runtime(folder, child, options);
    await runtime.#answerTo("start").catch(async (error: unknown) => {
      await runtime.end();
      throw error;
    });
    return runtime;
  }

  private constructor(folder: string, child: ChildProcess, { mayReach, onStopped }: RuntimeOptions) {
    this.folder = folder;
    this.#child = child;
    this.#tree = new ProcessTree(child, { graceMs: LIMITS.graceMs });
    child.once("exit", () => void this.end());
    child.on("message", async (message: FromRuntime) => {
      if (message.type === "answer") this.#waiting.get(message.id)?.(message);
      else if (message.type === "stopped") onStopped(message.id, message.what);
      else {
        const isAllowed = await mayReach(message.host, message.port).catch(() => false);
        this.#send({ type: "verdict", question: message.question, isAllowed });
      }
    });
  }

  /** The shell line that runs a script within these mounts. */
  wrap(id: string, mounts: Mounts): Promise<string> {
    this.#send({ type: "wrap", id, mounts });
    return this.#answerTo(id);
  }

  async end(): Promise<void> {
    this.hasEnded = true;
    for (const settle of this.#waiting.values()) settle({ error: "the sandbox's process has ended" });
    await this.#tree.end();
    await rm(this.folder, { recursive: true, force: true }).catch(() => {});
  }

  #send(message: ToRuntime): void {
    // A failure shows as the process's exit.
    this.#child.send(message, () => {});
  }

  #answerTo(id: string): Promise<string> {
    return new Promise((resolve, reject) => {
      const settle = ({ line = "", error }: { line?: string; error?: string }): void => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error === undefined) resolve(line);
        else reject(new Error(error));
      };
      const timer = setTimeout(settle, LIMITS.runtimeMs, { error: "the sandbox's process does not answer" });
      this.#waiting.set(id, settle);
    });
  }
}
