import { type Compaction, type CompactionReason, errorMessage } from "@pi-host/core";
import { HarnessError } from "../errors.ts";
import { type ContextItem, estimateTokens } from "../log/conversation.ts";
import { SCRIPTED_MODEL_ID } from "../models/scripted.ts";
import { hasCacheExpired } from "./cache/expiry.ts";
import { announceUsage } from "./context-usage.ts";
import { contextFor } from "./model-call.ts";
import { tokensIn } from "./overflow.ts";
import type { AgentParts } from "./parts.ts";

/** In a small context, the reserve and the kept part shrink to this share of it. */
const MAX_SHARE = 1 / 4;
const MAX_KEPT_SHARE = 0.6;

export interface CompactionRequest {
  readonly reason: CompactionReason;
  readonly customInstructions?: string;
  readonly signal: AbortSignal;
}

/**
 * Near the end of the window a request would fail. Well before that it costs more than a summary would: each one reads
 * the whole context, and after a pause at the full price.
 */
export function shouldCompact(parts: AgentParts): boolean {
  const model = parts.model.current;
  if (!model || !parts.options.autoCompact) return false;
  const { reserveTokens, maxTokens, coldTokens } = parts.settings.compaction;
  const tokens = parts.log.conversation.contextTokens;
  const window = model.window.tokens;
  if (tokens > Math.min(maxTokens, window - Math.min(reserveTokens, window * MAX_SHARE))) return true;
  return tokens > coldTokens && model.hasPrices && hasCacheExpired(parts, model);
}

/** Where the kept part may start, latest first, and its size. No result is ever parted from its call. */
export function cutPoints(items: readonly ContextItem[]): { index: number; keptTokens: number }[] {
  const points = [];
  const awaitingCall = new Set<string>();
  // A result that came after its call was compacted has nothing to be parted from.
  const parts = items.flatMap(({ message }) => (message.role === "assistant" ? message.content : []));
  const calls = new Set(parts.filter((part) => part.type === "toolCall").map(({ id }) => id));
  let keptTokens = 0;
  for (const [index, { message }] of [...items.entries()].slice(1).reverse()) {
    keptTokens += estimateTokens(message);
    if (message.role === "toolResult" && calls.has(message.toolCallId)) awaitingCall.add(message.toolCallId);
    if (message.role === "assistant") {
      for (const part of message.content) if (part.type === "toolCall") awaitingCall.delete(part.id);
    }
    if (awaitingCall.size === 0) points.push({ index, keptTokens });
  }
  return points;
}

/** Resolves to nothing when there is too little to compact, or a handler cancels. */
export async function compact(parts: AgentParts, request: CompactionRequest): Promise<Compaction | undefined> {
  const { reason, customInstructions, signal } = request;
  const { host, log, output, settings } = parts;
  const { conversation } = log;
  const model = await parts.model.require();
  const items = [...conversation.items];
  const total = tokensIn(items.map(({ message }) => message));
  const room = Math.min(model.window.tokens, settings.compaction.maxTokens);
  const keep = Math.min(settings.compaction.keepRecentTokens, room * MAX_SHARE, total / 2);
  const points = cutPoints(items);
  const point = points.findLast(({ keptTokens }) => keptTokens <= keep) ?? points[0];
  // What would fill the context by itself is summarised too, unless it is a prompt that has yet to be answered.
  const keepsNothing =
    (point?.keptTokens ?? total) > model.window.tokens * MAX_KEPT_SHARE &&
    (reason === "manual" || items.at(-1)?.message.role === "toolResult");
  const cut = keepsNothing ? items.length : (point?.index ?? 0);
  if (cut === 0) return undefined;
  const firstKeptEntryId = items[cut]?.entryId ?? "";

  const messages = items.slice(0, cut).map(({ message }) => message);
  const previousSummary = conversation.compaction?.summary;
  const tokensBefore = conversation.contextTokens;
  const preparation = { firstKeptEntryId, messagesToSummarize: messages, previousSummary, tokensBefore };
  const verdict = await host.transform("session_before_compact", { reason, customInstructions, preparation }, signal);
  if (verdict.cancel) return undefined;

  const update = { type: "compaction", compactionId: crypto.randomUUID(), reason } as const;
  const announceCancel = (): void => output.update({ ...update, status: "cancelled" });
  output.update({ ...update, status: "started" });
  // At the moment of the cancel, because nothing may follow the prompt's answer.
  signal.addEventListener("abort", announceCancel);
  try {
    const given = verdict.compaction;
    if (!given && model.id === SCRIPTED_MODEL_ID) {
      throw new HarnessError("invalid_request", `${model.id} is not a language model and cannot write a summary`);
    }
    const [{ summarise }, { carriedOver }] = await Promise.all([import("./summary.ts"), import("./carried.ts")]);
    const givenCut = points.find(({ index }) => items[index]?.entryId === given?.firstKeptEntryId)?.index;
    const finalCut = givenCut ?? cut;
    const stored = items.slice(0, finalCut);
    // Through `context`, because a redactor there must also cover what is summarised, carried over and recalled.
    const replaced = await contextFor(
      parts,
      stored.map(({ message }) => message),
      signal,
    );
    const written = given ?? (await summarise(parts, model, { ...request, messages: replaced, cut }));
    signal.throwIfAborted();
    const entry = log.append({
      type: "compaction",
      tokensBefore,
      ...written,
      firstKeptEntryId: items[finalCut]?.entryId ?? "",
      carried: carriedOver(parts, { stored, replaced }, verdict.carryOver ?? [], model.window.tokens),
      ...(given && { fromHook: true }),
    });
    signal.removeEventListener("abort", announceCancel);
    output.update({ ...update, status: "completed", summary: entry.summary });
    announceUsage(parts);
    await host.observe(
      "session_compact",
      { reason, compactionEntry: entry, fromExtension: given !== undefined },
      signal,
    );
    return entry;
  } catch (error) {
    const { aborted } = signal;
    if (!aborted) output.update({ ...update, status: "failed", error: errorMessage(error) });
    await host.observe("session_compact_failed", { reason, aborted, errorMessage: errorMessage(error) }, signal);
    throw error;
  } finally {
    signal.removeEventListener("abort", announceCancel);
  }
}
