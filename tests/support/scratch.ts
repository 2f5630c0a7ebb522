import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { expectNoProcessWith } from "./processes.ts";

/** A user's machine in a temporary folder. Relative paths start at the project. */
export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-test-")));
  /** `HOME`. */
  readonly userHome = join(this.root, "user");
  /** `PI_HOST_HOME`. */
  readonly home = join(this.root, "home");
  /** `PI_CODING_AGENT_DIR`. */
  readonly piDir = join(this.root, "pi");
  readonly project = join(this.root, "project");
  /** The whole environment of a child. Only PATH is inherited, so no key or proxy gets in. */
  readonly env: Record<string, string> = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: this.userHome,
    TMPDIR: join(this.root, "tmp"),
    PI_HOST_HOME: this.home,
    PI_CODING_AGENT_DIR: this.piDir,
    // Shared, so that each test's agent does not compile the bundle again.
    NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"),
    // `pi-host login` looks for no model server of this machine.
    PI_HOST_SERVERS: "",
    LANG: "C.UTF-8",
  };
  readonly #cleanups: (() => unknown)[] = [];

  constructor() {
    for (const folder of [this.userHome, this.home, this.piDir, this.project, this.env.TMPDIR]) mkdirSync(folder);
  }

  path(...parts: string[]) {
    return resolve(this.project, ...parts);
  }

  /** Writes text, bytes, or anything else as JSON. Makes the folders, and returns the absolute path. */
  write(file: string, content: string | Uint8Array | object) {
    const path = this.path(file);
    mkdirSync(dirname(path), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(path, isRaw ? content : JSON.stringify(content, null, 2));
    return path;
  }

  writeHome(file: string, content: string | Uint8Array | object) {
    return this.write(join(this.home, file), content);
  }

  read(file: string) {
    return readFileSync(this.path(file), "utf8");
  }

  exists(file: string) {
    return existsSync(this.path(file));
  }

  /** Adds top-level keys to the home folder's `settings.json`. */
  settings(changes: object) {
    const file = join(this.home, "settings.json");
    this.write(file, { ...(this.exists(file) && JSON.parse(this.read(file))), ...changes });
  }

  /** Puts an extension, such as `guard.ts`, where every session finds it. `.mjs` starts soonest. */
  extension(file: string, source: string) {
    return this.writeHome(join("extensions", file), source);
  }

  sessionFile(sessionId: string) {
    const folder = join(this.home, "sessions");
    const name = readdirSync(folder, { recursive: true, encoding: "utf8" }).find(
      (each) => each.includes(sessionId) && each.endsWith(".jsonl"),
    );
    if (!name) throw new Error(`No file for the session ${sessionId}`);
    return join(folder, name);
  }

  /** Every line of a session's file, the header first. */
  entries(sessionId: string) {
    const lines = this.read(this.sessionFile(sessionId)).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The agent's log. */
  log() {
    const file = join(this.home, "logs", "pi-host.log");
    return this.exists(file) ? this.read(file) : "";
  }

  /** Runs when the test ends, newest first. Throwing fails the test. */
  defer(cleanup: () => unknown) {
    this.#cleanups.push(cleanup);
  }

  async dispose() {
    const errors: unknown[] = [];
    const last = [
      () => expectNoProcessWith(this.root),
      () => rmSync(this.root, { recursive: true, force: true, maxRetries: 5 }),
    ];
    for (const cleanup of [...this.#cleanups.splice(0).reverse(), ...last]) {
      try {
        await cleanup();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors.length === 1 ? errors[0] : new AggregateError(errors);
  }
}

/** A scratch that ends with the test. A concurrent test passes its context; `beforeAll` uses `new Scratch()`. */
export function createScratch(context = { onTestFinished }) {
  const scratch = new Scratch();
  context.onTestFinished(() => scratch.dispose());
  return scratch;
}
