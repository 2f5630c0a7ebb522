import type { Message, ToolCard } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import type { ChildEnding, SessionUpdate } from "../contract.ts";
import { type ChildStart, type Entry, type EntryOf, messageOf, toContent } from "./entries.ts";
import type { SessionLog } from "./session-log.ts";

/** What the editor shows of a message from the user or an extension. */
export function updateForMessage(message: Message): SessionUpdate | undefined {
  if (message.role === "user") return { type: "user_message", content: toContent(message.content) };
  if (message.role === "custom" && message.display) return { type: "reply", text: textOf(message.content) };
  return undefined;
}

/** The cards of one conversation's calls that have no result so far. */
type OpenCards = Map<string, ToolCard>;

function* replayEntry(entry: Entry, cards: OpenCards): Generator<SessionUpdate> {
  const message = messageOf(entry);
  if (entry.type === "tool_intent" && cards.has(entry.toolCallId)) cards.set(entry.toolCallId, entry.card);
  if (entry.type === "compaction") {
    const compaction = { type: "compaction", compactionId: entry.id, reason: "manual" } as const;
    yield { ...compaction, status: "completed", summary: entry.summary };
  }
  if (message?.role === "assistant") {
    for (const part of message.content) {
      if (part.type === "toolCall") {
        cards.set(part.id, { title: part.name });
        yield { type: "tool_call", toolCallId: part.id, toolName: part.name, input: part.arguments };
      } else {
        const delta = part.type === "text" ? part.text : part.thinking;
        if (delta) yield { type: part.type === "text" ? "text" : "thought", messageId: entry.id, delta };
      }
    }
  } else if (message?.role === "toolResult") {
    const { toolCallId, content, details, isError } = message;
    const card = cards.get(toolCallId);
    const final = entry.type === "message" ? entry.card : undefined;
    cards.delete(toolCallId);
    if (card)
      yield { type: "tool_ended", toolCallId, result: { content, details }, isError, card: { ...card, ...final } };
  } else if (message) {
    const update = updateForMessage(message);
    if (update) yield update;
  }
}

function* interrupt(cards: OpenCards): Generator<SessionUpdate> {
  for (const [toolCallId, card] of cards) {
    yield { type: "tool_ended", toolCallId, result: { content: toContent("Interrupted.") }, isError: true, card };
  }
}

function* replayChildEntry(entry: EntryOf<"child">, children: Map<string, OpenCards>): Generator<SessionUpdate> {
  const { childId, step } = entry;
  const cards = children.get(childId);
  if (step === "start") {
    const { parentChildId: parentId, toolCallId, label = "", depth = 1 } = entry as ChildStart;
    children.set(childId, new Map());
    yield { type: "child_started", child: { id: childId, parentId, toolCallId, label, depth } };
  } else if (cards && step === "end") {
    const { stopReason, error } = entry as typeof entry & ChildEnding;
    yield* endChild(childId, { stopReason, error }, children);
  } else if (cards) {
    for (const update of replayEntry({ ...entry, type: step } as Entry, cards))
      yield { type: "child_update", childId, update };
  }
}

function* endChild(childId: string, ending: ChildEnding, children: Map<string, OpenCards>): Generator<SessionUpdate> {
  for (const update of interrupt(children.get(childId) ?? new Map())) yield { type: "child_update", childId, update };
  children.delete(childId);
  yield { type: "child_ended", childId, ...ending };
}

/** The current branch, compacted parts included, as the updates that would show it. */
export function* replay({ branch, conversation }: SessionLog): Generator<SessionUpdate> {
  const cards: OpenCards = new Map();
  const children = new Map<string, OpenCards>();
  for (const entry of branch)
    yield* entry.type === "child" ? replayChildEntry(entry, children) : replayEntry(entry, cards);

  for (const childId of [...children.keys()].reverse())
    yield* endChild(childId, { stopReason: "interrupted" }, children);
  yield* interrupt(cards);
  if (conversation.plan) yield { type: "plan", items: conversation.plan.items };
  for (const { message, fromUser } of conversation.queued.values()) {
    if (fromUser) yield { type: "user_message", content: toContent(message.content) };
  }
}
