import type { Places } from "./file-names.ts";
import type { Rule } from "./rules/rule.ts";
import type { FileUse } from "./shell/line-files.ts";
import type { ShellCommand } from "./shell/parse-line.ts";
import { ESCAPING_OPTIONS, programOf, runsItsInput } from "./shell/programs.ts";
import { filesOf, type Subject } from "./subject.ts";

/** For a deny or ask rule: whether it matches any part of the call. */
export function catches(rule: Rule, subject: Subject, places: Places): boolean {
  const { command, path, domain, family } = rule;
  const { tool, lines, urls, isGuessed } = subject;
  if (rule.isForAllOf(tool)) return true;
  if (command) return lines.some(({ readings }) => readings.some((words) => command.catches(words)));
  if (domain) return urls.some((url) => domain.catches(url));
  // A rule with no brackets would refuse every tool whose argument looks like a path, a line or an address.
  if (!path && isGuessed) return false;
  if (family === "bash") return lines.length > 0;
  if (family === "fetch") return urls.length > 0;
  const uses = filesOf(subject).filter(({ access }) => access === family);
  if (!path) return uses.some(({ isGuess }) => !isGuess);
  const isCaught = uses.length > 0 && path.catcher(places);
  return isCaught && uses.some(({ file }) => isCaught(file));
}

/** For a deny or ask rule: whether what a line computes could turn out to match it. */
export function mayCatch({ command }: Rule, { lines }: Subject): boolean {
  if (!command) return false;
  return lines.some(({ isOpaque, readings }) => isOpaque || readings.some((words) => command.mayCatch(words)));
}

/** For an allow rule. */
export function coversUrl({ family, domain }: Rule, url: string): boolean {
  return family === "fetch" && (!domain || domain.covers(url));
}

/** For an allow rule. */
export function coversCommand({ command }: Rule, { variables, words, hasInput }: ShellCommand): boolean {
  if (!command?.covers([...variables, ...words])) return false;
  const program = programOf(words[0]?.value ?? "");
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
export function coversFile({ family, path }: Rule, { access, file }: FileUse, places: Places): boolean {
  return family === access && (!path || path.covering(file, places) !== undefined);
}
