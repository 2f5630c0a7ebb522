import type { Disposer } from "../data/extension.ts";
import type { ToolDefinition, ToolInfo, ToolParameters } from "../data/tool.ts";

/** Tools that the model can call. */
export interface ToolsAPI {
  /**
   * Gives the model a tool, from the next turn on. Allowed at any time. With zod `parameters`, `params` is inferred.
   * An unsandboxed extension may replace a built-in tool; any other clash of names is refused and reported.
   */
  registerTool<Parameters extends ToolParameters>(tool: ToolDefinition<Parameters>): Disposer;

  /** Describes the tools of every extension, except those that the user's settings remove. */
  getAllTools(): readonly ToolInfo[];

  /** Names the tools that can be called now, deferred ones included. */
  getActiveTools(): string[];

  /** Turns off every present tool but these. The session keeps the removed ones, so tools that come later still arrive. */
  setActiveTools(names: readonly string[]): void;

  /**
   * Declares deferred tools to the model from the next turn on, and keeps that in the session. When a request would
   * hold more than 128 tools, those declared longest ago make room.
   */
  declareTools(names: readonly string[]): void;
}
