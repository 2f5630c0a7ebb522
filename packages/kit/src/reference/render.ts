import type { Entry, PermissionEntry } from "./api-index.ts";

export const HOOK_RULES = `Handle a hook with \`pi.on(name, (event, ctx) => result, options?)\`. A handler may be async, gets its own copy of the
event with the hook's name in \`event.type\`, and changes nothing by returning nothing. It fails when it throws, passes
its deadline or returns the wrong shape; the user is then told once, with the extension's name. Its clock stops while it
waits for the user. One that misses three deadlines in a row is skipped until a reload, unless its failure blocks.

| Option | Effect |
|---|---|
| \`tool\` | On a \`tool_…\` hook: a name, a glob with \`*\`, or a list. The handler runs only for those tools, and \`ToolInputs\` types its \`input\` or \`args\`. |
| \`timeoutMs\` | Replaces the deadline. |
| \`order: "last"\` | Runs after the other handlers. A last gate sees the final, frozen arguments. |
| \`onError: "block"\` | For a transform that must not fail open: when it fails, so does the step that it guards. |
| \`onError: "skip"\` | For \`tool_result\`: when the handler fails, the result passes and is not withheld. |`;

export const code = (text: string): string => `\`\`\`ts\n${text}\n\`\`\``;

const quoted = (name: string): string => `\`${name}\``;

export function firstSentence(text: string): string {
  return text.split(/(?<=\.)\s/)[0] ?? "";
}

export function table(head: readonly string[], rows: readonly (readonly (string | number | undefined)[])[]): string {
  const lines = [head, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return lines.toSpliced(1, 0, `${"|---".repeat(head.length)}|`).join("\n");
}

/** An entry as one item of a list. */
export function renderLine({ name, kind, parameters, text, facts }: Entry): string {
  const list = parameters?.map((parameter) => `${parameter.name}${parameter.optional ? "?" : ""}`).join(", ");
  const label = kind === "hook" ? ` (${facts.Kind} hook)` : kind === "type" ? " (type)" : "";
  // A hook's first sentence says only when it runs, and the next what it is for.
  const summary = kind === "hook" ? text : firstSentence(text);
  return `- ${quoted(parameters ? `${name}(${list})` : name)}${label}${summary && `: ${summary}`}`;
}

/** An entry in full. Every entry of a kind has the same form. */
export function renderEntry({ name, text, facts, parameters = [], signature, example }: Entry): string {
  const lines = [
    ...parameters.map(
      (each) => `- Parameter ${quoted(each.name)}${each.optional ? ", optional" : ""}: ${quoted(each.type)}`,
    ),
    ...Object.entries(facts).map(([label, fact]) => `- ${label}: ${fact}`),
  ];
  const parts = [`## ${name}`, text, lines.join("\n"), code(signature), example && `Example:\n\n${code(example)}`];
  return parts.filter(Boolean).join("\n\n");
}

export function renderHookTable(hooks: readonly Entry[], link: (name: string) => string = quoted): string {
  return table(
    ["Hook", "Kind", "Permission", "When"],
    hooks.map(({ name, facts, text }) => [link(name), facts.Kind, facts.Permission, text]),
  );
}

export function renderPermissionTable(permissions: readonly PermissionEntry[]): string {
  const labels: Record<string, string> = { none: "(none needed)", never: "(not available)" };
  return table(
    ["Permission", "The extension may", "Members and hooks"],
    permissions.map(({ name, description, unlocks }) => [
      labels[name] ?? quoted(name),
      description,
      unlocks.map(quoted).join(", "),
    ]),
  );
}
