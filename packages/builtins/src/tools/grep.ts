import * as z from "zod";
import { withRealSpelling } from "../files/look-alikes.ts";
import { resolvePath } from "../files/paths.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { resultLimit } from "./result-limit.ts";
import { searchCard } from "./search-card.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  pattern: z.string().min(1).describe("A regular expression, matched against each line"),
  path: z.string().optional().describe("A folder or a file. Default: the working folder"),
  glob: z.string().optional().describe("Only files that match, such as *.ts, or src/**/*.ts from `path` on"),
  ignoreCase: z.boolean().optional(),
  literal: z.boolean().optional().describe("Take the pattern as plain text"),
  context: z.number().min(0).optional().describe("Lines to show on each side of a match"),
  output: z.enum(["lines", "files", "count"]).optional().describe("Default: lines"),
  limit: z.number().min(1).optional().describe("The most lines or files to return"),
});

const outputSchema = z.object({
  lines: z.array(z.object({ path: z.string(), line: z.number(), text: z.string(), isMatch: z.boolean() })).optional(),
  files: z.array(z.object({ path: z.string(), count: z.number() })).optional(),
});

export function registerGrep({ pi, limits, searcher }: Workspace): void {
  pi.registerTool({
    name: "grep",
    description:
      "Searches the text of files, and returns `line:text` under each file's name. Skips binary files and what Git ignores.",
    parameters,
    outputSchema,
    annotations: { readOnlyHint: true },
    effects: ({ path = "." }) => ({ reads: [resolvePath(pi, path)], skipsGuarded: true }),
    prepareArguments: (input) => withRealSpelling(pi, withKnownArguments(parameters, input)),
    card: (params) => searchCard(pi, "Search for", params),
    execute(_id, { pattern, path = ".", glob, context = 0, limit, ...options }, signal, _onUpdate, ctx) {
      const text = { pattern, ...options, context: Math.floor(context) };
      return searcher(
        { root: resolvePath(pi, path), glob, text, ...resultLimit(limit, limits.matches, limits, ctx) },
        signal,
      );
    },
  });
}
