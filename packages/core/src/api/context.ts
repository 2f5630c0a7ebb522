import type { ModelInfo } from "../data/messages.ts";
import type { Compaction, ContextUsage, SessionManager } from "../data/session.ts";
import type { ToolOutcome, ToolResult } from "../data/tool.ts";
import type { ModelContext } from "./models.ts";
import type { ExtensionUI } from "./ui.ts";

/** The `ctx` of a handler, tool or command. */
export interface ExtensionContext extends ModelContext {
  /** The call's folder: the session's, or that of a child which was given its own. */
  readonly cwd: string;
  /**
   * Aborts when this call is cancelled or passes its deadline.
   * @keywords AbortSignal, cancellation
   * @tasks notice that the user cancelled
   */
  readonly signal: AbortSignal;
  /**
   * Whether a user can answer dialogs.
   * @keywords interactive, headless, unattended, CI
   * @tasks check whether a user is present; see whether dialogs can be shown
   * @example
   * pi.on("tool_call", (event, ctx) => ({ block: event.toolName === "bash" && !ctx.hasUI }));
   */
  readonly hasUI: boolean;
  /**
   * Set for a tool that another tool, a script or a command called, and no model. All calls of one caller share it.
   * @keywords nested, codemode, parent
   * @tasks tell whether a script or the model called a tool; give a script a whole result and the model a page
   */
  readonly callerId?: string;
  /** Dialogs that close when `signal` aborts. */
  readonly ui: ExtensionUI;
  /**
   * Reads the session's log.
   * @keywords history, transcript, entries, restore, previous, conversation
   * @tasks read earlier messages; restore saved state; find an earlier message of this conversation
   * @example
   * pi.on("session_start", (_event, ctx) => {
   *   const saved = ctx.sessionManager.getBranch().filter((entry) => entry.type === "custom");
   * });
   */
  readonly sessionManager: SessionManager;
  /**
   * The selected model, if there is one.
   * @keywords provider, current, vision
   * @tasks find out the current model
   */
  readonly model: ModelInfo | undefined;
  /**
   * Whether no run is under way.
   * @keywords busy, running, streaming
   * @tasks check whether the agent is working
   */
  isIdle(): boolean;
  /**
   * Cancels the run, as the user would.
   * @keywords stop, interrupt, halt, cancel
   * @tasks stop the agent; end the run early
   * @example
   * pi.on("turn_start", (event, ctx) => void (event.turnIndex >= 50 && ctx.abort()));
   */
  abort(): void;
  /**
   * How full the model's context is, if there is a model.
   * @keywords tokens, window, remaining, size, percent
   * @tasks see how much context is used
   * @example
   * pi.on("turn_end", (_event, ctx) => pi.log.info(`${ctx.getContextUsage()?.percent}% full`));
   */
  getContextUsage(): ContextUsage | undefined;
  /**
   * Names this call in the trace, for a handler that stands for something else, such as a script or a rule.
   * @keywords debug, attribute
   * @tasks label a handler's call in the trace
   * @example
   * pi.on("tool_call", (_event, ctx) => ctx.setTraceLabel("hooks/check.sh"));
   */
  setTraceLabel(label: string): void;
}

/** The `ctx` of a tool. A command has its members too. */
export interface ToolContext extends ExtensionContext {
  /**
   * Calls a tool through the gates and the user's permission, and returns its whole result. The call ends with the tool
   * or the command that made it.
   * @keywords nested, delegate, compose, wrap
   * @tasks call one tool from another; call a tool from a slash command
   * @example
   * pi.registerTool({
   *   name: "readme",
   *   description: "Reads the project's README.",
   *   parameters: z.object({}),
   *   execute: async (_id, _params, _signal, _onUpdate, ctx) =>
   *     (await ctx.executeTool("read", { path: "README.md" })).result,
   * });
   */
  executeTool(
    name: string,
    input: unknown,
    options?: { signal?: AbortSignal; onUpdate?(partial: ToolResult): void },
  ): Promise<ToolOutcome>;
}

/** The `ctx` of a slash command. */
export interface CommandContext extends ToolContext {
  /**
   * Answers the command in Markdown. The model never sees it.
   * @keywords respond, output, print, render
   * @tasks show the result of a slash command
   * @example
   * pi.registerCommand("id", { handler: (_args, ctx) => ctx.reply(`Session **${pi.sessionId}**`) });
   */
  reply(markdown: string): void;
  /**
   * Summarises the older part of the conversation. Resolves to nothing when it is too short or a handler cancels.
   * @keywords summary, shrink
   * @tasks trigger compaction; free up context
   * @example
   * pi.registerCommand("shrink", { handler: async (_args, ctx) => void (await ctx.compact()) });
   */
  compact(options?: { customInstructions?: string }): Promise<Compaction | undefined>;
  /**
   * Makes the conversation go on from an earlier entry, or from one of a branch that was left. A user's or an
   * extension's message as the target means the point before it, and a point between a call and its result moves on to
   * the result. The context and the plan go back. Files, the mode, grants, tools, the model and usage do not.
   * @keywords rewind, undo, branch, history, retry, checkpoint
   * @tasks go back to an earlier message; take back the last prompt
   * @example
   * pi.registerCommand("back", {
   *   async handler(_args, ctx) {
   *     const branch = ctx.sessionManager.getBranch();
   *     const prompt = branch.findLast((entry) => entry.type === "message" && entry.message.role === "user");
   *     if (prompt) await ctx.navigateTree(prompt.id);
   *   },
   * });
   */
  navigateTree(entryId: string): Promise<{ cancelled: boolean }>;
  /**
   * Loads every extension again once this command has returned. The conversation stays.
   * @keywords refresh, restart, hot
   * @tasks pick up changed code
   */
  reload(): void;
}
