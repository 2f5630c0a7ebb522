import type { ModelInfo } from "../data/messages.ts";
import type { Compaction, ContextUsage, SessionReader } from "../data/session.ts";
import type { ToolOutcome, ToolResult } from "../data/tool.ts";
import type { ExtensionUI } from "./ui.ts";

/** The `ctx` of a handler, tool or command. */
export interface ExtensionContext {
  /** The session's folder. */
  readonly cwd: string;
  /** Aborts when this call is cancelled or passes its deadline. */
  readonly signal: AbortSignal;
  /** Whether a user can answer dialogs. */
  readonly hasUI: boolean;
  /** Dialogs that close when `signal` aborts. */
  readonly ui: ExtensionUI;
  /** Reads the session's log. */
  readonly sessionManager: SessionReader;
  /** The selected model, if there is one. */
  readonly model: ModelInfo | undefined;
  /** Whether no run is under way. */
  isIdle(): boolean;
  /** Cancels the run, as the user would. */
  abort(): void;
  /** How full the model's context is, if there is a model. */
  getContextUsage(): ContextUsage | undefined;
}

/** The `ctx` of a tool. */
export interface ToolContext extends ExtensionContext {
  /** Calls another tool through the gates and the user's permission, and returns its whole result. */
  executeTool(
    name: string,
    input: unknown,
    options?: { signal?: AbortSignal; onUpdate?(partial: ToolResult): void },
  ): Promise<ToolOutcome>;
}

/** The `ctx` of a slash command. */
export interface CommandContext extends ExtensionContext {
  /** Answers the command in Markdown. The model never sees it. */
  reply(markdown: string): void;
  /** Summarises the older part of the conversation. Resolves to nothing when it is too short or a handler cancels. */
  compact(options?: { customInstructions?: string }): Promise<Compaction | undefined>;
  /** Loads every extension again once this command has returned. The conversation stays. */
  reload(): void;
}
