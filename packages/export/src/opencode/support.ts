import type { Support } from "../features/features.ts";

export const OPENCODE: Support = {
  title: "opencode",
  features: {
    tools: "Only those that `activate` registers. opencode runs them without a question.",
    commands: "The model repeats the reply, which costs a request.",
    sections: true,
    input: "It gets no images, and `handled` shows as an error.",
    gates:
      "A patch counts as a `write` or an `edit` for each file, and cannot be changed. MCP tools keep opencode's names.",
    votes: "`ask` refuses the call, since a plugin cannot ask. `allow` does nothing.",
    results:
      "The user sees a command's output while it runs, and an error as it was. A long output is saved to a file as it was. What the user adds with `@` or `!` is no result.",
    settled: "A call that opencode itself refuses has started, and fails.",
    session: "A session starts with its first prompt.",
    runs: true,
    notices: "As a toast in its terminal, and in its log.",
    entries: "The log holds only the extension's own entries.",
    world: true,
    complete: "Text only, after opencode's own system prompt, and with no `maxTokens`.",
    children: "Text only, with no `maxTurns`, `maxCost`, `cwd` or inherited context.",
    nested: "Only the extension's own tools.",
  },
  howToUse: ({ path }) => [`Install it: add ${JSON.stringify(path)} to "plugin" in ~/.config/opencode/opencode.json`],
};
