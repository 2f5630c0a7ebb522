import { canonicalPath } from "@pi-host/support/paths";
import { type FileName, fileName, folderHolding, foldersOf, namesBelow, type Places } from "./file-names.ts";
import { catches, coversCommand, coversFile, coversUrl, mayCatch, namedBy } from "./matching.ts";
import { isResultFile, type ProtectedFiles } from "./protected-files.ts";
import type { SourcedRule } from "./rules/rule.ts";
import type { LineAnalysis } from "./shell/analyse-line.ts";
import type { FileUse } from "./shell/line-files.ts";
import type { ShellCommand } from "./shell/parse-line.ts";
import { hasUncheckedFiles, type Subject } from "./subject.ts";

/** All that a call is judged by, apart from the votes. */
export interface Policy {
  readonly rules: readonly SourcedRule[];
  readonly places: Places;
  readonly protectedFiles: ProtectedFiles;
  /** The files and folders elsewhere that are read as the project's are, such as skills. */
  readonly readablePaths: readonly string[];
  /** The mode lets the project's files be edited, by a redirection too. */
  readonly acceptsEdits: boolean;
}

export interface ProtectedUse extends FileUse {
  /** Completes a sentence that starts with the file's name. */
  readonly reason: string;
}

/** The parts of a call that need an allow rule, and have none. */
export interface Uncovered {
  readonly commands: readonly ShellCommand[];
  readonly files: readonly FileUse[];
  readonly urls: readonly string[];
}

/** What the rules and the protected files say of one call. */
export interface Findings {
  readonly deny?: SourcedRule;
  readonly ask?: SourcedRule;
  /** Less those whose protection a rule lifts. */
  readonly protectedUses: readonly ProtectedUse[];
  /** The subject's, unless a rule trusts the tool with it. */
  readonly heldFile?: FileName;
  /** Each part of the call has an allow rule, or needs none. */
  readonly isCovered: boolean;
  /** The rules that cover it. Empty when it is not covered. */
  readonly allow: readonly SourcedRule[];
  readonly uncovered: Uncovered;
  /** Every line of the call only looks. */
  readonly onlyLooks: boolean;
}

const NOTHING: Uncovered = { commands: [], files: [], urls: [] };

/** Only the user's own rule lifts a file's protection, and only one that names that file or a protected folder above it. */
export function isLifted({ access, file }: FileUse, { rules, places, protectedFiles }: Policy): boolean {
  return rules.some((rule) => {
    const { decision, isUsers, family, path } = rule;
    const applies = decision === "allow" && isUsers && family === access;
    const named = applies && path?.isLiteral ? namedBy(rule, file, places) : undefined;
    return named !== undefined && (named === file.real || protectedFiles.reason(access, fileName(named, named)));
  });
}

/** For a tool with no effects: the user's own rule names this very tool, and not only its server. */
export function isTrustedWithFolders({ isGuessed, tool }: Subject, { rules }: Policy): boolean {
  return (
    isGuessed &&
    rules.some(({ decision, isUsers, text }) => decision === "allow" && isUsers && text.toLowerCase() === tool.name)
  );
}

function protectedUsesOf({ ownFiles, lines }: Subject, policy: Policy): ProtectedUse[] {
  // The read that comes with a tool's edit is part of that edit's protection.
  const edited = new Set(ownFiles.filter(({ access }) => access === "edit").map(({ file }) => file.real));
  const own = ownFiles.filter(({ access, file }) => access === "edit" || !edited.has(file.real));
  return [...own, ...lines.flatMap(({ files }) => files)].flatMap((use) => {
    const reason = !use.isListed && policy.protectedFiles.reason(use.access, use.file);
    return reason && !isLifted(use, policy) ? { ...use, reason } : [];
  });
}

export function isInProject(file: FileName, places: Places): boolean {
  return folderHolding(file, foldersOf(places)) !== undefined;
}

/** Whether a file lies where reading needs no question. */
export function isAtHand(file: FileName, { places, readablePaths }: Policy): boolean {
  if (isInProject(file, places) || isResultFile(namesBelow(canonicalPath(places.home), file.real) ?? [])) return true;
  return readablePaths.some((path) => namesBelow(canonicalPath(path), file.real));
}

