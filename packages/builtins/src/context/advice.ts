import type { ExtensionAPI } from "@pi-host/core";

/** Advice, and the tools that it needs. A conversation gets a line only when it is offered all of them. */
const ADVICE: readonly (readonly [tools: readonly string[], advice: string])[] = [
  [["grep", "find"], "Search before you read: grep for text and find for files. Then read only the parts you need."],
  [["bash", "grep", "find", "read"], "Do not search or read files with bash."],
  [["read"], "Make calls that do not depend on each other in one turn."],
  [["read", "edit"], "Read a file before you edit it. read and edit see the user's unsaved changes; commands do not."],
  [["write", "edit"], "Edit rather than rewrite. Use write only for a new file, or when nearly all of one changes."],
  [["edit"], "Put all changes to one file into one edit call, each oldText as short as it can be and still be unique."],
  [
    ["edit"],
    "Change what the task needs and no more, in the style of the code around it. Keep the user's own changes.",
  ],
  [
    ["bash", "edit"],
    "Verify your work: run the project's tests or checks that cover it. Mend the cause of a failure, never the check. Say what you have not verified.",
  ],
  [
    ["bash"],
    "Commit, push or publish only when the user asks. The same goes for anything that discards work, such as git reset --hard.",
  ],
  [["bash", "edit"], "Start a server, a watcher or a very long run with background set, not with &."],
  [
    ["todo"],
    "Plan work of three steps or more with todo before you start, and keep the list current. Do simpler work at once.",
  ],
  [
    ["task"],
    "Delegate with task when a search is wide or parts of the work are independent, and tell each subagent all it needs. Do small things yourself.",
  ],
];

/** "How to work". It is part of the built-in instructions, and goes when a client replaces those. */
export function activateAdvice(pi: ExtensionAPI): void {
  pi.addPromptSection("builtin-advice", ({ tools, isReplaced }) => {
    const advice = ADVICE.filter(([needed]) => needed.every((name) => tools.includes(name)));
    if (isReplaced || advice.length === 0) return undefined;
    return ["# How to work", ...advice.map(([, line]) => `- ${line}`)].join("\n");
  });
}
