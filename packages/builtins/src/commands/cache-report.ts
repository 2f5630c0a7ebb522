import type { AssistantMessage, SessionEntry, Usage } from "@pi-host/core";
import { isBrokenOff } from "@pi-host/support/answers";
import { plainText } from "../support/markup.ts";
import { counted, grouped } from "../support/text.ts";

/** Providers keep no shorter prefix, and most drop one that has not been used for this long. */
const SMALLEST_CACHED_TOKENS = 4_096;
const CACHE_LIFE_MINUTES = 5;

/** Entries after which a request may have to start anew. */
const SUSPECTS: Readonly<Record<string, string>> = {
  branch: "a rewind",
  thinking_level_change: "a change of the thinking level",
};

const promptTokens = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite || 0;

/** Why the provider read less than half of the last request from its cache, if it did. */
function reportedMiss(previous: AssistantMessage, answer: AssistantMessage, suspect?: string): string | undefined {
  const expected = Math.min(promptTokens(previous.usage), promptTokens(answer.usage));
  if (expected < SMALLEST_CACHED_TOKENS || answer.usage.cacheRead >= expected / 2) return undefined;
  const minutes = Math.floor((answer.timestamp - previous.timestamp) / 60_000);
  if (suspect || minutes < CACHE_LIFE_MINUTES) return suspect ?? "the provider, which had dropped the prefix";
  return `a pause of ${counted(minutes, "minute")}, in which the provider's cache expired`;
}

/** The lines of `/session` about the provider's cache. */
export function describeCache(entries: readonly SessionEntry[]): Record<string, string | undefined> {
  let [requests, read, sent] = [0, 0, 0];
  let previous: AssistantMessage | undefined;
  /** What has happened since `previous`. */
  let since: { certain?: string; suspect?: string } = {};
  let lastMiss: string | undefined;

  for (const entry of entries) {
    if (entry.type === "compaction") since.certain = "a compaction";
    since.suspect = SUSPECTS[entry.type] ?? since.suspect;
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const answer = entry.message;
    since.certain ??= entry.cacheMiss && plainText(entry.cacheMiss);
    if (isBrokenOff(answer)) continue;

    requests++;
    read += answer.usage.cacheRead || 0;
    sent += promptTokens(answer.usage);
    const isCached = read > 0 || answer.usage.cacheWrite > 0;
    const hasSwitched = previous?.provider !== answer.provider || previous?.model !== answer.model;
    const known = hasSwitched ? "a change of model" : since.certain;
    const cause = previous && (known ?? (isCached && reportedMiss(previous, answer, since.suspect)));
    if (cause) lastMiss = `request ${grouped(requests)}, because of ${cause}`;
    previous = answer;
    since = {};
  }
  if (sent === 0) return {};
  return {
    "Cache hit rate": `${Math.floor((100 * read) / sent)}% of the input tokens of ${counted(requests, "request")}`,
    "Last cache miss": lastMiss ?? (read > 0 ? "none" : "none known; the provider has reported no hit"),
  };
}
