import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Logger } from "../data/extension.ts";
import type { ToolContext } from "./context.ts";

export interface ExecOptions {
  /** Ends the program's whole process tree. */
  signal?: AbortSignal;
  /** Ends it after this many milliseconds. */
  timeout?: number;
  /** Defaults to the session's folder. */
  cwd?: string;
  /** What the program reads on stdin. Without it, stdin is empty. */
  input?: string;
  /** Variables on top of the agent's own. `undefined` leaves one out. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The most bytes kept of each stream; the end is kept. Defaults to 16 MiB. */
  maxBuffer?: number;
  /** Receives stdout and stderr as they come. */
  onOutput?(chunk: string): void;
  /** The `ctx` of the shell tool's call that the program is for. It then passes the hook `before_spawn`. */
  forCall?: ToolContext;
  /** Called once `before_spawn` has passed it. */
  onStart?(): void;
  /** Only `signal` ends it, and not the extension's end. Use it with the signal of a `pi.shared` resource. */
  outlivesExtension?: boolean;
}

export interface ExecResult {
  stdout: string;
  stderr: string;
  /** For a program that a signal ended, 128 plus that signal's number, as a shell has it. */
  code: number;
  /** Ended by `signal` or `timeout`. */
  killed: boolean;
  /** Output passed `maxBuffer`. */
  truncated: boolean;
}

/** Files, programs, the network, settings and secrets. */
export interface EnvironmentAPI {
  /**
   * The session's folder, absolute. In an unsandboxed tool that a child with its own folder calls, it is that folder.
   * @keywords workspace, project, root, working directory, path
   * @tasks find the project folder; find out which folder is open
   */
  readonly cwd: string;

  /**
   * Further folders that the editor opened with the session.
   * @keywords multi-root, workspace
   */
  readonly additionalDirectories: readonly string[];

  /**
   * The version of pi-host, such as `0.3.0`. To refuse an older one, put a range in your `package.json`, under
   * `engines["pi-host"]`.
   * @keywords release, compatibility, engines, semver
   * @tasks find out which version of pi-host runs; require a minimum version
   * @example
   * pi.log.info(`Running in pi-host ${pi.version}`);
   */
  readonly version: string;

  /** The agent's home folder, which holds `settings.json`. */
  readonly home: string;

  /**
   * This extension's own folder, kept between sessions. It exists once you have read this property.
   * A sandboxed extension needs no permission to use `readFile` and `writeFile` in it.
   * @keywords storage, cache, directory, persistent
   * @tasks store files that outlast a session; get a folder of my own
   */
  readonly dataDir: string;

  /**
   * Writes to the agent's log.
   * @keywords debug, trace, console, diagnostics
   * @tasks write a log line
   * @example
   * pi.log.warn("The index is stale");
   */
  readonly log: Logger;

  /**
   * Returns this extension's part of `settings.json`, checked by a zod schema. An absent part is checked as `{}`.
   * @keywords configuration, options, preferences
   * @tasks let the user configure the extension; read options from the settings
   * @example
   * const { retries } = pi.settings(z.object({ retries: z.int().default(3) }));
   */
  settings<Schema extends StandardSchemaV1>(schema: Schema): StandardSchemaV1.InferOutput<Schema>;

  /**
   * Reads an environment variable.
   * @keywords process.env, token, key, credentials, variable
   * @tasks read a secret from the environment
   * @example
   * const token = pi.redact(pi.env("GITHUB_TOKEN"));
   */
  env(name: string): string | undefined;

  /**
   * Keeps a secret of four characters or more out of every notice, error and log, and returns it.
   * @keywords mask, hide, password, token, leak
   * @tasks hide a secret in logs and errors
   * @example
   * const password = pi.redact(pi.env("PGPASSWORD"));
   */
  redact<Value extends string | undefined>(value: Value): Value;

  /**
   * Reads a text file, relative to `cwd`. It goes through the editor when that offers it, so unsaved buffers count.
   * @keywords load, open, contents, fs, disk
   * @tasks get the text of a project file
   * @example
   * const notes = await pi.readFile("NOTES.md").catch(() => "");
   */
  readFile(path: string): Promise<string>;

  /**
   * Writes a text file, relative to `cwd`, creating its folders. It goes through the editor when that offers it.
   * @keywords save, create, export, fs, disk, generate, update, modify
   * @tasks create or overwrite a file
   * @example
   * await pi.writeFile("reports/today.md", "# Today\n");
   */
  writeFile(path: string, text: string): Promise<void>;

  /**
   * The standard `fetch`, aborted when the extension ends.
   * @keywords HTTP, REST, URL, network, web, download, API, webhook, POST
   * @tasks make an HTTP request; call an external service
   * @example
   * const response = await pi.fetch("https://api.github.com/repos/nodejs/node");
   */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;

  /**
   * Runs a program without a shell. It rejects only when the program cannot start.
   * @keywords spawn, subprocess, binary, CLI, git, script, stdout, shell, npm, build, exit code
   * @tasks run an external command; get the output of a program
   * @example
   * const { stdout, code } = await pi.exec("git", ["log", "-1", "--oneline"], { timeout: 5_000 });
   */
  exec(command: string, args: readonly string[], options?: ExecOptions): Promise<ExecResult>;

  /**
   * Puts project files or folders behind the trust question, and resolves to the absolute paths of those that exist and
   * may be read. The question comes once the session is open, so call this in `activate` but await it later.
   * @keywords repository, untrusted, configuration
   * @tasks read project settings safely
   * @example
   * const trusted = pi.trustedFiles([".pi/deploy.json"]);
   * pi.on("session_start", async () => {
   *   for (const path of await trusted) pi.log.info(await pi.readFile(path));
   * });
   */
  trustedFiles(paths: readonly string[]): Promise<string[]>;
}
