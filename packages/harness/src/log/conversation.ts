import type { Message, ToolCallContent } from "@pi-host/core";
import { type Entry, type EntryOf, messageOf, type SessionState } from "./entries.ts";
import { hasImage, refusesImages, withoutImages } from "./refused-images.ts";

const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1_500;

/** A message in the model's context, and the entry that holds it. */
export interface ContextItem {
  readonly entryId: string;
  readonly message: Message;
}

/** A call from the model that has no result in the log. */
export interface OpenCall {
  readonly call: ToolCallContent;
  started: boolean;
  retried: boolean;
}

export function estimateTokens(message: Message): number {
  const content = message.role === "compactionSummary" ? message.summary : message.content;
  if (typeof content === "string") return Math.ceil(content.length / CHARACTERS_PER_TOKEN);
  let characters = 0;
  for (const part of content) {
    if (part.type === "text") characters += part.text.length;
    else if (part.type === "thinking") characters += part.thinking.length;
    else if (part.type === "image") characters += TOKENS_PER_IMAGE * CHARACTERS_PER_TOKEN;
    else characters += JSON.stringify(part).length;
  }
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** What a log's entries add up to. It is kept current entry by entry, so a turn costs the same in a long session. */
export class Conversation {
  /** The messages that the last compaction kept, and those since. */
  items: ContextItem[] = [];
  compaction?: EntryOf<"compaction">;
  /** The provider's last count, plus an estimate of what came after. */
  contextTokens = 0;
  cost = 0;
  title?: string;
  state: SessionState = {};
  thinkingLevel?: string;
  /** `PROVIDER/ID` of the model that was chosen, and of the one that last answered. */
  chosenModel?: string;
  lastModel?: string;
  readonly queued: Map<string, EntryOf<"queued_message">> = new Map();
  readonly openCalls: Map<string, OpenCall> = new Map();
  readonly callIds: Set<string> = new Set();
  /** By model: the messages with an image that were in its context when it last refused one. */
  readonly #refusedImages = new Map<string, ReadonlySet<Message>>();

  /** The model's context. */
  get messages(): Message[] {
    const messages = this.items.map((item) => item.message);
    if (!this.compaction) return messages;
    const { summary, tokensBefore, timestamp } = this.compaction;
    return [{ role: "compactionSummary", summary, tokensBefore, timestamp: Date.parse(timestamp) }, ...messages];
  }

  /** A refused image would fail every later request too, and the error seldom says which one it was. */
  messagesFor(modelId: string): Message[] {
    const refused = this.#refusedImages.get(modelId);
    return refused ? this.messages.map((each) => (refused.has(each) ? withoutImages(each) : each)) : this.messages;
  }

  apply(entry: Entry): void {
    if ("queuedId" in entry && entry.queuedId) this.queued.delete(entry.queuedId);
    const message = messageOf(entry);
    if (message) this.#add(entry.id, message);
    else if (entry.type === "queued_message") this.queued.set(entry.id, entry);
    else if (entry.type === "compaction") this.#compact(entry);
    else if (entry.type === "model_change") this.chosenModel = `${entry.provider}/${entry.modelId}`;
    else if (entry.type === "thinking_level_change") this.thinkingLevel = entry.thinkingLevel;
    else if (entry.type === "session_info") this.title = entry.name;
    else if (entry.type === "session_state") this.state = { ...this.state, ...entry };
    else if (entry.type === "tool_intent" || entry.type === "tool_retry") {
      const open = this.openCalls.get(entry.toolCallId);
      if (open) open[entry.type === "tool_intent" ? "started" : "retried"] = true;
    }
  }

  #add(entryId: string, message: Message): void {
    if (message.role === "toolResult") this.openCalls.delete(message.toolCallId);
    if (message.role === "assistant") {
      const modelId = `${message.provider}/${message.model}`;
      this.cost += message.usage.cost.total;
      if (refusesImages(message)) this.#refusedImages.set(modelId, new Set(this.messages.filter(hasImage)));
      // A broken-off answer stays in the log for the user, and out of the model's context.
      if (message.stopReason === "error" || message.stopReason === "aborted") return;
      this.lastModel = modelId;
      for (const call of message.content) {
        if (call.type !== "toolCall") continue;
        this.callIds.add(call.id);
        this.openCalls.set(call.id, { call, started: false, retried: false });
      }
    }
    this.items.push({ entryId, message });
    const counted = message.role === "assistant" ? message.usage.totalTokens : 0;
    this.contextTokens = counted || this.contextTokens + estimateTokens(message);
  }

  #compact(entry: EntryOf<"compaction">): void {
    const kept = this.items.findIndex((item) => item.entryId === entry.firstKeptEntryId);
    this.items = kept === -1 ? [] : this.items.slice(kept);
    this.compaction = entry;
    this.cost += entry.usage?.cost.total ?? 0;
    this.contextTokens = this.messages.reduce((sum, message) => sum + estimateTokens(message), 0);
  }
}
