import type { ToolInfo } from "@pi-host/core";

/** What a request says of a tool. */
export type ToolDeclaration = Pick<ToolInfo, "name" | "description" | "parameters">;

/** The system prompt and the tools with which every request begins, until a compaction or the next such entry. */
export interface BriefingOpening {
  /** `PROVIDER/ID`. */
  readonly model: string;
  /** What the model's wire format could say of tools later on. The changes are made to suit that. */
  readonly lateTools?: string;
  readonly systemPrompt: string;
  /** A hash of what `before_agent_start` put around the prompt, or in its place. */
  readonly frame?: string;
  readonly tools: readonly ToolDeclaration[];
  /** Whether the tool is declared through which the model calls those that are added later. */
  readonly hasRelay: boolean;
  /** Of its entry. A request that continues nothing has none. */
  readonly timestamp?: string;
}

/** A later change to either. A passage is a paragraph of the system prompt. A changed tool is added again. */
export interface BriefingChange {
  readonly passagesAdded: readonly string[];
  readonly passagesRemoved: readonly string[];
  readonly toolsAdded: readonly ToolDeclaration[];
  readonly toolsRemoved: readonly string[];
}

/** A change, and how many of the context's messages come before it. */
export interface PlacedChange extends BriefingChange {
  readonly position: number;
}

/** What the model has been told of its instructions and tools. A new object stands for each change. */
export interface Briefing {
  readonly opening: BriefingOpening;
  readonly changes: readonly PlacedChange[];
}
