import { accessSync, constants, existsSync, statSync } from "node:fs";
import { parse } from "node:path";
import { type FileName, fileName, folderHolding, foldersOf, isFolder, type Places } from "../file-names.ts";
import type { Access } from "../protected-files.ts";
import { MAX_PATH_LENGTH, MAX_PATHS, pathOf, pathsOf } from "./globs.ts";
import { LOOKERS } from "./lookers.ts";
import { HERE, type ShellCommand, type ShellLine, type ShellWord } from "./parse-line.ts";
import { PRINTERS } from "./programs.ts";
import { usageOf } from "./usage.ts";
import { programIn, type Words } from "./wrappers.ts";
import { writtenBy } from "./writers.ts";

/** Past this many folders that its `cd`s may lead to, a line is opaque. */
const MAX_FOLDERS = 16;

/** One use of a file by a call. */
export interface FileUse {
  readonly access: Access;
  readonly file: FileName;
  /** The call may use the file so, but need not. That can restrict it, and needs no allow rule. */
  readonly isGuess?: boolean;
  /** No word names it: a command comes upon it in a folder, or in Git's history. */
  readonly isReached?: boolean;
  /** The command shows only that it is there. A rule still holds for that, but a file's protection does not. */
  readonly isListed?: boolean;
}

export interface LineFiles {
  readonly files: readonly FileUse[];
  /** The folders that its commands may run in. */
  readonly folders: readonly string[];
  /** The `cd`s that stay in the session's folders. */
  readonly needsNoRule: ReadonlySet<ShellCommand>;
  /** The line does something that its text does not show. */
  readonly isOpaque: boolean;
}

function canEnter(folder: string): boolean {
  try {
    accessSync(folder, constants.X_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/** The folders that some command of the line may run in. A later `cd` may be skipped, so the earlier ones stay. */
function workingFolders(lines: readonly ShellLine[], places: Places) {
  const folders = new Set([places.cwd]);
  const needsNoRule = new Set<ShellCommand>();
  let areKnown = true;
  for (const command of lines.flatMap((line) => line.commands)) {
    const [name, target, ...more] = command.words;
    if (!["cd", "pushd", "popd"].includes(name?.value ?? "")) continue;
    const isPlain = target && !target.isGlob && !/^[-+]/.test(target.value) && more.length === 0 && !command.repeats;
    const path = isPlain ? pathOf(target, places) : undefined;
    if (path === undefined || folders.size > MAX_FOLDERS) {
      areKnown = false;
      continue;
    }
    // The shell drops `link/..` by its text, where the system would follow the link.
    const reached = [...folders]
      .map((folder) => fileName(folder, path))
      .flatMap((each) => [each, fileName(each.written, ".")]);
    const existing = reached.filter(({ real }) => existsSync(real));
    const stays = existing.length > 0 && existing.every((each) => folderHolding(each, foldersOf(places)));
    if (stays && areKnown && name?.value === "cd" && command.variables.length === 0) needsNoRule.add(command);
    const isCertain = command === lines[0]?.opening && needsNoRule.has(command) && !/^[~$]/.test(target?.value ?? "");
    if (isCertain && reached.every(({ real }) => canEnter(real))) folders.clear();
    for (const { written } of reached) folders.add(written);
  }
  return { folders: [...folders], needsNoRule, areKnown };
}

/** A word, and the file in `--env-file=FILE`, `if=FILE`, `@FILE` and `HEAD:FILE`. */
function withTail(word: ShellWord): ShellWord[] {
  if (/^--(?:exclude|ignore)/.test(word.value)) return [];
  const tail = /[=@:]([^=@:]+)$/.exec(word.value.slice(-MAX_PATH_LENGTH))?.[1];
  return tail ? [word, { ...word, value: tail }] : [word];
}

/** The words that may name a file to read. Where the table knows the command, a pattern such as grep's is none. */
function mentionedBy(words: Words): Words {
  if (PRINTERS.has(programIn(words))) return [];
  const usage = usageOf(words);
  if (usage?.isKnown) return [...usage.files, ...usage.lateValues];
  return words.filter((_word, at) => !/^--exclude(?:-dir)?$/.test(words[at - 1]?.value ?? ""));
}

/**
 * The files that a line redirects, and those that its words name. The first of `lines` is the one that runs, and the
 * rest may be handed to shells by it. `commands` are all that they may run, and `readings` all their spellings.
 */
export function lineFiles(
  lines: readonly ShellLine[],
  commands: readonly Words[],
  readings: readonly Words[],
  places: Places,
): LineFiles {
  const { folders, needsNoRule, areKnown } = workingFolders(lines, places);
  const files: FileUse[] = [];
  let isOpaque = !areKnown;
  let pathsLeft = MAX_PATHS;

  const add = (access: Access, word: ShellWord, isGuess: boolean, onlyNames = false): void => {
    if (!isGuess && (pathOf(word, places) === undefined || word.isGlob)) isOpaque = true;
    for (const folder of folders) {
      const paths = pathsLeft < 0 ? [] : pathsOf(word, folder, places);
      if (!paths) isOpaque = true;
      for (const each of paths ?? []) {
        if (--pathsLeft < 0) return;
        // Most words are no files, and one that is not there cannot be read.
        const isMissing = isGuess && access === "read" && !existsSync(parse(each).root ? each : `${folder}/${each}`);
        if (isMissing) continue;
        const file = fileName(folder, each);
        files.push({ access, file, isGuess, isListed: onlyNames && !isFolder(file.real) });
      }
    }
  };

  for (const line of lines) {
    for (const { access, target } of line.redirections) add(access, target, line !== lines[0]);
  }
  // A line that opens with a `cd` has left the folder from which that is named.
  if (!folders.includes(places.cwd)) add("read", HERE, true);
  for (const word of new Set(readings.flatMap((words) => writtenBy(words).words))) add("edit", word, true);
  // What `ls` prints may be read by another command of the line.
  const allLook = commands.every((words) => usageOf(words)?.isKnown);
  const isListing = (words: Words): boolean => allLook && LOOKERS.get(usageOf(words)?.name ?? "")?.onlyNames === true;
  const listed = new Set(
    commands
      .filter(isListing)
      .flatMap(mentionedBy)
      .map(({ value }) => value),
  );
  for (const { value } of commands.filter((words) => !isListing(words)).flatMap(mentionedBy)) listed.delete(value);
  for (const word of [...new Set(commands.flatMap(mentionedBy)), ...lines.flatMap((line) => line.values)]) {
    for (const each of withTail(word)) add("read", each, true, listed.has(word.value));
  }
  return { files, folders, needsNoRule, isOpaque: isOpaque || pathsLeft < 0 };
}
