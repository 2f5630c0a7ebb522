import type { ExtensionContext, Message } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import type { Json } from "@pi-host/support/json";
import { LIMITS } from "../limits.ts";
import type { ToolTranslator } from "../translate/tools.ts";

interface StoredMessage {
  readonly id: string;
  readonly timestamp: string;
  readonly message: Message;
}

/** The messages of the main conversation, or of one child. */
function messagesOf(ctx: ExtensionContext, childId?: string): StoredMessage[] {
  return ctx.sessionManager.getBranch().flatMap((entry) => {
    const isWanted = childId ? entry.type === "child" && entry.childId === childId : entry.type === "message";
    const message = isWanted && "message" in entry && entry.message;
    return message ? { id: entry.id, timestamp: entry.timestamp, message } : [];
  });
}

/** The end of the conversation that `ctx` belongs to, for a model to judge. */
export function conversationText(ctx: ExtensionContext): string {
  const lines = messagesOf(ctx, ctx.agent?.id).flatMap(({ message }) => {
    if (!("content" in message)) return [];
    const calls = message.role === "assistant" ? message.content.filter((part) => part.type === "toolCall") : [];
    const parts = [textOf(message.content), ...calls.map((call) => `${call.name} ${JSON.stringify(call.arguments)}`)];
    return `${message.role}: ${parts.filter(Boolean).join("\n")}`;
  });
  return lines.join("\n\n").slice(-LIMITS.hookTextCharacters).toWellFormed();
}

function theirMessage(message: Message, tools: ToolTranslator, cwd: string): Json | undefined {
  if (message.role === "user") return { role: "user", content: textOf(message.content) };
  if (message.role === "toolResult") {
    const { toolCallId: tool_use_id, isError: is_error } = message;
    return {
      role: "user",
      content: [{ type: "tool_result", tool_use_id, content: textOf(message.content), is_error }],
    };
  }
  if (message.role !== "assistant") return undefined;
  const content = message.content.flatMap((part): Json[] => {
    if (part.type !== "toolCall") return part.type === "text" ? [{ type: "text", text: part.text }] : [];
    const calls = tools.toTheirs({ toolName: part.name, input: part.arguments }, cwd);
    return calls.map(({ tool_name, tool_input }) => ({
      type: "tool_use",
      id: part.id,
      name: tool_name,
      input: tool_input,
    }));
  });
  const { input, output, cacheRead, cacheWrite } = message.usage;
  const cached = { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite };
  return {
    role: "assistant",
    model: message.model,
    content,
    usage: { input_tokens: input, output_tokens: output, ...cached },
  };
}

/** A conversation in the lines of Claude Code's transcripts, which many hooks read. */
export function transcriptOf(ctx: ExtensionContext, tools: ToolTranslator, childId?: string): string {
  const sessionId = ctx.sessionManager.getSessionId();
  const lines = messagesOf(ctx, childId).flatMap(({ id, timestamp, message: ours }) => {
    const message = theirMessage(ours, tools, ctx.cwd);
    return message
      ? `${JSON.stringify({ type: message.role, message, uuid: id, timestamp, sessionId, cwd: ctx.cwd })}\n`
      : [];
  });
  return lines.join("");
}
