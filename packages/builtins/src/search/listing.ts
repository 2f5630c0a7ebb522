import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Scope } from "./scope.ts";

/** With this many results beyond the wanted ones, a walk in order that stops early beats one on all cores. */
export const PLENTY = 2_000;
/** ripgrep writes its log slowly, so more results than this are better listed. */
const FEW = 100;
/** The most that ripgrep picks by itself. On two cores, that many list a tree a third sooner than two do. */
const LISTING_THREADS = 12;

/** Which paths a search wants. A folder's path ends in a slash. */
export interface Selection {
  accepts(path: string): boolean;
  /** How many, from the first in order of name on. */
  readonly count: number;
  readonly signal: AbortSignal;
}

/** Sorts a folder's entries by name, each followed by what it holds. */
const sortKey = (path: string): string => path.replaceAll("/", "\0");

export function firstInOrder(paths: Iterable<string>, count: number): string[] {
  const keys = Array.from(new Set(paths), sortKey).sort();
  return keys.slice(0, count).map((key) => key.replaceAll("\0", "/"));
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);

/** A file's path, and those of the folders that lead to it. */
export function withFolders(path: string): string[] {
  return path === "" ? [] : [path, ...withFolders(folderOf(path))];
}

/** The first of the paths that ripgrep prints with `args`. `expand` turns each into the paths that it stands for. */
async function listPaths(
  scope: Scope,
  args: readonly string[],
  { accepts, count, signal }: Selection,
  expand: () => (path: string) => string[],
): Promise<string[]> {
  async function collect(flags: string[], enough: number): Promise<string[]> {
    const found: string[] = [];
    const pathsOf = expand();
    const onRecord = (record: string): boolean => {
      for (const path of pathsOf(record.slice(record.indexOf("./") + 2))) if (accepts(path)) found.push(path);
      return found.length < enough;
    };
    await scope.run([...args, ...flags, "./"], { separator: "\0", onRecord, signal });
    return found;
  }

  const unordered = await collect([], count + PLENTY);
  const ordered = unordered.length < count + PLENTY ? [] : await collect(["--sort=path"], count);
  return firstInOrder([...unordered, ...ordered], count);
}

/**
 * The quick way to a few files and links by their name. ripgrep never lists a link, but it logs what it is told to skip.
 * Resolves to nothing when a folder has such a name too, or when there are more than a few.
 */
export async function listByName(scope: Scope, names: string, selection: Selection): Promise<string[] | undefined> {
  const found: string[] = [];
  const giveUp = new AbortController();
  const flags = [`--type-add=wanted:${names}`, "--type-not=wanted", `--glob=!${names}/`];
  const args = [...flags, `--threads=${LISTING_THREADS}`, "./"];
  await scope.reportSkipped(args, AbortSignal.any([selection.signal, giveUp.signal]), (path, by) => {
    if (by === "Types") found.push(path);
    const isWantedFolder = by === "Override" && !/(?:^|\/)\.git$/.test(path);
    if (isWantedFolder || found.length > FEW) giveUp.abort();
  });
  return giveUp.signal.aborted ? undefined : firstInOrder(found.filter(selection.accepts), selection.count);
}

/** Files, folders and links. ripgrep lists only files, so the rest comes from their paths and from beside them. */
export async function listEntries(scope: Scope, selection: Selection): Promise<string[]> {
  const { accepts, count, signal } = selection;
  const folders = new Set<string>();
  const found = await listPaths(scope, ["--files"], selection, () => {
    folders.clear();
    folders.add("");
    return (file) => {
      const paths = [file];
      for (let folder = folderOf(file); !folders.has(folder); folder = folderOf(folder)) {
        folders.add(folder);
        paths.push(folder);
      }
      return paths;
    };
  });

  const last = found[count - 1];
  const comesInTime = (path: string): boolean => last === undefined || sortKey(path) < sortKey(last);
  async function unlistedIn(folder: string): Promise<string[]> {
    const entries = await readdir(join(scope.root, folder), { withFileTypes: true }).catch(() => []);
    return entries
      .filter((entry) => !entry.isFile() && entry.name !== ".git")
      .map((entry) => folder + entry.name + (entry.isDirectory() ? "/" : ""))
      .filter((path) => !folders.has(path) && comesInTime(path));
  }

  let unread = [...folders].filter(comesInTime);
  while (unread.length > 0 && !signal.aborted) {
    const unlisted = (await Promise.all(unread.map(unlistedIn))).flat();
    const ignored = await scope.ignoredIn(new Set(unlisted.map(folderOf)), signal);
    const kept = signal.aborted ? [] : unlisted.filter((path) => !ignored.has(path.replace(/\/$/, "")));
    for (const path of kept) if (accepts(path)) found.push(path);
    unread = kept.filter((path) => path.endsWith("/"));
  }
  return firstInOrder(found, count);
}
