import type { Places } from "../file-names.ts";
import type { WrittenLine } from "../rules/command-pattern.ts";
import { expandBraces } from "./globs.ts";
import { type LineFiles, lineFiles } from "./line-files.ts";
import { parseLine, type ShellCommand, type ShellLine } from "./parse-line.ts";
import { IDLERS, PRINTERS, programOf, SHELLS } from "./programs.ts";
import { usageOf } from "./usage.ts";
import { isOption, MAX_LEADING_WORDS, programIn, unwrapped, type Words } from "./wrappers.ts";
import { writtenBy } from "./writers.ts";

// A line past one of these bounds is opaque, and is analysed only up to it.
/** Over the line and the scripts that it hands to shells. Linux starts no command of half this length. */
const MAX_CHARACTERS = 256 * 1024;
const MAX_SCRIPTS = 200;
/** Over all the other ways to read its commands. */
const MAX_DERIVED_WORDS = 200_000;

/** What rules need to know of a command line. */
export interface LineAnalysis extends Omit<LineFiles, "needsNoRule">, WrittenLine {
  /** The commands that allow rules must cover. */
  readonly commands: readonly ShellCommand[];
  /** Every command that the line may be read as running. A deny or ask rule needs to match one. */
  readonly readings: readonly Words[];
  /** Those of them that are known to read or change the files that they name. */
  readonly fileCommands: ReadonlySet<ShellCommand>;
  /** Its commands, and those that they may start. */
  readonly started: readonly Words[];
  /** It changes nothing, and shows nothing guarded. Only `inspectLine` can tell. */
  readonly onlyLooks: boolean;
  /** It goes through more files than could be checked. Only `inspectLine` can tell. */
  readonly isUnchecked?: boolean;
  /** It may run more than `readings`. A line that only computes a folder or a redirection's file does not. */
  readonly hidesCommands: boolean;
  /** The line as bash reads it. */
  readonly syntax: ShellLine;
  /** Another shell than bash runs it, and may read it otherwise. */
  readonly isForeign: boolean;
}

/** `/usr/bin/git -C dir push` is also `git -C dir push` and `git push`. */
function* respellings(words: Words): Generator<Words> {
  const [name, ...args] = words;
  if (!name) return;
  const program = name.computed ? name : { ...name, value: programIn(words) };
  yield words;
  if (program.value !== name.value) yield [program, ...args];
  for (let at = 1; at < Math.min(args.length, MAX_LEADING_WORDS); at++) {
    // The word before is an option, or may be an option's value.
    if (!isOption(args[at - 1]) && !isOption(args[at - 2])) break;
    yield [program, ...args.slice(at)];
  }
}

/** The texts that a command may hand to a shell. */
function scriptsOf({ words, inputs }: ShellCommand): string[] {
  const shell = derive([words], unwrapped).found.find((each) => SHELLS.has(programIn(each)));
  if (!shell) return [];
  const args = shell.slice(1).flatMap((word) => (isOption(word) ? [] : word.value));
  return [...new Set([...args.slice(0, MAX_LEADING_WORDS), args.join(" "), ...inputs])];
}

/** The line, and then the scripts that it may hand to shells, at any depth. */
function linesIn(text: string): { lines: ShellLine[]; areAll: boolean } {
  const lines: ShellLine[] = [];
  const scripts = new Set([text]);
  let room = MAX_CHARACTERS;
  for (const script of scripts) {
    if (room <= 0 || lines.length >= MAX_SCRIPTS) return { lines, areAll: false };
    const line = parseLine(script.slice(0, room));
    room -= script.length;
    lines.push(line);
    for (const nested of line.commands.flatMap(scriptsOf)) scripts.add(nested);
  }
  return { lines, areAll: room >= 0 };
}

function derive(commands: readonly Words[], ways: (words: Words) => Generator<Words>) {
  const found: Words[] = [];
  let room = MAX_DERIVED_WORDS;
  for (const command of commands) {
    for (const words of ways(command)) {
      if (words !== command) room -= words.length;
      if (words !== command && room < 0) break;
      found.push(words);
    }
  }
  return { found, areAll: room >= 0 };
}

/** `git {push,}` is `git push`. */
function withoutBraces(words: Words): Words[] {
  if (!words.some(({ isGlob, value }) => isGlob && value.includes("{"))) return [];
  const expanded = words.flatMap((word) =>
    word.isGlob ? (expandBraces(word.value) ?? [word.value]).map((value) => ({ ...word, value })) : word,
  );
  return [expanded.filter(({ value, isGlob }) => value !== "" || !isGlob)];
}

function usesFiles({ plain }: ShellCommand): boolean {
  return !PRINTERS.has(programIn(plain)) && (usageOf(plain) !== undefined || writtenBy(plain).words.length > 0);
}

/** `shell` is the program that runs the line. */
export function analyseLine(text: string, places: Places, shell = "bash"): LineAnalysis {
  const { lines, areAll } = linesIn(text);
  const syntax = lines[0] ?? parseLine("");
  const commands = lines.flatMap((each) => each.commands);
  const wrapped = derive(
    commands.map(({ plain }) => plain),
    unwrapped,
  );
  const respelled = derive(wrapped.found, respellings);
  const { needsNoRule, files, folders, isOpaque } = lineFiles(lines, wrapped.found, respelled.found, places);
  const asWritten = commands.flatMap(({ variables, words, plain }) => [
    ...(variables.length > 0 ? [[...variables, ...words]] : []),
    ...(plain === words ? [] : [words]),
    ...withoutBraces(plain),
  ]);
  const isIdle = ({ variables, words }: ShellCommand): boolean =>
    variables.length === 0 && words.length === 1 && IDLERS.has(words[0]?.value ?? "");
  // A reading ends with the word that its command ends with.
  const byLastWord = Map.groupBy(respelled.found, (words) => words.at(-1));
  const readingsOf = (stage: ShellCommand[]): Words[] =>
    stage.flatMap(({ words }) => byLastWord.get(words.at(-1)) ?? []);
  const hidesCommands = syntax.isOpaque || !(areAll && wrapped.areAll && respelled.areAll);
  return {
    files,
    folders,
    syntax,
    fileCommands: new Set(syntax.commands.filter(usesFiles)),
    started: wrapped.found,
    onlyLooks: false,
    isForeign: !/^bash[\d.-]*$/.test(programOf(shell)),
    isOpaque: isOpaque || hidesCommands,
    hidesCommands,
    commands: syntax.commands.filter((command) => !needsNoRule.has(command) && !isIdle(command)),
    readings: [...asWritten, ...respelled.found],
    pipes: lines.flatMap(({ pipes }) => pipes.map((stages) => stages.map(readingsOf))),
    commandTexts: lines.flatMap((line) => line.commandTexts),
    listTexts: lines.flatMap((line) => line.listTexts),
  };
}
