/** Undoes one registration. Calling it again does nothing. */
export type Disposer = () => void;

/** Who an extension is. */
export interface ExtensionIdentity {
  /** Unique in a session. Errors and notices carry it. */
  readonly name: string;
  /** Where it came from, for people: a path, or `built-in`. */
  readonly source?: string;
  /** Changes with its code, so that new code never gets an old `shared` resource. */
  readonly codeVersion?: string;
  /** Unsandboxed extensions may take its names, and its tools are outside the tool budget. */
  readonly builtin?: boolean;
  /** It may not take a built-in name or use the prefix `mcp__`. */
  readonly sandboxed?: boolean;
  /** While it is not running, every tool call is blocked. */
  readonly required?: boolean;
}

/** An extension's state and what it has registered. */
export interface ExtensionInfo extends ExtensionIdentity {
  readonly state: "activating" | "running" | "failed" | "stopped";
  readonly tools: readonly string[];
  readonly commands: readonly string[];
  readonly hooks: readonly string[];
  /** The names of the editor's MCP servers that it has claimed. */
  readonly clientMcpServers: readonly string[];
  /** Wall time spent in its activation, handlers, barriers, commands and tools. */
  readonly timeSpentMs: number;
  /** Each distinct failure, with how often it happened. */
  readonly failures: readonly { readonly message: string; readonly count: number }[];
  /** Calls it made that do nothing in this host, such as Pi's terminal-only ones. */
  readonly ignoredCalls: readonly string[];
}

/** A registered slash command, as others see it. */
export interface CommandInfo {
  readonly name: string;
  readonly description: string;
  readonly argumentHint?: string;
  /** It is the host's own, so a template, a skill or an unsandboxed extension may take its name. */
  readonly builtin?: boolean;
  /** The extension that registered it. */
  readonly owner: string;
}

export type NoticeLevel = "info" | "warning" | "error";

/** A line for the user. */
export interface Notice {
  readonly text: string;
  readonly level: NoticeLevel;
  /** The extension that sent it, or that it is about. */
  readonly extension?: string;
}

export type LogLevel = "debug" | "info" | "warn" | "error";

/** Writes to the agent's log, under the extension's name and without secrets. */
export type Logger = Readonly<Record<LogLevel, (message: string, error?: unknown) => void>>;

/** One line of the agent's log. */
export interface LogRecord {
  readonly level: LogLevel;
  readonly source: string;
  readonly message: string;
}
