import type { ToolContext } from "../api/context.ts";
import { toolResultSchema } from "../data/schemas.ts";
import type { ToolOutcome, ToolResult } from "../data/tool.ts";
import { CallContext } from "../dispatch/context.ts";
import { WRONG_SHAPE } from "../dispatch/dispatch.ts";
import { errorMessage } from "../errors.ts";
import type { Invocation } from "../host/invocation.ts";
import { invoke } from "../host/invoke.ts";
import { copyData } from "../support/plain-data.ts";
import { check } from "../support/schema.ts";
import { NestedCalls } from "./nested-calls.ts";
import { noteCallOf } from "./spawning.ts";
import { type Admitted, eventOf, failure, stepsOf, type ToolPathParts, type ToolRequest } from "./tool-request.ts";

/** Runs a tool's `execute`, and waits for the calls that it made. It rejects on cancel. */
export async function execute(
  parts: ToolPathParts,
  { tool, prepared, params }: Admitted,
  request: ToolRequest,
  runNested: (request: ToolRequest) => Promise<ToolOutcome>,
): Promise<ToolResult> {
  const { hooks, session } = parts;
  const { definition, extension } = tool;
  const nested = new NestedCalls(runNested, { toolCallId: prepared.toolCallId, callers: request.callers });
  const withoutKeys = <Value>(result: Value): Value => copyData(result, (text) => session.process.redactKeys(text));
  const onUpdate = (update: ToolResult): void => {
    const partial = withoutKeys(toolResultSchema.safeParse(update).data);
    if (!partial || nested.hasEnded || request.signal.aborted) return;
    void hooks.fire("tool_execution_update", {
      ...eventOf(prepared, prepared.effects),
      args: prepared.input,
      partialResult: partial,
    });
    if (session.callsToRedact.has(prepared.toolCallId)) return;
    stepsOf(parts)?.progressed?.(prepared, partial);
    request.onUpdate?.(partial);
  };
  function contextFor(call: Invocation): ToolContext {
    const members = { executeTool: nested.executorFor(call), callerId: request.callerId };
    const ctx = Object.assign(new CallContext(extension, call), members);
    noteCallOf(ctx, parts, prepared);
    return ctx;
  }

  const origin = { ...parts.origin, callers: request.callers };
  const { toolCallId, toolName } = prepared;
  const options = { signal: request.signal, origin, toolCallId, activity: `tool ${toolName}` };
  const outcome = await invoke(extension, options, (call) =>
    definition.execute(prepared.toolCallId, params, call.signal, onUpdate, contextFor(call)),
  );
  await nested.end();
  request.signal.throwIfAborted();
  if (outcome.status === "cancelled") return failure(`Extension ${extension.name} ended during the call.`);
  if (outcome.status === "failed") {
    // Throwing is how a tool tells the model no. These classes mean a fault in its code, which the author must find.
    const isFault = /^(Type|Reference|Range|Syntax)Error$/.test(String(Object(outcome.error).name));
    extension.log[isFault ? "error" : "debug"](`failed in its tool ${prepared.toolName}`, outcome.error);
    return failure(errorMessage(outcome.error));
  }
  try {
    return withoutKeys(check(toolResultSchema, outcome.value, "invalid_result", WRONG_SHAPE));
  } catch (error) {
    return failure(extension.report(`failed in its tool ${prepared.toolName}`, error));
  }
}
