import { type Message, sumUsage, type ToolCallContent, type Usage, usageOf } from "@pi-host/core";
import { isBrokenOff } from "@pi-host/support/answers";
import type { Briefing } from "./briefing.ts";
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
  /** It has been run again once, or it started a child, whose work must not be done twice. */
  isFinal: boolean;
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

function withCarried({ summary, carried }: EntryOf<"compaction">): string {
  const { userMessages = [], notes = [] } = carried ?? {};
  const quoted = userMessages.map((text) => `<user-message>\n${text}\n</user-message>`);
  if (quoted.length > 0)
    quoted.unshift("What the user wrote in that part, oldest first. Their instructions still hold.");
  return [summary, ...quoted, ...notes].join("\n\n");
}

/** Where the messages of a branch begin to matter: at the first that its last compaction kept. */
function contextStart(branch: readonly Entry[]): number {
  const compacted = branch.findLastIndex(({ type }) => type === "compaction");
  if (compacted === -1) return 0;
  const { firstKeptEntryId } = branch[compacted] as EntryOf<"compaction">;
  const kept = branch.findIndex(({ id }) => id === firstKeptEntryId);
  // A crash may have left the last answer's calls without results, and a compaction may have come since.
  const lastAnswer = branch.findLastIndex((entry) => entry.type === "message" && entry.message.role === "assistant");
  return Math.min(...[compacted, kept, lastAnswer].filter((index) => index !== -1));
}

/** What a log's entries add up to. It is kept current entry by entry, so a turn costs the same in a long session. */
export class Conversation {
  // What belongs to the current branch. `follow` resets it, and `#extend` adds to it.
  /** The messages that the last compaction kept, and those since. */
  items: ContextItem[] = [];
  compaction?: EntryOf<"compaction">;
  briefing?: Briefing;
  plan?: EntryOf<"plan">;
  /** The provider's last count, plus an estimate of what came after. */
  contextTokens = 0;
  readonly openCalls: Map<string, OpenCall> = new Map();
  /** The messages that wait for the model, oldest first. */
  readonly queued: Map<string, EntryOf<"queued_message">> = new Map();
  /** By model: the messages with an image that were in its context when it last refused one. */
  readonly #refusedImages = new Map<string, WeakSet<Message>>();

  // What belongs to the whole session and never goes back. `#count` adds to it.
  usage: Usage = sumUsage();
  title?: string;
  state: SessionState = {};
  thinkingLevel?: string;
  /** `PROVIDER/ID` of the model that was chosen, and of the one that last answered. */
  chosenModel?: string;
  lastModel?: string;
  readonly undelivered: Map<string, EntryOf<"queued_message">> = new Map();
  /** A child's conversation shares them, so that an id is unique in the session. */
  callIds: Set<string> = new Set();

  /** The model's context. */
  get messages(): Message[] {
    const messages = this.items.map((item) => item.message);
    if (!this.compaction) return messages;
    const { tokensBefore, timestamp } = this.compaction;
    const summary = withCarried(this.compaction);
    return [{ role: "compactionSummary", summary, tokensBefore, timestamp: Date.parse(timestamp) }, ...messages];
  }

  /** A refused image would fail every later request too, and the error seldom says which one it was. */
  messagesFor(modelId: string): Message[] {
    const refused = this.#refusedImages.get(modelId);
    return refused ? this.messages.map((each) => (refused.has(each) ? withoutImages(each) : each)) : this.messages;
  }

  /** The conversation of a child. One that inherits gets this context, up to the answer whose calls are running. */
  forChild({ inherits }: { inherits: boolean }): Conversation {
    const child = new Conversation();
    child.callIds = this.callIds;
    if (!inherits) return child;
    const running = this.items.findIndex(
      ({ message }) =>
        message.role === "assistant" &&
        message.content.some((part) => part.type === "toolCall" && this.openCalls.has(part.id)),
    );
    child.items = this.items.slice(0, running === -1 ? undefined : running);
    child.compaction = this.compaction;
    child.contextTokens = this.contextTokens;
    return child;
  }

  apply(entry: Entry): void {
    this.#count(entry);
    this.#extend(entry);
  }

  /** Starts again from all the entries of a log. Call `follow` next. */
  recount(entries: readonly Entry[]): void {
    Object.assign(this, new Conversation());
    for (const entry of entries) this.#count(entry);
  }

  /** Makes `branch` the current one. `whole` reads an entry from the disk, and is called only for the context. */
  follow(branch: readonly Entry[], whole: (entry: Entry) => Entry): void {
    this.items = [];
    this.compaction = undefined;
    this.briefing = undefined;
    this.plan = undefined;
    this.contextTokens = 0;
    this.openCalls.clear();
    this.#refusedImages.clear();
    // What was sent to a run goes with that run. A message for the next prompt is for whichever comes.
    this.queued.clear();
    for (const [id, entry] of this.undelivered) {
      if (entry.deliverAs === "nextTurn" || branch.includes(entry)) this.queued.set(id, entry);
    }

    const start = contextStart(branch);
    const lastCompaction = branch.findLast(({ type }) => type === "compaction");
    const briefed = branch.findLastIndex(({ type }) => type === "briefing" || type === "compaction");
    for (const [index, entry] of branch.entries()) {
      let matters: boolean | undefined;
      if (entry.type === "message" || entry.type === "custom_message") matters = index >= start;
      else if (entry.type === "briefing" || entry.type === "briefing_change") matters = index >= briefed;
      else if (entry.type === "compaction") matters = entry === lastCompaction;
      else this.#extend(entry);
      if (matters) this.#extend(whole(entry));
    }
  }

