import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { errorMessage, hasErrorCode, oneLine, type PermissionDecision } from "@pi-host/core";
import { isRecord, type Json } from "@pi-host/support/json";
import { JsoncError, readJsonc } from "@pi-host/support/jsonc";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import * as z from "zod";
import { LIMITS } from "../limits.ts";
import type { Agent, Skill } from "./documents.ts";
import type { Hook } from "./hooks.ts";
import { fillCommand } from "./shell-text.ts";

const VARIABLE = /\$\{([\w.]+)\}/g;
const PATH_FROM_ROOT = /\$\{?(?:CLAUDE_)?PLUGIN_ROOT(?::-[^}]*)?\}?["']?([/\\][^\s"';|&<>)]*)/g;

/** A plugin's MCP server, as an entry of `mcp.json`. */
export interface Server {
  readonly name: string;
  readonly entry: Json;
}

export interface Rule {
  readonly decision: PermissionDecision;
  readonly text: string;
  /** The file that it stands in. */
  readonly origin: string;
  /** Where its relative paths start, if not at the session's folder. */
  readonly folder?: string;
}

/** One plugin or one `.claude` folder: what it brings, and what of that cannot be used. */
export class Source {
  readonly kind: "plugin" | "user" | "project" | "managed";
  readonly root: string;
  /** A plugin's name, or the folder's path. */
  readonly name: string;
  version?: string;
  description?: string;
  /** What `${NAME}` stands for. Hooks and servers get them as environment variables too. */
  readonly variables: Record<string, string>;
  /** What `${user_config.KEY}` stands for. */
  readonly options: Map<string, { value: string; sensitive: boolean }> = new Map();
  readonly hooks: Hook[] = [];
  readonly skills: Skill[] = [];
  readonly agents: Agent[] = [];
  readonly servers: Server[] = [];
  readonly rules: Rule[] = [];
  /** A folder of programs for the shell's PATH. */
  bin?: string;
  /** What is valid, but does nothing here. */
  readonly unsupported: Set<string> = new Set();
  /** What is broken. */
  readonly problems: Set<string> = new Set();
  /** What may hold a deny rule or a hook that refuses calls, and is not in force. */
  readonly missingGuards: Set<string> = new Set();
  #namesSeen = 0;

  constructor(kind: Source["kind"], name: string, root: string, variables: Record<string, string>) {
    this.kind = kind;
    this.name = name;
    this.root = root;
    this.variables = variables;
  }

  /** Where its hooks run. */
  get folder(): string {
    return this.variables.CLAUDE_PROJECT_DIR ?? this.root;
  }

  /** The name of one of its skills or agents, as the user types it. */
  scoped(name: string): string {
    const word = name.trim().replace(/[\s/\p{C}]+/gu, "-");
    return this.kind === "plugin" && !word.startsWith(`${this.name}:`) ? `${this.name}:${word}` : word;
  }

  /** Fills in the variables and options in one pass, so that a value is never read as a placeholder. */
  fill(text: string): string {
    return text.replace(VARIABLE, (placeholder, name: string) => this.valueFor(name) ?? placeholder);
  }

  /** Fills the variables into a shell command, as text. Claude Code does so in single quotes too. */
  fillCommand(command: string): string {
    return fillCommand(command, VARIABLE, ([, name = ""]) =>
      Object.hasOwn(this.variables, name) ? { text: this.variables[name] ?? "" } : undefined,
    );
  }

  /** Like `fill`, but a sensitive option stays a placeholder. */
  fillForModel(text: string): string {
    return text.replace(VARIABLE, (placeholder, name: string) => this.valueForModel(name) ?? placeholder);
  }

  valueForModel(name: string): string | undefined {
    return this.options.get(name.replace(/^user_config\./, ""))?.sensitive ? undefined : this.valueFor(name);
  }

  /** What its hooks find in their environment. */
  get environment(): Record<string, string> {
    const options = [...this.options].map(([key, { value }]) => [`CLAUDE_PLUGIN_OPTION_${key.toUpperCase()}`, value]);
    return { ...Object.fromEntries(options), ...this.variables };
  }

  /** A plugin's programs count on its data folder, which is made only once one may run. */
  makeDataFolder(): void {
    const folder = this.variables.CLAUDE_PLUGIN_DATA;
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  valueFor(name: string): string | undefined {
    if (Object.hasOwn(this.variables, name)) return this.variables[name];
    return name.startsWith("user_config.") ? this.options.get(name.slice("user_config.".length))?.value : undefined;
  }

  /** The absolute form of one of its paths. Throws when a plugin's path leads out of it, through a link too. */
  locate(path: string): string {
    const absolute = resolve(this.root, path);
    if (this.kind === "plugin" && !isInside(this.root, canonicalPath(absolute))) {
      throw new Error(`${oneLine(relative(this.root, absolute))} leads out of the plugin`);
    }
    return absolute;
  }

  /** Throws when a command names a path that starts at the plugin's root and leads out of it. */
  checkPathsIn(command: string): void {
    for (const [, path] of command.matchAll(PATH_FROM_ROOT)) this.locate(`.${path}`);
  }

  has(path: string): boolean {
    return existsSync(join(this.root, path));
  }

  /** The names in one of its folders, sorted, without hidden ones. */
  namesIn(folder: string): string[] {
    const path = this.locate(folder);
    if (!existsSync(path)) return [];
    if (!statSync(path).isDirectory()) throw new Error("it is not a folder");
    // Links can make a few folders look like millions.
    const names = this.#namesSeen > LIMITS.namesInSource ? undefined : readdirSync(path);
    this.#namesSeen += names?.length ?? 0;
    if (!names) throw new Error(`it comes after ${LIMITS.namesInSource} other files`);
    return names.filter((name) => !name.startsWith(".") && name !== "node_modules").sort();
  }

  /** A JSON object of it. A missing or empty file gives an empty one. */
  readObject(path: string): Json {
    return readObject(this.locate(path));
  }

  /** Reads one part. When that throws, the part is named among the problems, and the rest goes on. */
  async attempt(part: string, read: () => unknown, { mayGuard = false }: { mayGuard?: boolean } = {}): Promise<void> {
    try {
      await read();
    } catch (error) {
      const problem = `${oneLine(part)}: ${reasonOf(error)}`;
      this.problems.add(problem);
      if (mayGuard) this.missingGuards.add(problem);
    }
  }
}

export function readObject(path: string): Json {
  const value = readJsonc(path) ?? {};
  if (!isRecord(value)) throw new JsoncError(`${path} must hold a JSON object`, "it must hold a JSON object");
  return value;
}

/** Why something could not be read, in one line that does not repeat its path. */
export function reasonOf(error: unknown): string {
  if (error instanceof JsoncError) return error.reason;
  if (hasErrorCode(error, "ENOENT")) return "it does not exist, or is a link to nothing";
  if (!(error instanceof z.ZodError)) return oneLine(errorMessage(error));
  return oneLine(error.issues.map(({ path, message }) => [...path, message].join(": ")).join("; "));
}
