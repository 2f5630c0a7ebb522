import { setImmediate } from "node:timers/promises";
import { type Message, oneLine, type SessionEntry, textOf } from "@pi-host/core";
import type { Limits } from "../limits.ts";
import { partBranch } from "../support/branch.ts";
import { counted } from "../support/text.ts";

const MAX_TERMS = 32;
/** A long text is shown in pieces of this length. */
const PIECE_LENGTH = 600;
const MESSAGES_BETWEEN_PAUSES = 100;

/** A message's text is read again for the few that are shown, so that a long session is never in memory at once. */
interface Hit {
  readonly heading: string;
  readonly message: Message;
  readonly position: number;
  readonly terms: readonly string[];
}

function bodyOf(message: Message): string {
  if (message.role === "compactionSummary") return "";
  if (message.role !== "assistant") return textOf(message.content);
  const calls = message.content.filter((part) => part.type === "toolCall").filter(({ name }) => name !== "recall");
  return [textOf(message.content), ...calls.map((call) => `${call.name} ${JSON.stringify(call.arguments)}`)]
    .join("\n")
    .trim();
}

function termsIn(text: string, terms: readonly string[]): string[] {
  const lower = text.toLowerCase();
  return terms.filter((term) => lower.includes(term));
}

async function findHits(messages: readonly Message[], terms: readonly string[], signal: AbortSignal): Promise<Hit[]> {
  const hits: Hit[] = [];
  const calls = new Map<string, string>();
  for (const [position, message] of messages.entries()) {
    if (position % MESSAGES_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    let heading = message.role === "user" ? "The user wrote" : "An extension wrote";
    let call = "";
    if (message.role === "assistant") {
      heading = "You wrote";
      for (const part of message.content) {
        if (part.type === "toolCall")
          calls.set(part.id, oneLine(`${part.name} ${JSON.stringify(part.arguments)}`, 300));
      }
    } else if (message.role === "toolResult") {
      if (message.toolName === "recall") continue;
      call = calls.get(message.toolCallId) ?? message.toolName;
      heading = `The result of ${call}`;
    }
    const found = termsIn(`${call}\n${bodyOf(message)}`, terms);
    if (found.length > 0) hits.push({ heading, message, position, terms: found });
  }
  return hits;
}

/** Of a long text, the pieces that score best, in their order. Each overlaps the next, so that no match is cut in two. */
function excerpt(text: string, maxLength: number, score: (piece: string) => number): string {
  if (text.length <= maxLength) return text;
  const step = PIECE_LENGTH / 2;
  const best = Array.from({ length: Math.ceil(text.length / step) }, (_, index) => index * step)
    .map((start) => ({ start, score: score(text.slice(start, start + PIECE_LENGTH)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, Math.floor(maxLength / PIECE_LENGTH))
    .sort((a, b) => a.start - b.start);
  let shown = "";
  let end = 0;
  for (const { start } of best) {
    if (start > end) shown += "\n[…]\n";
    shown += text.slice(Math.max(start, end), start + PIECE_LENGTH);
    end = start + PIECE_LENGTH;
  }
  return (end < text.length ? `${shown}\n[…]` : shown).toWellFormed();
}

/** The compacted messages that fit `query` best. A rare word counts for more, and the whole query is the rarest. */
export async function searchCompacted(
  branch: readonly SessionEntry[],
  query: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<string> {
  const { compacted, withheldCount } = partBranch(branch);
  const notes =
    withheldCount > 0 ? [`[Not searched: ${counted(withheldCount, "message")} that an extension had changed.]`] : [];
  const words = query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const terms = [...new Set([query.toLowerCase(), ...words])].slice(0, MAX_TERMS);
  const hits = await findHits(compacted, terms, signal);
  if (hits.length === 0) {
    return [`None of the ${counted(compacted.length, "compacted message")} has any of those words.`, ...notes].join(
      "\n\n",
    );
  }

  const counts = Map.groupBy(
    hits.flatMap((hit) => hit.terms),
    (term) => term,
  );
  const weightOf = (term: string): number => Math.log(1 + compacted.length / (counts.get(term)?.length ?? 1));
  const scoreOf = (found: readonly string[]): number => found.reduce((sum, term) => sum + weightOf(term), 0);
  const shown = hits
    .sort((a, b) => scoreOf(b.terms) - scoreOf(a.terms) || b.position - a.position)
    .slice(0, limits.recalledMessages)
    .map(({ heading, message, position }) => {
      const text = excerpt(bodyOf(message), limits.recalledCharacters, (piece) => scoreOf(termsIn(piece, terms)));
      return `## Message ${position + 1} of ${compacted.length}. ${heading}\n${text}`;
    });
  if (hits.length > shown.length) shown.push(`[${hits.length - shown.length} more match. Add words to find them.]`);
  return [...shown, ...notes].join("\n\n");
}