/** As in Claude Code, such a rule covers nothing in the background or a subshell, and no use of a file elsewhere. */
function isWithinNarrowRules(narrow: SourcedRule, command: ShellCommand, line: LineAnalysis, policy: Policy): boolean {
  const { rules, places } = policy;
  const hasNoPager = command.words.some(({ value }) => value === "--no-pager");
  if (hasNoPager && !narrow.command?.names("--no-pager") && !narrow.command?.covers(command.words)) return false;
  const usesFiles = line.fileCommands.has(command);
  if (command.isApart || (usesFiles && command.words.some(({ computed, isGlob }) => computed && !isGlob))) return false;
  const hasRule = (use: FileUse): boolean =>
    rules.some((rule) => rule.decision === "allow" && coversFile(rule, use, places));
  return line.files.every((use) => (use.isGuess && !usesFiles) || isAtHand(use.file, policy) || hasRule(use));
}

function allowanceOf(subject: Subject, policy: Policy): Pick<Findings, "isCovered" | "allow" | "uncovered"> {
  const { tool, isKnown, isGuessed, ownFiles, lines, urls } = subject;
  const { rules, places, acceptsEdits } = policy;
  const allowing = rules.filter(({ decision }) => decision === "allow");
  // What a tool calls its command need not be one for a shell, and then looks computed.
  const runsLines = !isGuessed || tool.family === "bash";
  const isEvasive =
    lines.some(({ isForeign }) => isForeign) ||
    hasUncheckedFiles(subject) ||
    (runsLines && rules.some((rule) => rule.decision !== "allow" && mayCatch(rule, subject)));
  // `Edit` is about what a call does, where that is known, and not about the tool of that name.
  const naming = allowing.find((rule) => rule.isForAllOf(tool) && !(isKnown && rule.family));
  if (naming && !isEvasive) return { isCovered: true, allow: [naming], uncovered: NOTHING };
  if (!isKnown) return { isCovered: false, allow: [], uncovered: NOTHING };

  const used = new Set<SourcedRule>();
  const hasRule = (covers: (rule: SourcedRule) => boolean): boolean => {
    const rule = allowing.find(covers);
    if (rule) used.add(rule);
    return rule !== undefined;
  };
  const isForAllLines = ({ family, command }: SourcedRule): boolean => family === "bash" && !command;
  const openLines = lines.length > 0 && !isEvasive && hasRule(isForAllLines) ? [] : lines;
  // A command's own rule is enough to read a file, as it is for `cat FILE`.
  const redirected = openLines.flatMap(({ files }) => files).filter(({ access }) => access === "edit");
  const needsRule = ({ access, file }: FileUse): boolean =>
    access === "read" ? !isAtHand(file, policy) : !(acceptsEdits && isInProject(file, places));
  const uncovered = {
    commands: openLines.flatMap((line) =>
      line.commands.filter((command) => {
        const covers = (rule: SourcedRule): boolean =>
          coversCommand(rule, command) && (!rule.isNarrow || isWithinNarrowRules(rule, command, line, policy));
        return !hasRule(covers);
      }),
    ),
    files: [...ownFiles, ...redirected].filter(
      (use) => !use.isGuess && !hasRule((rule) => coversFile(rule, use, places)) && needsRule(use),
    ),
    urls: urls.filter((url) => !hasRule((rule) => coversUrl(rule, url))),
  };
  const isCovered =
    Object.values(uncovered).every(({ length }) => length === 0) &&
    !isEvasive &&
    !openLines.some(({ isOpaque }) => isOpaque);
  return { isCovered, allow: isCovered ? [...used] : [], uncovered };
}

export function findingsOf(subject: Subject, policy: Policy): Findings {
  const first = (decision: "deny" | "ask"): SourcedRule | undefined =>
    policy.rules.find((rule) => rule.decision === decision && catches(rule, subject, policy.places));
  return {
    deny: first("deny"),
    ask: first("ask"),
    protectedUses: protectedUsesOf(subject, policy),
    heldFile: isTrustedWithFolders(subject, policy) ? undefined : subject.heldFile,
    onlyLooks: subject.lines.every(({ onlyLooks }) => onlyLooks),
    ...allowanceOf(subject, policy),
  };
}
