import type { ExtensionAPI, ExtensionContext } from "@pi-host/core";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { textResult } from "../support/text.ts";

function registerRecall(pi: ExtensionAPI, limits: Limits): void {
  pi.registerTool({
    name: "recall",
    mainOnly: true,
    description:
      "Searches the messages and tool results that the summary has replaced. Use it for a detail that the summary " +
      "lacks. A file may have changed since.",
    parameters: z.object({ query: z.string().trim().min(1).describe("Words that the text had") }),
    effects: () => ({}),
    annotations: { readOnlyHint: true },
    card: ({ query }) => ({ kind: "search", title: `Recall ${query}` }),
    async execute(_id, { query }, signal, _onUpdate, ctx) {
      const { searchCompacted } = await import("./search.ts");
      return textResult(await searchCompacted(ctx.sessionManager.getBranch(), query, limits, signal));
    },
  });
}

/** The `recall` tool. It comes with the first compaction, which has voided the provider's cache anyway. */
export function activateRecall(pi: ExtensionAPI, limits: Limits): void {
  let isRegistered = false;
  function offerIfCompacted(_event: unknown, { sessionManager }: ExtensionContext): void {
    if (isRegistered || !sessionManager.getEntries().some(({ type }) => type === "compaction")) return;
    isRegistered = true;
    registerRecall(pi, limits);
  }
  pi.on("session_start", offerIfCompacted);
  pi.on("session_compact", offerIfCompacted);
}
