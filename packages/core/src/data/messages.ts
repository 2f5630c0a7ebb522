import type { ToolCard } from "./tool.ts";

/** A run of text in a message or a tool result. */
export interface TextContent {
  type: "text";
  text: string;
}

/** An image in a message or a tool result. */
export interface ImageContent {
  type: "image";
  /** The bytes, in base64. */
  data: string;
  mimeType: string;
}

/** What a user's message or a tool's result is made of. */
export type Content = TextContent | ImageContent;

/** The model's reasoning. */
export interface ThinkingContent {
  type: "thinking";
  thinking: string;
}

/** The model's request to run a tool. */
export interface ToolCallContent {
  type: "toolCall";
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

/** Tokens and cost, in US dollars, of one model request. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  totalTokens: number;
  cost: { input: number; output: number; cacheRead: number; cacheWrite: number; total: number };
}

export interface UserMessage {
  role: "user";
  content: string | Content[];
  timestamp: number;
}

export interface AssistantMessage {
  role: "assistant";
  content: (TextContent | ThinkingContent | ToolCallContent)[];
  api: string;
  provider: string;
  model: string;
  usage: Usage;
  /** `pending` while the message is still streaming. */
  stopReason: "pending" | "stop" | "length" | "toolUse" | "error" | "aborted" | "deferred";
  errorMessage?: string;
  timestamp: number;
}

export interface ToolResultMessage {
  role: "toolResult";
  toolCallId: string;
  toolName: string;
  content: Content[];
  details?: unknown;
  /** What the result changes on the call's card. Only `message_start` and `message_end` get it. */
  card?: ToolCard;
  isError: boolean;
  timestamp: number;
}

/** A message from an extension. The model reads it as the user's. */
export interface CustomMessage {
  role: "custom";
  /** A name of the sender's choice, to find these messages again. */
  customType: string;
  content: string | Content[];
  /** Whether the editor shows it. */
  display: boolean;
  details?: unknown;
  timestamp: number;
}

/** What an extension gives to make a {@link CustomMessage}. */
export type CustomMessageInput = Pick<CustomMessage, "customType" | "content" | "details"> & { display?: boolean };

/** Stands in for the part of the conversation that was compacted. */
export interface CompactionSummaryMessage {
  role: "compactionSummary";
  summary: string;
  tokensBefore: number;
  timestamp: number;
}

/** One message of a conversation. */
export type Message = UserMessage | AssistantMessage | ToolResultMessage | CustomMessage | CompactionSummaryMessage;

/** One step of a streaming answer. `delta` is set on the `…_delta` steps. */
export interface StreamStep {
  type: `${"text" | "thinking" | "toolcall"}_${"start" | "delta" | "end"}`;
  contentIndex: number;
  delta?: string;
}

/** How much a model reasons before it answers. */
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

/** The model that answers. */
export interface ModelInfo {
  readonly provider: string;
  readonly id: string;
  readonly name: string;
  readonly reasoning: boolean;
  readonly input: readonly string[];
  readonly contextWindow: number;
  readonly maxTokens: number;
}

/** The text of a message's or a result's content. Each text part begins a line, and other parts are left out. */
export function textOf(content: string | readonly { readonly type: string; readonly text?: string }[]): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? (part.text ?? []) : [])).join("\n");
}
