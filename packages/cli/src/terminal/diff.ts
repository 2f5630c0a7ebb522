import { relative, sep } from "node:path";
import type { ToolCard } from "@pi-host/core";
import { structuredPatch } from "diff";

/** Comparing two texts that have nothing in common takes quadratic time. Past this, the new one is shown whole. */
const MAX_CHANGED_LINES = 2_000;

/** A card's changes as a unified diff. */
export function describeDiffs(diffs: NonNullable<ToolCard["diffs"]>): string {
  const lines = diffs.flatMap(({ path: whole, oldText, newText }) => {
    const path = whole.startsWith(process.cwd() + sep) ? relative(process.cwd(), whole) : whole;
    const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
    const hunks = structuredPatch(path, path, oldText ?? "", newText, undefined, undefined, options)?.hunks;
    const heading = oldText === undefined ? `${path} (new)` : hunks ? path : `${path} (replaced)`;
    const body = hunks?.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
    return [heading, ...(body ?? newText.split("\n").map((line) => `+${line}`))];
  });
  return lines.join("\n");
}
