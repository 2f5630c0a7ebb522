import { existsSync } from "node:fs";
import { sep } from "node:path";
import { type FileName, fileName, isFolder, namesIn, type Places } from "../file-names.ts";
import type { Access } from "../protected-files.ts";
import type { LineAnalysis } from "./analyse-line.ts";
import { gitReach, showsText } from "./git-reach.ts";
import { pathsOf } from "./globs.ts";
import type { FileUse } from "./line-files.ts";
import { listing } from "./listing.ts";
import { LOOKERS } from "./lookers.ts";
import { HERE, type ShellCommand, type ShellWord } from "./parse-line.ts";
import { copiedBy, foundBy, showsNamedFiles, type Trees } from "./readers.ts";
import { hasOption, spelled, type Usage, usageOf } from "./usage.ts";
import { fits, type Walk, walk, walkOf } from "./walks.ts";
import { programIn, type Words } from "./wrappers.ts";
import { writtenBy } from "./writers.ts";

/** For all the walks and listings of one line, or of a tool's own folders. */
export const MAX_INSPECTION_MS = 5_000;
/** A walk that has met this many guarded files has met enough. */
const MAX_REACHED = 1_000;
const INSTALLED = /^(?:node_modules|\.?venv|site-packages|\.git)$/;
const RG_FILTERS = /^(?:-[gtTu]|--(?:glob|type|type-not|max-depth|hidden|no-ignore))$/;

export interface Guards {
  readonly places: Places;
  /** Whether a file lies where reading needs no question. */
  isAtHand(file: FileName): boolean;
  /** Whether any such thing below a folder could be guarded. If not, the folder need not be walked. */
  mayGuard(root: FileName, what: "files" | "folders"): boolean;
  /** Whether reading the file is denied, asked about or protected. */
  guardsRead(file: FileName): boolean;
  /** Whether a deny or ask rule holds for editing it. Left out when there is no such rule. */
  guardsEdit?(file: FileName): boolean;
}

class Inspector {
  readonly reached: FileUse[] = [];
  /** Some files that it opens could not be checked. */
  isUnchecked = false;
  readonly #guards: Guards;
  readonly #folders: readonly string[];
  readonly #signal = AbortSignal.timeout(MAX_INSPECTION_MS);
  /** A command is met as itself and again among the readings. */
  readonly #verdicts = new Map<string, boolean>();

  constructor(folders: readonly string[], guards: Guards) {
    this.#guards = guards;
    this.#folders = folders;
  }

  /** A name that is not UTF-8 cannot be looked up, so it might be a link to anywhere. */
  isInside(file: FileName): boolean {
    return this.#guards.isAtHand(file) && !file.real.includes("\uFFFD");
  }

  /** Whether the command only looks. Either way, what it reaches is noted. */
  async looks(words: Words, isPiped: boolean): Promise<boolean> {
    const usage = usageOf(words);
    if (!usage) return false;
    const key = JSON.stringify([usage, usage.name === "rg" && isPiped]);
    const known = this.#verdicts.get(key);
    if (known !== undefined) return known;
    let looks = usage.isKnown && this.#namesOnlyOpenFiles(words, usage);
    for (const folder of this.#folders) {
      const isClear = usage.name.startsWith("git ") ? this.#git(usage, folder) : this.#search(usage, folder, isPiped);
      if (!(await isClear)) looks = false;
    }
    this.#verdicts.set(key, looks);
    return looks;
  }

  /** Notes the guarded files in the folders that a command removes or moves. */
  async changes(words: Words): Promise<void> {
    const { guardsEdit, mayGuard } = this.#guards;
    const { trees = [], named } = writtenBy(words);
    const opens = (name: string): boolean => named === undefined || fits(named, name) !== false;
    for (const folder of this.#folders) {
      for (const root of this.#filesOf(trees, folder)) {
        if (guardsEdit) await this.#walk(root, { opens }, "edit", guardsEdit);
        // Undo keeps no copy of a secret. What an installed package holds is none.
        const mayHoldSecrets = mayGuard(root, "files") && !root.written.split(sep).some((name) => INSTALLED.test(name));
        if (mayHoldSecrets) await this.#walk(root, { opens, enters: (name) => !INSTALLED.test(name) }, "edit");
      }
    }
  }

