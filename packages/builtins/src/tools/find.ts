import * as z from "zod";
import { withRealSpelling } from "../files/look-alikes.ts";
import { resolvePath } from "../files/paths.ts";
import { searchCard } from "./search-card.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  pattern: z.string().min(1).describe("A glob: *.ts for names at any depth, or src/**/*.ts from `path` on"),
  path: z.string().optional().describe("The folder to search. Default: the working folder"),
  limit: z.number().min(1).optional().describe("The most paths to return"),
});

export function registerFind({ pi, limits, searcher }: Workspace): void {
  pi.registerTool({
    name: "find",
    description: "Finds files and folders by name. Skips what Git ignores.",
    parameters,
    annotations: { readOnlyHint: true },
    effects: ({ path = "." }) => ({ reads: [resolvePath(pi, path)] }),
    prepareArguments: (input) => withRealSpelling(pi, input),
    card: (params) => searchCard(pi, "Find", params),
    execute: (_id, { pattern, path = ".", limit = limits.foundPaths }, signal) =>
      searcher({ root: resolvePath(pi, path), glob: pattern, limit: Math.floor(limit) }, signal),
  });
}
