import type { Support } from "../features/features.ts";

export const CLAUDE: Support = {
  title: "Claude Code",
  features: {
    tools: "The model calls them `mcp__PLUGIN__NAME`.",
    commands: true,
    sections: true,
    input: "It gets no images.",
    gates: true,
    votes: "`mode` is always `ask`.",
    reviews: true,
    results:
      "The user may see a command's output while it runs, and a long output is saved to a file as it was. `details` is Claude Code's record of the call. The files that Claude Code would attach, for an `@` or after a compaction, are left out, so the model reads them with a call. What the user adds with `!` is no result.",
    settled: true,
    session: true,
    runs: true,
    notices: true,
    dialogs: "Only in a terminal.",
    entries: "The log holds only the extension's own entries.",
    world: true,
    complete: "Text only, and Anthropic's models.",
    children: "Text only, with no `maxTurns`, `maxCost` or inherited context.",
    nested: "Only the extension's own tools.",
  },
  howToUse: ({ name, folder }) => [
    `Try it:     claude --plugin-dir ${folder}`,
    `Install it: claude plugin marketplace add ${folder} && claude plugin install ${name}@${name}`,
  ],
};
