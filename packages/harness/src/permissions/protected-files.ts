import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  EDITOR_TASKS,
  HOME_SECRETS,
  HOME_START_FILES,
  isSecretFileName,
  KEY_OR_CERTIFICATE,
  RUNS_LATER,
} from "@pi-host/support/protected-names";
import { readRegularFile } from "@pi-host/support/regular-file";
import {
  type FileName,
  fileName,
  folded,
  foldedNames,
  foldersOf,
  isFolder,
  namesAfter,
  namesBelow,
  namesIn,
  type Places,
  spellingsOf,
} from "./file-names.ts";

export type Access = "read" | "edit";

const PROCESS_ENVIRONMENT = /^\/proc\/.+\/environ$/;
/** A larger file is a bundle of certificates. */
const MAX_KEY_BYTES = 64 * 1024;

const SECRETS = "may hold secrets";
const CODE = "can run code later";

function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function holdsPrivateKey(path: string): boolean {
  try {
    return readRegularFile(path, MAX_KEY_BYTES).includes("PRIVATE KEY-----");
  } catch {
    return false;
  }
}

/** Whether these names, below an agent's home, lead to the whole of a result that was too long for the model. */
export function isResultFile(names: readonly string[]): boolean {
  return names[0] === "sessions" && /^result-\w+\.txt$/.test(names.at(-1) ?? "");
}

/** In an agent's home, the files at the top configure it, `data` holds tokens, and a session holds all that it has read. */
function isAgentsSecret(names: readonly string[], path: string): boolean {
  const [first = ""] = names;
  if (first === "sessions") return !isResultFile(names);
  if (names.length === 0 || names.includes("skills") || names.at(-1)?.endsWith(".md")) return false;
  return names.length === 1 ? !isFolder(path) : first === "data" || first.includes("auth");
}

function holdsSecrets(path: string, agentHomes: readonly string[]): boolean {
  const name = folded(path);
  // A folder named `.env` is a Python environment.
  if (isSecretFileName(basename(name), basename(dirname(name))) && !isFolder(path)) return true;
  if (PROCESS_ENVIRONMENT.test(path) || (KEY_OR_CERTIFICATE.test(name) && holdsPrivateKey(path))) return true;
  return agentHomes.some((home) => name.startsWith(home) && isAgentsSecret(namesBelow(home, name) ?? [], path));
}

function hooksIn(folder: string): string[] {
  const hooks = join(folder, ".git", "hooks");
  return [hooks, ...namesIn(hooks).map((name) => join(hooks, name))];
}

/** Each path as written and as it resolves, folded: the target of a protected link is the same file. */
function allSpellings(paths: readonly string[]): string[] {
  return paths.flatMap((path) => spellingsOf(fileName(path, path))).map(folded);
}

/** The same for names in a folder. Most are not there, and to resolve those would be most of a decision's time. */
function spellingsIn(folder: FileName, names: readonly string[]): string[] {
  const paths = spellingsOf(folder).flatMap((each) => names.map((name) => join(each, name)));
  return [...paths.map(folded), ...allSpellings(paths.filter(isThere))];
}

function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/**
 * The files that are asked about although the mode would not ask. One instance answers for one moment's links, which it
 * resolves on first use, since most calls touch no file.
 */
export class ProtectedFiles {
  readonly #folders: () => FileName[];
  readonly #userHome: () => FileName;
  readonly #credentials: () => string[];
  readonly #agentHomes: () => string[];
  readonly #runLater: () => string[];
  readonly #extensionCode: () => string[];

  /** `extensionCode` gives the files and folders that the session loads extensions from. */
  constructor(places: Places, extensionCode: () => readonly string[]) {
    const { home, piHome, userHome } = places;
    const runLaterIn = (folder: FileName): string[] => [
      ...spellingsIn(folder, [...RUNS_LATER, EDITOR_TASKS]),
      ...allSpellings(hooksIn(folder.real).filter(isThere)),
    ];
    this.#folders = lazily(() => foldersOf(places));
    this.#userHome = lazily(() => fileName(userHome, userHome));
    this.#credentials = lazily(() => spellingsIn(this.#userHome(), HOME_SECRETS));
    this.#agentHomes = lazily(() => allSpellings([home, piHome, join(userHome, ".pi-host")]));
    this.#runLater = lazily(() => [
      ...this.#folders().flatMap(runLaterIn),
      ...spellingsIn(this.#userHome(), HOME_START_FILES),
    ]);
    this.#extensionCode = lazily(() => allSpellings(extensionCode()));
  }

  /** Why the file is protected, as the end of a sentence that starts with its name. */
  reason(access: Access, file: FileName): string | undefined {
    const paths = spellingsOf(file);
    if (paths.some((path) => isWithin(this.#credentials(), path))) return SECRETS;
    // An edit's answer tells what a file holds, but a new file holds nothing yet.
    const reveals = access === "read" || existsSync(file.real);
    if (reveals && paths.some((path) => holdsSecrets(path, this.#agentHomes()))) return SECRETS;
    return access === "read" ? undefined : this.reasonToKeep(file);
  }

  /** Why the file must not be changed, whatever it holds. */
  reasonToKeep(file: FileName): string | undefined {
    const paths = spellingsOf(file);
    if (paths.some((path) => isWithin(this.#agentHomes(), path))) return "configures the agent";
    if (paths.some((path) => this.#runsLater(path))) return CODE;
    if (paths.some((path) => this.#isUsersConfiguration(path))) return "configures your programs";
    return isWithin(this.#extensionCode(), file.real) ? "is an extension's code" : undefined;
  }

  #runsLater(path: string): boolean {
    const names = foldedNames(path, this.#folders());
    if (names.some((name) => RUNS_LATER.includes(name)) || names.slice(-2).join("/") === EDITOR_TASKS) return true;
    return this.#rootsHolding(this.#runLater(), path).length > 0;
  }

  #isUsersConfiguration(path: string): boolean {
    const hidden = spellingsOf(this.#userHome()).flatMap((home) => {
      const [first] = namesAfter(folded(home), folded(path)) ?? [];
      return first?.startsWith(".") ? join(folded(home), first) : [];
    });
    return this.#rootsHolding(hidden, path).length > 0;
  }

  /** A root does not count for the files of a session that was opened in it, such as in `~/.config/nvim`. */
  #rootsHolding(foldedRoots: readonly string[], path: string): string[] {
    const name = folded(path);
    const roots = foldedRoots.filter((root) => name.startsWith(root) && namesBelow(root, name));
    // A search asks this of every file in the project, and few lie in any root.
    if (roots.length === 0) return roots;
    const holders = this.#folders()
      .flatMap(spellingsOf)
      .filter((folder) => isWithin([folded(folder)], path));
    return roots.filter((root) => !holders.some((folder) => isWithin([root], folder)));
  }
}

function isWithin(foldedRoots: readonly string[], path: string): boolean {
  const name = folded(path);
  return foldedRoots.some((root) => name.startsWith(root) && namesBelow(root, name));
}
