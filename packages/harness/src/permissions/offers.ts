import { sep } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { folderHolding, foldersOf, namesBelow, type Places } from "./file-names.ts";
import { type Findings, findingsOf, type Policy } from "./findings.ts";
import { quoteWord } from "./rules/command-pattern.ts";
import { hostOf } from "./rules/domain-pattern.ts";
import { escapePath } from "./rules/path-pattern.ts";
import { parseRule } from "./rules/rule.ts";
import type { FileUse } from "./shell/line-files.ts";
import type { ShellCommand, ShellWord } from "./shell/parse-line.ts";
import { ANY_ARGUMENTS, programOf, RISKY_SUBCOMMANDS, SUBCOMMAND_GROUPS, SUBCOMMAND_WORDS } from "./shell/programs.ts";
import type { Subject } from "./subject.ts";

/** More rules, or longer ones, cannot be read on a button, and would hardly match again. */
const MAX_RULES = 5;
const MAX_RULE_LENGTH = 200;

const SCRIPT_RUNNER = /^(?:npm|pnpm|yarn)$/;

/** How many of a command's first words say what it does, whatever follows. Nothing when only all of them do. */
function stemLength(words: readonly ShellWord[]): number | undefined {
  const [name = "", ...args] = words.map(({ value }) => value);
  const program = programOf(name);
  if (ANY_ARGUMENTS.has(program)) return 1;
  const usual = SUBCOMMAND_WORDS.get(program);
  if (usual === undefined) return undefined;
  const runsScript = SCRIPT_RUNNER.test(program) && args[0] === "run";
  const count = runsScript || SUBCOMMAND_GROUPS.has(args[0] ?? "") ? 2 : usual;
  const subcommand = args.slice(0, count);
  if (subcommand.length < count || !subcommand.every((word) => /^[a-z][\w:-]*$/.test(word))) return undefined;
  const isSafe =
    runsScript || `${program} ${args[0]}` === "git add" || !subcommand.some((word) => RISKY_SUBCOMMANDS.has(word));
  return isSafe ? 1 + count : undefined;
}

function commandRule({ variables, words }: ShellCommand): string {
  const length = stemLength(words);
  const spelled = [...variables, ...words.slice(0, length)].map(({ value }) => quoteWord(value));
  return `Bash(${[...spelled, ...(length === undefined ? [] : ["*"])].join(" ")})`;
}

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
  const { uncovered, protectedUses, allow } = findings;
  const isProtected = (use: FileUse): boolean => protectedUses.some(({ file }) => file.real === use.file.real);
  const isOwnEdit = (use: FileUse): boolean => use.access === "edit" && subject.ownFiles.includes(use);
  return [
    // The rule of a built-in's name would cover much more than its replacement.
    ...(subject.isKnown || subject.tool.family || allow.length > 0 ? [] : [toolName]),
    ...uncovered.commands.map(commandRule),
    ...uncovered.files.map((use) => (isOwnEdit(use) && !isProtected(use) ? folderRule : fileRule)(use, places)),
    ...uncovered.urls.map((url) => `WebFetch(domain:${hostOf(url)?.replaceAll("*", " ") ?? ""})`),
    ...protectedUses.map((use) => fileRule(use, places)),
  ];
}

/** The narrow rules that "always" would keep for a call. None when no such rules would let it run again unasked. */
export function offeredRules(toolName: string, subject: Subject, findings: Findings, policy: Policy): string[] {
  const texts = [...new Set(candidates(toolName, subject, findings, policy))];
  if (texts.length > MAX_RULES || texts.some((text) => text.length > MAX_RULE_LENGTH || /\p{C}/u.test(text))) return [];
  try {
    const added = texts.map((text) => ({ ...parseRule(text), decision: "allow", source: "", isUsers: true }) as const);
    const after = findingsOf(subject, { ...policy, rules: [...policy.rules, ...added] });
    return after.allow.length > 0 && after.protectedUses.length === 0 ? texts : [];
  } catch {
    // The call has something that no rule can spell.
    return [];
  }
}