  /** It runs for every entry at a load, so it must not touch a message's content, which may be on the disk. */
  #count(entry: Entry): void {
    const lines = [this.queued, this.undelivered];
    if ("queuedId" in entry && entry.queuedId) for (const line of lines) line.delete(entry.queuedId);
    const usage = usageOf(entry);
    if (usage) this.usage = sumUsage(this.usage, usage);
    if (entry.type === "message") this.#countMessage(entry);
    else if (entry.type === "child" && entry.message?.role === "toolResult") this.callIds.add(entry.message.toolCallId);
    else if (entry.type === "child" && entry.toolCallId) this.callIds.add(entry.toolCallId);
    else if (entry.type === "queued_message") for (const line of lines) line.set(entry.id, entry);
    else if (entry.type === "model_change") this.chosenModel = `${entry.provider}/${entry.modelId}`;
    else if (entry.type === "thinking_level_change") this.thinkingLevel = entry.thinkingLevel;
    else if (entry.type === "session_info") this.title = entry.name || undefined;
    else if (entry.type === "session_state") this.state = { ...this.state, ...entry };
  }

  #countMessage({ message, standsInFor }: EntryOf<"message">): void {
    if (message.role === "toolResult") this.callIds.add(message.toolCallId);
    if (message.role === "assistant" && !isBrokenOff(message))
      this.lastModel = standsInFor ?? `${message.provider}/${message.model}`;
  }

  #extend(entry: Entry): void {
    const message = messageOf(entry);
    if (message) this.#add(entry.id, message);
    else if (entry.type === "compaction") this.#compact(entry);
    else if (entry.type === "plan") this.plan = entry;
    else if (entry.type === "withdrawal") this.#withdraw(entry);
    else if (entry.type === "briefing") this.briefing = { opening: entry, changes: [] };
    else if (entry.type === "briefing_change")
      this.#rebrief((changes) => [...changes, { ...entry, position: this.#length }]);
    else if (entry.type === "tool_intent" || entry.type === "tool_retry") {
      const open = this.openCalls.get(entry.toolCallId);
      if (open) open[entry.type === "tool_intent" ? "started" : "isFinal"] = true;
    } else if (entry.type === "child" && entry.step === "start") {
      // The id of a call that a tool made starts with that tool's.
      const starter = `${entry.toolCallId}/`;
      for (const [id, open] of this.openCalls) open.isFinal ||= starter.startsWith(`${id}/`);
    }
  }

  #add(entryId: string, message: Message): void {
    if (message.role === "toolResult") this.openCalls.delete(message.toolCallId);
    if (message.role === "assistant") {
      const modelId = `${message.provider}/${message.model}`;
      if (refusesImages(message)) this.#refusedImages.set(modelId, new WeakSet(this.messages.filter(hasImage)));
      // A broken-off answer stays in the log for the user, and out of the model's context.
      if (isBrokenOff(message)) return;
      for (const call of message.content) {
        if (call.type !== "toolCall") continue;
        this.callIds.add(call.id);
        this.openCalls.set(call.id, { call, started: false, isFinal: false });
      }
    }
    this.items.push({ entryId, message });
    // Some servers count the answer alone, or nothing.
    const usage = message.role === "assistant" ? message.usage : undefined;
    const counted = usage && usage.input + usage.cacheRead + usage.cacheWrite > 0 ? usage.totalTokens : 0;
    this.contextTokens = counted || this.contextTokens + estimateTokens(message);
  }

  #compact(entry: EntryOf<"compaction">): void {
    const kept = this.items.findIndex((item) => item.entryId === entry.firstKeptEntryId);
    this.items = kept === -1 ? [] : this.items.slice(kept);
    this.compaction = entry;
    this.briefing = undefined;
    this.#estimateContext();
  }

  #withdraw({ lastKeptEntryId }: EntryOf<"withdrawal">): void {
    // When that entry has been compacted, all that is left came after it.
    this.items = this.items.slice(0, this.items.findIndex((item) => item.entryId === lastKeptEntryId) + 1);
    this.#rebrief((changes) => changes.filter(({ position }) => position <= this.#length));
    this.#estimateContext();
  }

  #rebrief(revise: (changes: Briefing["changes"]) => Briefing["changes"]): void {
    this.briefing &&= { opening: this.briefing.opening, changes: revise(this.briefing.changes) };
  }

  /** Of `messages`. */
  get #length(): number {
    return this.items.length + (this.compaction ? 1 : 0);
  }

  #estimateContext(): void {
    this.contextTokens = this.messages.reduce((sum, message) => sum + estimateTokens(message), 0);
  }
}
