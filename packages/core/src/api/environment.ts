import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Logger } from "../data/extension.ts";

export interface ExecOptions {
  /** Ends the program's whole process tree. */
  signal?: AbortSignal;
  /** Ends it after this many milliseconds. */
  timeout?: number;
  /** Defaults to the session's folder. */
  cwd?: string;
  /** The most bytes kept of each stream; the end is kept. Defaults to 16 MiB. */
  maxBuffer?: number;
  /** Receives stdout and stderr as they come. Not called when the editor's terminal runs the program. */
  onOutput?(chunk: string): void;
  /** Runs it in the editor's terminal, on this tool call's card, when the editor offers one. Output is then all `stdout`. */
  terminalFor?: string;
}

export interface ExecResult {
  stdout: string;
  stderr: string;
  code: number;
  /** Ended by `signal` or `timeout`. */
  killed: boolean;
  /** Output passed `maxBuffer`. */
  truncated: boolean;
}

/** Files, programs, the network, settings and secrets. */
export interface EnvironmentAPI {
  /** The session's folder, absolute. */
  readonly cwd: string;

  /** Further folders that the editor opened with the session. */
  readonly additionalDirectories: readonly string[];

  /** The agent's home folder, which holds `settings.json`. */
  readonly home: string;

  /** This extension's own folder, kept between sessions. It exists once you have read this property. */
  readonly dataDir: string;

  /** Writes to the agent's log. */
  readonly log: Logger;

  /** Returns this extension's part of `settings.json`, checked by a zod schema. An absent part is checked as `{}`. */
  settings<Schema extends StandardSchemaV1>(schema: Schema): StandardSchemaV1.InferOutput<Schema>;

  /** Reads an environment variable. */
  env(name: string): string | undefined;

  /** Keeps a secret of four characters or more out of every notice, error and log, and returns it. */
  redact<Value extends string | undefined>(value: Value): Value;

  /** Reads a text file, relative to `cwd`. It goes through the editor when that offers it, so unsaved buffers count. */
  readFile(path: string): Promise<string>;

  /** Writes a text file, relative to `cwd`, creating its folders. It goes through the editor when that offers it. */
  writeFile(path: string, text: string): Promise<void>;

  /** The standard `fetch`, aborted when the extension ends. */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;

  /** Runs a program without a shell. It rejects only when the program cannot start. */
  exec(command: string, args: readonly string[], options?: ExecOptions): Promise<ExecResult>;

  /**
   * Puts project files or folders behind the trust question, and resolves to the absolute paths of those that exist and
   * may be read. The question comes once the session is open, so call this in `activate` but await it later.
   */
  trustedFiles(paths: readonly string[]): Promise<string[]>;
}
