import { existsSync } from "node:fs";
import { originalOfCopy } from "@pi-host/support/project";
import { type FileName, type Places, remembering } from "./file-names.ts";
import type { Rule, SourcedRule } from "./rules/rule.ts";
import type { FileUse } from "./shell/line-files.ts";
import type { ShellCommand, ShellWord } from "./shell/parse-line.ts";
import { ESCAPING_OPTIONS, programOf, runsItsInput } from "./shell/programs.ts";
import { filesOf, placesAt, type Subject } from "./subject.ts";

type PlacedRule = Rule & Partial<Pick<SourcedRule, "folder" | "decision">>;

/** For an allow rule with a path: the file or folder that it names, and in which `file` lies. */
export function namedBy({ path, folder }: PlacedRule, file: FileName, places: Places): string | undefined {
  return path?.covering(file, folder ? { ...places, cwd: folder } : places);
}

/** For a deny or ask rule with a path: a test of files, for which the rule's own links are resolved once. */
export function catcherOf({ path, folder }: PlacedRule, places: Places): (file: FileName) => boolean {
  if (!path) return () => false;
  const isCaught = path.catcher(placesAt(folder ?? places.cwd, places));
  return (file) => {
    if (isCaught(file)) return true;
    // A subagent's worktree holds a copy of what the rule guards, however the rule spells the way there.
    const real = originalOfCopy(file.real);
    return real !== undefined && isCaught({ written: originalOfCopy(file.written) ?? real, real });
  };
}

/** For a deny or ask rule: whether it matches any part of the call. */
export function catches(rule: PlacedRule, subject: Subject, places: Places): boolean {
  const { command, path, domain, family } = rule;
  const { tool, lines, urls, isGuessed } = subject;
  if (rule.isForAllOf(tool)) return true;
  if (command) return lines.some((line) => command.catches(line));
  if (domain) return urls.some((url) => domain.catches(url));
  // A rule with no brackets would refuse every tool whose argument looks like a path, a line or an address.
  if (!path && isGuessed) return false;
  if (family === "bash") return lines.length > 0;
  if (family === "fetch") return urls.length > 0;
  const uses = filesOf(subject);
  if (!path) return uses.some(({ access, isGuess }) => access === family && !isGuess);
  return caughtUse(rule, uses, places) !== undefined;
}

/** An edit tells what a file holds, so it counts as a read. What may not be read may not be created either. */
function isAbout({ family, decision }: PlacedRule, { access, file }: FileUse): boolean {
  if (access === family) return true;
  return family === "read" && (decision !== "ask" || existsSync(file.real));
}

/** The first of these uses that a deny or ask rule with a path matches. */
export function caughtUse(rule: PlacedRule, uses: readonly FileUse[], places: Places): FileUse | undefined {
  const about = uses.filter((use) => isAbout(rule, use));
  const isCaught = about.length > 0 && catcherOf(rule, places);
  return isCaught ? about.find(({ file }) => isCaught(file)) : undefined;
}

/** For a deny or ask rule: whether what a line computes could turn out to match it. */
export function mayCatch({ command }: Rule, { lines }: Subject): boolean {
  if (!command) return false;
  // Only a compound rule can be about a redirection.
  return lines.some((line) => (command.isCompound ? line.isOpaque : line.hidesCommands || command.mayCatch(line)));
}

/** For an allow rule. */
export function coversUrl({ family, domain }: Rule, url: string): boolean {
  return family === "fetch" && (!domain || domain.covers(url));
}

const spellingsOf = remembering(({ variables, words, plain }: ShellCommand): ShellWord[][] =>
  [...new Set([words, plain])].map((each) => [...variables, ...each]),
);

/** For an allow rule. */
export function coversCommand({ command }: Rule, shellCommand: ShellCommand): boolean {
  const { words, plain, hasInput } = shellCommand;
  if (!command || !spellingsOf(shellCommand).some((each) => command.covers(each))) return false;
  const program = programOf(plain[0]?.value ?? "");
  // `Bash(sh)` must not cover `curl … | sh`.
  if (command.isExact) return !(hasInput && runsItsInput(program));
  const escapes = (ESCAPING_OPTIONS.get(program) ?? []).filter((option) => !command.names(option));
  return !words.some(({ value }) => escapes.some((option) => isSpellingOf(option, value)));
}

/** `-execdir` and `--output=x` are of their option's kind, and so is `--upload`, since Git takes an option's start for it. */
function isSpellingOf(option: string, word: string): boolean {
  const [name = ""] = word.split("=", 1);
  if (!option.startsWith("--")) return name.startsWith(option);
  return name.length > "--x".length && option.startsWith(name);
}

/** For an allow rule. */
export function coversFile(rule: PlacedRule, { access, file }: FileUse, places: Places): boolean {
  return rule.family === access && (!rule.path || namedBy(rule, file, places) !== undefined);
}
