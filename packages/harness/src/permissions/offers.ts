import { sep } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { folderHolding, foldersOf, namesBelow, type Places } from "./file-names.ts";
import { type Findings, findingsOf, type Policy } from "./findings.ts";
import { commandRule } from "./rules/command-offers.ts";
import { hostOf } from "./rules/domain-pattern.ts";
import { escapePath } from "./rules/path-pattern.ts";
import { parseRule } from "./rules/rule.ts";
import type { FileUse } from "./shell/line-files.ts";
import type { Subject } from "./subject.ts";

/** More rules, or longer ones, cannot be read on a button, and would hardly match again. */
const MAX_RULES = 8;
const MAX_RULE_LENGTH = 400;

function pathInRule(path: string, { cwd, userHome }: Places): string {
  for (const [start, folder] of Object.entries({ ".": cwd, "~": userHome })) {
    const names = namesBelow(canonicalPath(folder), path);
    if (names) return escapePath([start, ...names]);
  }
  return `//${escapePath(path.split(sep).filter(Boolean))}`;
}

export function fileRule({ access, file }: FileUse, places: Places): string {
  return `${access === "read" ? "Read" : "Edit"}(${pathInRule(file.real, places)})`;
}

/** Whoever says "always" to one edit in a project means its other files too. Anywhere else it is that one file. */
function folderRule(use: FileUse, places: Places): string {
  const folder = folderHolding(use.file, foldersOf(places));
  return fileRule({ ...use, file: folder ?? use.file }, places).replace(/\)$/, folder ? "/**)" : ")");
}

function candidates(toolName: string, subject: Subject, findings: Findings, { places }: Policy): string[] {
  const { uncovered, protectedUses, heldFile, allow } = findings;
  const isProtected = (use: FileUse): boolean => protectedUses.some(({ file }) => file.real === use.file.real);
  const isOwnEdit = (use: FileUse): boolean => use.access === "edit" && subject.ownFiles.includes(use);
  return [
    // The rule of a built-in's name would cover much more than its replacement.
    ...(subject.isKnown || subject.tool.family || (allow.length > 0 && !heldFile) ? [] : [toolName]),
    ...uncovered.commands.map(commandRule),
    ...uncovered.files.map((use) => (isOwnEdit(use) && !isProtected(use) ? folderRule : fileRule)(use, places)),
    ...uncovered.urls.map((url) => `WebFetch(domain:${hostOf(url)?.replaceAll("*", " ") ?? ""})`),
    ...protectedUses.map((use) => fileRule(use, places)),
  ];
}

/** The narrow rules that "always" would keep for a call. None when no such rules would let it run again unasked. */
export function offeredRules(toolName: string, subject: Subject, findings: Findings, policy: Policy): string[] {
  // Whoever says "always" to a search has not named the file that it came upon.
  if (findings.protectedUses.some(({ isReached }) => isReached)) return [];
  const texts = [...new Set(candidates(toolName, subject, findings, policy))];
  if (texts.length > MAX_RULES || texts.some((text) => text.length > MAX_RULE_LENGTH || /\p{C}/u.test(text))) return [];
  try {
    const added = texts.map((text) => ({ ...parseRule(text), decision: "allow", source: "", isUsers: true }) as const);
    const after = findingsOf(subject, { ...policy, rules: [...policy.rules, ...added] });
    return after.allow.length > 0 && after.protectedUses.length === 0 && !after.heldFile ? texts : [];
  } catch {
    // The call has something that no rule can spell.
    return [];
  }
}
