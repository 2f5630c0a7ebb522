import { oneLine } from "@pi-host/core";
import type { Assessment } from "./assess.ts";
import { shownPath } from "./file-names.ts";
import { fileRule } from "./offers.ts";

const MAX_LISTED = 20;
const MAX_ITEM_LENGTH = 120;

function listed(items: readonly string[]): string {
  const unique = [...new Set(items)];
  const shown = unique.slice(0, MAX_LISTED).map((item) => `\`${oneLine(item, MAX_ITEM_LENGTH)}\``);
  return [...shown, ...(unique.length > MAX_LISTED ? ["…"] : [])].join(", ");
}

/** What the model is told where nobody can be asked. With less, it gives up on the whole tool. */
export function unattendedRefusal({ by, reason, subject, findings, policy }: Assessment): string {
  const { places, rules } = policy;
  const opening = "it needs the user's permission, and nobody can be asked.";
  if (by === "protection") {
    const lifting = findings.protectedUses.map((use) => fileRule(use, places));
    if (findings.heldFile) lifting.push(subject.tool.name);
    return `${opening} ${reason} Only the user can allow it, with the rule ${listed(lifting)}.`;
  }
  if (by !== "mode") return `${opening} ${reason}`;
  if (subject.lines.some(({ isForeign }) => isForeign))
    return `${opening} The shell is not bash, so no rule allows a command.`;

  const { commands, files, urls } = findings.uncovered;
  const parts = [
    ...commands.map(({ variables, words }) => [...variables, ...words].map(({ value }) => value).join(" ")),
    ...files.map(({ access, file }) => `${access} ${shownPath(file.written, places)}`),
    ...urls,
  ];
  const allowed = rules.filter(({ decision }) => decision === "allow").map(({ text }) => text);
  const sentences = [opening];
  if (parts.length > 0) sentences.push(`No rule allows ${listed(parts)}.`);
  if (allowed.length > 0) sentences.push(`The rules allow ${listed(allowed)}, and a call with only those runs.`);
  return sentences.join(" ");
}
