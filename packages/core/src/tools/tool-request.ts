import type { ToolRefusal } from "../bridge/agent-host.ts";
import type { PreparedToolCall, ToolCall, ToolCallSteps } from "../bridge/harness-bridge.ts";
import type { Effects } from "../data/effects.ts";
import type { ExtensionIdentity } from "../data/extension.ts";
import type { ToolResult } from "../data/tool.ts";
import type { HookRegistry } from "../dispatch/registry.ts";
import type { ToolEvent } from "../hooks/events.ts";
import type { Origin } from "../host/origin.ts";
import type { SessionScope } from "../host/session-scope.ts";
import type { Modes } from "./modes.ts";
import type { RegisteredTool } from "./registered-tool.ts";
import type { ToolView } from "./registry.ts";

/** What the steps of the tool path use. */
export interface ToolPathParts {
  readonly session: SessionScope;
  readonly tools: ToolView;
  readonly hooks: Pick<HookRegistry, "has" | "hasRedactor" | "fire">;
  readonly modes: Modes;
  /** The conversation whose calls take this path. */
  readonly origin: Origin;
}

/** The host's part in the calls of this path. */
export function stepsOf({ session, origin }: ToolPathParts): ToolCallSteps | undefined {
  return origin.child?.conversation?.toolCalls ?? session.bridge.toolCalls;
}

/** A call on its way, with what the path needs to know of where it came from. */
export interface ToolRequest {
  readonly call: ToolCall;
  readonly signal: AbortSignal;
  readonly callers: readonly ExtensionIdentity[];
  /** Set when a tool or a command makes the call. */
  readonly callerId?: string;
  readonly onUpdate?: (partial: ToolResult) => void;
}

/** A call that may run. */
export interface Admitted {
  readonly tool: RegisteredTool;
  readonly prepared: PreparedToolCall;
  readonly params: Record<string, unknown>;
}

/** A call that will not run. It has effects once its arguments were read. */
export interface Refused extends ToolRefusal {
  readonly effects?: Effects;
}

export const failure = (text: string): ToolResult => ({ content: [{ type: "text", text }], isError: true });

export function eventOf({ toolCallId, toolName, parentToolCallId }: ToolCall, effects: Effects): ToolEvent {
  return { toolCallId, toolName, effects, ...(parentToolCallId !== undefined && { parentToolCallId }) };
}
