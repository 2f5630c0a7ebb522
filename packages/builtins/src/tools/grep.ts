import * as z from "zod";
import { withRealSpelling } from "../files/look-alikes.ts";
import { resolvePath } from "../files/paths.ts";
import { searchCard } from "./search-card.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  pattern: z.string().min(1).describe("A regular expression, matched against each line"),
  path: z.string().optional().describe("A folder or a file. Default: the working folder"),
  glob: z.string().optional().describe("Only files that match, such as *.ts, or src/**/*.ts from `path` on"),
  ignoreCase: z.boolean().optional(),
  literal: z.boolean().optional().describe("Take the pattern as plain text"),
  context: z.number().min(0).optional().describe("Lines to show on each side of a match"),
  limit: z.number().min(1).optional().describe("The most matches to return"),
});

export function registerGrep({ pi, limits, searcher }: Workspace): void {
  pi.registerTool({
    name: "grep",
    description: "Searches the text of files, and returns `path:line: text`. Skips binary files and what Git ignores.",
    parameters,
    annotations: { readOnlyHint: true },
    effects: ({ path = "." }) => ({ reads: [resolvePath(pi, path)] }),
    prepareArguments: (input) => withRealSpelling(pi, input),
    card: (params) => searchCard(pi, "Search for", params),
    execute(_id, { pattern, path = ".", glob, context = 0, limit = limits.matches, ...options }, signal) {
      const text = { pattern, ...options, context: Math.floor(context) };
      return searcher({ root: resolvePath(pi, path), glob, text, limit: Math.floor(limit) }, signal);
    },
  });
}