  async reachesByGit(usage: Usage): Promise<void> {
    for (const folder of this.#folders) await this.#git(usage, folder);
  }

  /** Notes the guarded files in the folders that a command reads. */
  async reads({ roots, how }: Trees): Promise<void> {
    const found = this.#folders.flatMap((folder) => this.#filesOf(roots, folder));
    for (const root of found) if (this.#guards.mayGuard(root, "files")) await this.#walk(root, how, "read");
  }

  #filesOf(words: Words, folder: string): FileName[] {
    return words
      .flatMap((word) => pathsOf(word, folder, this.#guards.places) ?? [])
      .map((path) => fileName(folder, path));
  }

  #namesOnlyOpenFiles(words: Words, { name, files, lateValues, folder: chosen }: Usage): boolean {
    // A glob could turn such a name into an option.
    const hasDashes = (folder: string): boolean => namesIn(folder).some((name) => name.startsWith("-"));
    if (words.some(({ isGlob }) => isGlob) && this.#folders.some(hasDashes)) return false;
    const starts = this.#folders.flatMap((folder) => this.#filesOf([chosen ?? HERE], folder));
    if (starts.length === 0 || !starts.every((start) => this.#isOpen(start))) return false;
    const folders = starts.map(({ real }) => real);
    const existing = lateValues.filter((word) =>
      folders.some((folder) => this.#filesOf([word], folder).some(({ real }) => existsSync(real))),
    );
    const onlyNames = LOOKERS.get(name)?.onlyNames === true;
    const isOpen = (file: FileName): boolean =>
      onlyNames && !isFolder(file.real) ? this.isInside(file) : this.#isOpen(file);
    return [...files, ...existing].every(
      (word) => word.value === "/dev/null" || this.#namesOpenFiles(word, folders, isOpen),
    );
  }

  #isOpen(file: FileName): boolean {
    return this.isInside(file) && !this.#guards.guardsRead(file);
  }

  #namesOpenFiles(word: ShellWord, folders: readonly string[], isOpen: (file: FileName) => boolean): boolean {
    // What `~` stands for depends on quotes, and after `=` on the shell's version.
    if (/^~[^/]|^\w+=.*~/.test(word.value)) return false;
    const found = folders.map((folder) =>
      pathsOf(word, folder, this.#guards.places)?.map((path) => fileName(folder, path)),
    );
    if (found.includes(undefined)) return false;
    // A glob that matches nothing is passed as it is.
    const asWritten = folders.map((folder) => fileName(folder, word.value));
    const files = [...found.flatMap((each) => each ?? []), ...asWritten];
    // After a `cd`, a path may lead outside only from a folder that the command does not run in.
    const matters = (file: FileName): boolean => folders.length === 1 || this.isInside(file) || existsSync(file.real);
    return files.some((file) => this.isInside(file)) && files.filter(matters).every(isOpen);
  }

  async #git(usage: Usage, folder: string): Promise<boolean> {
    const [start] = this.#filesOf([usage.folder ?? HERE], folder);
    if (!start || !existsSync(start.real)) return start !== undefined;
    const { files, isCertain } = await gitReach(usage, start.real, this.#signal);
    this.isUnchecked ||= !isCertain && this.#signal.aborted && showsText(usage);
    return this.#note(files, "read") === 0 && isCertain && files.every((file) => this.isInside(file));
  }

  async #search(usage: Usage, folder: string, isPiped: boolean): Promise<boolean> {
    const how = walkOf(usage);
    const readsItsInput = usage.name === "rg" && isPiped && usage.isKnown && !hasOption(usage, "--files");
    if (!how || (readsItsInput && usage.files.length === 0) || (how.onlyLists && !usage.isKnown)) return true;
    const roots = this.#filesOf(usage.files, folder).filter(({ real }) => existsSync(real));
    const startsHere = usage.files.length === 0 || (!usage.isKnown && roots.length === 0);
    if (startsHere && usage.name !== "diff") roots.push(fileName(folder, "."));
    const mayMeet = (root: FileName): boolean => this.#guards.mayGuard(root, how.onlyLists ? "folders" : "files");
    if (!how.followsLinks && !roots.some(mayMeet)) return true;
    const listed = usage.name === "rg" && usage.isKnown ? await this.#searchedByRg(usage, roots, folder) : undefined;
    if (listed) return how.onlyLists ? !listed.some(this.#guards.guardsRead) : this.#note(listed, "read") === 0;
    let isClear = true;
    for (const root of roots) if (!(await this.#walk(root, how, "read"))) isClear = false;
    return isClear;
  }

  /** Which files it skips depends on ignore files and types, so it is asked. */
  async #searchedByRg(usage: Usage, roots: readonly FileName[], cwd: string): Promise<FileName[] | undefined> {
    if (roots.length === 0) return [];
    const filters = usage.options.filter(({ name }) => RG_FILTERS.test(name)).map(spelled);
    const paths = usage.files.flatMap((word) => pathsOf(word, cwd, this.#guards.places) ?? []);
    const { code, output } = await listing("rg", ["--files", "--null", ...filters, "--", ...paths], {
      cwd,
      signal: this.#signal,
    });
    if (code === undefined) return undefined;
    return output.split("\0").flatMap((path) => (path ? fileName(cwd, path) : []));
  }

  /** Whether the walk ends without meeting a guarded file or leaving the session's folders. */
  async #walk(root: FileName, how: Walk, access: Access, guards = this.#guards.guardsRead): Promise<boolean> {
    let isClear = true;
    for await (const files of walk(root, how)) {
      if (this.#signal.aborted) {
        this.isUnchecked ||= !how.onlyLists;
        return false;
      }
      // Names are no secret enough to overrule an allow rule.
      if (how.onlyLists && files.some(this.#guards.guardsRead)) return false;
      if (!how.onlyLists && this.#note(files, access, guards) > 0) isClear = false;
      if (how.followsLinks && !files.every((file) => this.isInside(file))) isClear = false;
      if (this.reached.length >= MAX_REACHED) {
        this.isUnchecked = true;
        return false;
      }
    }
    return isClear;
  }

  #note(files: readonly FileName[], access: Access, guards = this.#guards.guardsRead): number {
    const guarded = files.filter(guards);
    for (const file of guarded) this.reached.push({ access, file, isGuess: true, isReached: true });
    return guarded.length;
  }
}

/** The line less the commands that only look, and with the guarded files that its searches and removals would meet. */
export async function inspectLine(line: LineAnalysis, guards: Guards): Promise<LineAnalysis> {
  const { syntax, commands, readings, files } = line;
  const inspector = new Inspector(line.folders, guards);
  const readsOpenFiles = files.every(
    ({ access, file, isGuess }) =>
      isGuess || (access === "read" && inspector.isInside(file) && !guards.guardsRead(file)),
  );
  const mayLook = readsOpenFiles && !line.isOpaque && !line.isForeign && !syntax.computesInput;
  const looking = new Set<ShellCommand>();
  for (const command of commands) {
    const looks = await inspector.looks(command.plain, command.isPiped);
    if (looks && mayLook && command.variables.length === 0) looking.add(command);
  }
  // `xargs grep -r` and `/usr/bin/grep -r` need a rule, and search all the same.
  const own = new Set(commands.map(({ plain }) => plain).filter(usageOf));
  for (const words of line.started.filter((each) => !own.has(each))) {
    const [name = HERE, ...args] = words;
    await inspector.looks([{ ...name, value: programIn(words) }, ...args], false);
  }
  const showsFound = line.started.some(showsNamedFiles);
  for (const words of line.started) {
    const trees = showsFound && programIn(words) === "find" ? foundBy(words) : copiedBy(words);
    if (trees) await inspector.reads(trees);
    // These names are the files that `git grep` would search.
    const usage = showsFound ? usageOf(words) : undefined;
    if (usage?.name === "git ls-files") await inspector.reachesByGit({ ...usage, name: "git grep", options: [] });
  }
  for (const words of readings) await inspector.changes(words);
  const onlyLooks = mayLook && syntax.isStraight && syntax.commands.length > 0 && looking.size === commands.length;
  return {
    ...line,
    commands: commands.filter((command) => !looking.has(command)),
    files: [...files, ...inspector.reached],
    isUnchecked: inspector.isUnchecked,
    onlyLooks,
  };
}
