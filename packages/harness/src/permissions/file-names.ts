import { readdirSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { canonicalPath, partsBelow, pathFrom } from "@pi-host/support/paths";

/** A file as a call names it, and where that leads. Both paths are absolute. */
export interface FileName {
  readonly written: string;
  readonly real: string;
}

/** The folders that rules and protected files are relative to. */
export interface Places {
  readonly cwd: string;
  readonly additionalDirectories: readonly string[];
  /** What `~` stands for. */
  readonly userHome: string;
  /** The agent's home folder. */
  readonly home: string;
  readonly piHome: string;
}

/** Keeps a function's result for as long as its argument lives. */
export function remembering<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

export function fileName(folder: string, path: string): FileName {
  return { written: resolve(folder, path), real: canonicalPath(pathFrom(folder, path)) };
}

const foldedNamesIn = remembering(({ real }: FileName) => new Set(namesIn(real).map(folded)));

/** `fileName` for plain names below a folder. Most rules name what is not there, which one listing tells for all. */
export function fileBelow(folder: FileName, path: string): FileName {
  if (path === "") return folder;
  const [first = "", ...rest] = path.split("/");
  const listed = foldedNamesIn(folder);
  // A short name on Windows is not listed, and an empty listing may be a folder that cannot be read.
  const mayExist = listed.size === 0 || listed.has(folded(first)) || first.includes("~") || path.includes("..");
  if (mayExist) return fileBelow(folderName(join(folder.written, first)), rest.join("/"));
  const written = join(folder.written, path);
  return { written, real: folder.real === folder.written ? written : join(folder.real, path) };
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  } catch {
    return false;
  }
}

/** A folder that cannot be listed has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Both spellings of a file or folder, or the one if they are the same. */
export function spellingsOf({ written, real }: FileName): string[] {
  return written === real ? [real] : [written, real];
}

/**
 * One form for all the spellings that some file system takes for the same name. Windows also drops trailing dots and
 * spaces, and reads `name::$DATA` as `name`. Use it only to restrict, since elsewhere such names are different files.
 */
export function folded(path: string): string {
  const plain = process.platform === "win32" ? path.replace(/(?<=[^\\/.])[. ]+(?=$|[\\/])|(?<=..):[^\\/]*/g, "") : path;
  if (/^[ -~]*$/.test(plain)) return plain.toLowerCase();
  return plain
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFC")
    .toUpperCase()
    .toLowerCase();
}

/** The folded spellings of a file, which each of hundreds of rules asks for. */
export const foldedSpellings: (file: FileName) => string[] = remembering((file) => spellingsOf(file).map(folded));

/** `namesBelow` for two paths that are absolute, normal and in one letter case. */
export function namesAfter(folder: string, path: string): string[] | undefined {
  const isBelow = path.startsWith(folder) && (folder.endsWith(sep) || (path[folder.length] ?? sep) === sep);
  return isBelow ? path.slice(folder.length).split(sep).filter(Boolean) : undefined;
}

/** The names that lead from `folder` down to `path`: none for the folder itself, and nothing for a path elsewhere. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  return partsBelow(folder, path)?.filter(Boolean);
}

const resolvedFolders = new Map<string, FileName>();

/** Each of hundreds of rules starts from the same few folders, so their links are resolved once in a tick. */
export function folderName(folder: string): FileName {
  if (resolvedFolders.size === 0) queueMicrotask(() => resolvedFolders.clear());
  const name = resolvedFolders.get(folder) ?? fileName(folder, folder);
  resolvedFolders.set(folder, name);
  return name;
}

/** The session's folders, its own first. */
export function foldersOf({ cwd, additionalDirectories }: Places): FileName[] {
  return [cwd, ...additionalDirectories].map(folderName);
}

/** The session's folder in which a file really lies. */
export function folderHolding(file: FileName, folders: readonly FileName[]): FileName | undefined {
  return folders.find(({ real }) => namesBelow(real, file.real));
}

/**
 * The folded names of a path, from the session's folder that holds it or else from the root. What lies above that
 * folder does not count, or a project in `.claude/worktrees` would be protected as a whole.
 */
export function foldedNames(path: string, folders: readonly FileName[]): string[] {
  const name = folded(path);
  for (const folder of folders) {
    for (const spelling of foldedSpellings(folder)) {
      const names = namesAfter(spelling, name);
      if (names) return names;
    }
  }
  return name.split(sep).filter(Boolean);
}

/** A path for a message: relative in the project, from `~` in the user's home, else absolute. */
export function shownPath(path: string, { cwd, userHome }: Places): string {
  const inProject = namesBelow(cwd, path) ?? namesBelow(canonicalPath(cwd), path);
  if (inProject) return inProject.join("/") || ".";
  const inHome = namesBelow(userHome, path);
  return inHome ? ["~", ...inHome].join("/") : path;
}
