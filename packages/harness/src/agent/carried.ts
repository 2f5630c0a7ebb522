import { type CarriedOver, type Message, type PlanItem, textOf } from "@pi-host/core";
import type { ContextItem } from "../log/conversation.ts";
import { type Entry, isEditorContext, toContent } from "../log/entries.ts";
import { shorten } from "./bound-result.ts";
import type { AgentParts } from "./parts.ts";

/** The user's messages get this much together, and so does each note. It is about 8,000 tokens. */
const MAX_BYTES = 32_000;
/** In a small context they get less: about a twelfth of it. */
const BYTES_PER_CONTEXT_TOKEN = 1 / 3;
const MAX_MESSAGE_BYTES = 12_000;
/** Rather than cut the messages shorter than this, older ones are left out. */
const MIN_MESSAGE_BYTES = 400;
const MAX_FILES = 100;
const CUT = "The middle is left out";

/** What the user typed or attached, and apart from it the rules that their editor sent along. */
function wordsOf(message: Message): string[] {
  if (message.role !== "user" && message.role !== "custom") return [];
  const parts = toContent(message.content);
  const own = message.role === "user" ? parts.filter((part) => !isEditorContext(part)) : [];
  return [textOf(own), textOf(parts.filter(isEditorContext))].filter((text) => text.trim() !== "");
}

/**
 * Cuts the longest first, since a rule is short and a pasted log is long. If that is not enough, the oldest go, except
 * the first, which is mostly the task.
 */
export function fitMessages(texts: readonly string[], maxBytes: number): string[] {
  const sizeAt = (text: string, cap: number): number => Math.min(Buffer.byteLength(text), cap);
  const totalAt = (some: readonly string[], cap: number): number =>
    some.reduce((sum, text) => sum + sizeAt(text, cap), 0);
  const kept = [...new Set(texts.toReversed())].reverse();
  let excess = totalAt(kept, MIN_MESSAGE_BYTES) - maxBytes;
  while (excess > 0 && kept.length > 1) excess -= totalAt(kept.splice(1, 1), MIN_MESSAGE_BYTES);
  let cap = MAX_MESSAGE_BYTES;
  while (cap > MIN_MESSAGE_BYTES && totalAt(kept, cap) > maxBytes)
    cap = Math.max(Math.floor(cap * 0.9), MIN_MESSAGE_BYTES);
  return kept.map((text) => shorten(text, cap, CUT));
}

function describeTasks(items: readonly PlanItem[]): string | undefined {
  if (items.every(({ status }) => status === "completed")) return undefined;
  return ["Your task list:", ...items.map(({ status, content }) => `- [${status}] ${content}`)].join("\n");
}

/** What the calls of the session and its children said that they write, less those that failed. */
function describeChangedFiles(branch: readonly Entry[]): string | undefined {
  const writes = new Map<string, readonly string[]>();
  for (const entry of branch) {
    if ("writes" in entry && entry.writes) writes.set(entry.toolCallId, entry.writes);
    const message = entry.type === "message" || entry.type === "child" ? entry.message : undefined;
    if (message?.role === "toolResult" && message.isError) writes.delete(message.toolCallId);
  }
  const paths = [...new Set([...writes.values()].flat().reverse())];
  if (paths.length === 0) return undefined;
  const lines = paths.slice(0, MAX_FILES).map((path) => `- ${path}`);
  if (paths.length > MAX_FILES) lines.push(`- and ${paths.length - MAX_FILES} more`);
  return ["Files that you have changed, latest first. A command may have changed others:", ...lines].join("\n");
}

function textsIn(message: Message): string[] {
  if (message.role === "compactionSummary") return [];
  const parts = message.role === "assistant" ? message.content : toContent(message.content);
  return parts.flatMap((part) => {
    if (part.type === "toolCall") return JSON.stringify(part.arguments);
    return part.type === "text" ? part.text : [];
  });
}

function withheldAmong(stored: readonly ContextItem[], shown: readonly Message[]): string[] {
  const texts = new Set(shown.flatMap(textsIn));
  return stored
    .filter(({ message }) => textsIn(message).some((text) => !texts.has(text)))
    .map(({ entryId }) => entryId);
}

/**
 * What the model keeps, whatever the summary says. `stored` leave its context, and `replaced` is what the `context` hook
 * makes of them.
 */
export function carriedOver(
  { log }: AgentParts,
  { stored, replaced }: { stored: readonly ContextItem[]; replaced: readonly Message[] },
  fromExtensions: readonly string[],
  contextTokens: number,
): CarriedOver {
  const { compaction, plan } = log.conversation;
  const maxBytes = Math.floor(Math.min(MAX_BYTES, contextTokens * BYTES_PER_CONTEXT_TOKEN));
  const userMessages = [...(compaction?.carried?.userMessages ?? []), ...replaced.flatMap(wordsOf)];
  const notes = [describeTasks(plan?.items ?? []), describeChangedFiles(log.branch), ...fromExtensions];
  const withheld = withheldAmong(stored, replaced);
  return {
    ...(withheld.length > 0 && { withheld }),
    userMessages: fitMessages(userMessages, maxBytes),
    notes: notes.flatMap((note) => (note?.trim() ? shorten(note, maxBytes, CUT) : [])),
  };
}
