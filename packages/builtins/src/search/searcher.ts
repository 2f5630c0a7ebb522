import type { ExtensionAPI, ToolResult } from "@pi-host/core";
import type { Limits } from "../limits.ts";
import { createThreadQueue } from "../support/threads.ts";
import type { SearchQuery } from "./query.ts";
import { Withheld } from "./withheld.ts";

export type Searcher = (query: SearchQuery, signal: AbortSignal) => Promise<ToolResult>;

/** Runs a session's searches, a few at a time. Their code loads with the first. */
export function createSearcher(pi: ExtensionAPI, limits: Limits): Searcher {
  const inTurn = createThreadQueue(pi, limits);
  const withheld = new Withheld(pi);
  return (query, signal) =>
    inTurn(signal, async () => {
      const { search } = await import("./search.ts");
      return search(pi, limits, { ...query, filter: withheld.filterFor(query.root) }, signal);
    });
}
