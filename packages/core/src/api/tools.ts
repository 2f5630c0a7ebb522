import type { DeclaredEffects } from "../data/effects.ts";
import type { Disposer } from "../data/extension.ts";
import type {
  ParamsOf,
  PlannedCard,
  ToolAnnotations,
  ToolExposure,
  ToolInfo,
  ToolNamespace,
  ToolParameters,
  ToolResult,
} from "../data/tool.ts";
import type { ExtensionContext, ToolContext } from "./context.ts";

/** A tool that the model can call. */
export interface ToolDefinition<Parameters extends ToolParameters = ToolParameters> {
  /** 1 to 64 letters, digits, `_` or `-`. */
  name: string;
  /** The name shown to the user. */
  label?: string;
  /** Tells the model what the tool does and when to use it. */
  description: string;
  /** Further lines for the model, which follow the description in a request and nowhere else. */
  promptGuidelines?: readonly string[];
  parameters: Parameters;
  /** The shape of `structuredContent`. */
  outputSchema?: ToolParameters;
  annotations?: ToolAnnotations;
  namespace?: ToolNamespace;
  exposure?: ToolExposure;
  /** A turn's calls run side by side. A `sequential` one waits for those before it, and those after it wait for it. */
  executionMode?: "parallel" | "sequential";
  /** Declares the tool only while some other tool is deferred, as suits a search tool. */
  onlyWithDeferredTools?: boolean;
  /** The tool has no effect but its `ctx.executeTool` calls, so the user is asked about those and not about it. */
  actsOnlyThroughTools?: boolean;
  /** Only the main conversation has it, and no child. */
  mainOnly?: boolean;
  /** Repairs the model's arguments before they are checked. */
  prepareArguments?(input: unknown): unknown;
  /**
   * Says all that a call would read, write, run and fetch. Rules, protected files, modes and undo then treat it as they
   * treat the built-in tools, and a call that only reads needs no question. If this throws, the call fails.
   */
  effects?(params: ParamsOf<Parameters>, ctx: ExtensionContext): DeclaredEffects | Promise<DeclaredEffects>;
  /** Describes a call for the editor's card and the permission request. It must change nothing. */
  card?(params: ParamsOf<Parameters>, ctx: ExtensionContext): PlannedCard | Promise<PlannedCard>;
  /** Runs the tool. Throw, or return `isError`, to fail. Each `onUpdate` replaces the card's live output. */
  execute(
    toolCallId: string,
    params: ParamsOf<Parameters>,
    signal: AbortSignal,
    onUpdate: (partial: ToolResult) => void,
    ctx: ToolContext,
  ): ToolResult | Promise<ToolResult>;
}

/** Tools that the model can call. */
export interface ToolsAPI {
  /**
   * Gives the model a tool, from the next turn on. Allowed at any time. With zod `parameters`, `params` is inferred.
   * An unsandboxed extension may replace a built-in tool; any other clash of names is refused and reported.
   * @keywords function, capability, custom, expose, integration, database, ability, teach, zod
   * @tasks add a tool; give the model something to call; let the agent query or search a service
   * @example
   * pi.registerTool({
   *   name: "word_count",
   *   description: "Counts the words of a text.",
   *   parameters: z.object({ text: z.string() }),
   *   annotations: { readOnlyHint: true },
   *   execute: (_id, { text }) => ({ content: [{ type: "text", text: String(text.split(/\s+/).length) }] }),
   * });
   */
  registerTool<Parameters extends ToolParameters>(tool: ToolDefinition<Parameters>): Disposer;

  /**
   * Describes the tools of every extension, except those that the user's settings remove.
   * @keywords inspect, schema, available, registered, exist
   * @tasks list the tools; get the JSON schema of another tool
   * @example
   * const readOnly = pi.getAllTools().filter((tool) => tool.annotations.readOnlyHint);
   */
  getAllTools(): readonly ToolInfo[];

  /**
   * Names the tools that can be called now, deferred ones included.
   * @keywords enabled
   * @tasks check whether a tool is on
   */
  getActiveTools(): string[];

  /**
   * Turns off every present tool but these. The session keeps the removed ones, so tools that come later still arrive.
   * @keywords enable, disable, restrict, allowlist, hide, read-only
   * @tasks limit which tools the model has; turn a tool on or off
   * @example
   * pi.setActiveTools(pi.getActiveTools().filter((name) => name !== "write"));
   */
  setActiveTools(names: readonly string[]): void;

  /**
   * Declares deferred tools to the model from the next turn on, and keeps that in the session. When a request would
   * hold more than 128 tools, those declared longest ago make room.
   * @keywords lazy, on demand, load
   * @tasks make a deferred tool visible
   * @example
   * pi.declareTools(["mcp__github__create_issue"]);
   */
  declareTools(names: readonly string[]): void;
}
