import * as z from "zod";
import { withRealSpelling } from "../files/look-alikes.ts";
import { resolvePath } from "../files/paths.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { resultLimit } from "./result-limit.ts";
import { searchCard } from "./search-card.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  pattern: z.string().min(1).describe("A glob: *.ts for names at any depth, or src/**/*.ts from `path` on"),
  path: z.string().optional().describe("The folder to search. Default: the working folder"),
  limit: z.number().min(1).optional().describe("The most paths to return"),
});

const outputSchema = z.object({ paths: z.array(z.string()) });

export function registerFind({ pi, limits, searcher }: Workspace): void {
  pi.registerTool({
    name: "find",
    description: "Finds files and folders by name. Skips what Git ignores.",
    parameters,
    outputSchema,
    annotations: { readOnlyHint: true },
    effects: ({ path = "." }) => ({ reads: [resolvePath(pi, path)], skipsGuarded: true }),
    prepareArguments: (input) => withRealSpelling(pi, withKnownArguments(parameters, input)),
    card: (params) => searchCard(pi, "Find", params),
    execute: (_id, { pattern, path = ".", limit }, signal, _onUpdate, ctx) =>
      searcher(
        { root: resolvePath(pi, path), glob: pattern, ...resultLimit(limit, limits.foundPaths, limits, ctx) },
        signal,
      ),
  });
}
