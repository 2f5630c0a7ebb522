import type { ExtensionRunner, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { errorMessage, type ToolContext, type ToolResult } from "@pi-host/core";
import { withServerData, withWholeText } from "../convert/mcp-result.ts";
import { withTwinCommand } from "../convert/names.ts";
import { failure, toToolResult } from "../convert/result.ts";
import type { TwinTool } from "../convert/twin-tool.ts";

/** A call that has passed the gates and the user. */
export interface TwinCall {
  readonly toolCallId: string;
  readonly parentToolCallId?: string;
  readonly input: Record<string, unknown>;
  readonly signal: AbortSignal;
  readonly hasUI: boolean;
  readonly executeTool: ToolContext["executeTool"];
  onUpdate(partial: ToolResult): void;
  /** Removes from the result what the calling session must not see. */
  screen(result: ToolResult): ToolResult;
}

/** Runs one of Pi's tools, and then the `tool_result` handlers of Pi's extensions. */
export async function runTool(runner: ExtensionRunner, tool: TwinTool, call: TwinCall): Promise<ToolResult> {
  const { toolCallId, parentToolCallId, input } = call;
  const result = await execute(runner, tool, call);
  const changed = await runner.emitToolResult({
    type: "tool_result",
    toolName: tool.definition.name,
    toolCallId,
    parentToolCallId,
    input,
    content: result.content,
    details: result.details,
    structuredContent: result.structuredContent as never,
    isError: result.isError === true,
  });
  const final = toToolResult({ ...result, ...changed });
  return tool.origin === "server" ? withServerData(final) : final;
}

async function execute(runner: ExtensionRunner, { definition, origin }: TwinTool, call: TwinCall): Promise<ToolResult> {
  const { toolCallId, input, signal } = call;
  const onUpdate = (partial: unknown): void => call.onUpdate(toToolResult(partial));
  try {
    const result = toToolResult(await definition.execute(toolCallId, input, signal, onUpdate, contextOf(runner, call)));
    return call.screen(origin === "package" ? result : await withWholeText(result));
  } catch (error) {
    return failure(withTwinCommand(errorMessage(error)));
  }
}

/** Pi's context, except that what belongs to a run comes from the caller's: the twin has no run of its own. */
function contextOf(runner: ExtensionRunner, call: TwinCall): ExtensionToolContext {
  let count = 0;
  const executeTool = async (name: string, input: unknown, options?: Parameters<TwinCall["executeTool"]>[2]) => ({
    toolCall: { type: "toolCall", id: `${call.toolCallId}/${++count}`, name, arguments: input },
    ...(await call.executeTool(name, input, options)),
  });
  const own = { signal: call.signal, hasUI: call.hasUI, isIdle: () => false, executeTool };
  // By descriptors, because Pi's members are getters and a package may copy the context with a spread.
  return Object.defineProperties({} as ExtensionToolContext, {
    ...Object.getOwnPropertyDescriptors(runner.createToolContext(call.toolCallId, call.signal)),
    ...Object.getOwnPropertyDescriptors(own),
  });
}
