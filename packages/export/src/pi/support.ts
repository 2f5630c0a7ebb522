import type { Support } from "../features/features.ts";

/** The hooks whose events Pi has in our shape. */
export const PASSED_ON = ["agent_start", "agent_end", "agent_settled", "turn_start", "turn_end"] as const;

export const PI: Support = {
  title: "Pi",
  features: {
    tools: true,
    commands: true,
    sections: true,
    input: true,
    gates: true,
    votes: "`ask` opens a dialog. Pi asks about nothing else, so `allow` does nothing.",
    reviews: "Only for a vote to ask.",
    results:
      "The user sees a command's output while it runs, and a long output is saved to a file as it was. What the user adds with `@` or `!` is no result.",
    settled: true,
    session: true,
    runs: true,
    turns: true,
    notices: true,
    dialogs: true,
    entries: true,
    world: true,
    complete: true,
    nested: "Only the extension's own tools.",
    messages: true,
    models: true,
  },
  howToUse: ({ folder }) => [`Try it:     pi -e ${folder}`, `Install it: pi install ${folder}`],
};
