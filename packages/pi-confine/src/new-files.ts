// The system can guard only a file that exists. So one that a command has made under a protected name is put to the user.

import { cpSync, lstatSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isPlainControl, namesIn } from "./policy/git-data.ts";

/** Coarse clocks of file systems. */
const SLACK_MS = 2_000;

/** What was there when a command started, or at the last review. */
export interface Watch {
  readonly since: number;
  readonly known: ReadonlySet<string>;
  /** The `versionOf` each file that a permitted call outside the sandbox has written since. */
  readonly permitted: ReadonlySet<string>;
}

function isHarmless(path: string): boolean {
  // The agent itself keeps subagents' worktrees there.
  if (basename(path) === ".pi") return namesIn(path).join() === "worktrees";
  return path.includes(`${sep}.git${sep}`) && isPlainControl(path);
}

/** A link is known by its inode too, since a command can replace it. */
function identify(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isSymbolicLink() ? `${path}\0${stats.ino} ${stats.ctimeMs}` : path;
}

function versionOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return `${path}\0${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
}

/** A folder such as `.husky` is permitted when all that it holds is. */
function isPermitted(path: string, permitted: ReadonlySet<string>): boolean {
  if (permitted.size === 0) return false;
  const names = namesIn(path);
  if (names.length === 0) return permitted.has(versionOf(path));
  return names.every((name) => isPermitted(join(path, name), permitted));
}

export function watchOf(kept: readonly string[]): Watch {
  return { since: Date.now(), known: new Set(kept.map(identify)), permitted: new Set() };
}

export function alsoKnowing(watch: Watch, paths: readonly string[]): Watch {
  return { ...watch, known: new Set([...watch.known, ...paths.map(identify)]) };
}

/** Only as they are now, since the command can still change them. */
export function alsoPermitting(watch: Watch, paths: readonly string[]): Watch {
  return { ...watch, permitted: new Set([...watch.permitted, ...paths.map(versionOf)]) };
}

/** An old file that a new rule guards is not among them. */
export function madeSince({ since, known, permitted }: Watch, kept: readonly string[]): string[] {
  const isRecent = (path: string): boolean =>
    (lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0) > since - SLACK_MS;
  const isNew = (path: string): boolean => !known.has(identify(path)) && isRecent(path);
  return kept.filter((path) => isNew(path) && !isHarmless(path) && !isPermitted(path, permitted));
}

/**
 * Moves the new files out of the project, and gives the folder that has them under their whole paths. Links go first,
 * since an ordinary file counts as protected for as long as one of them leads to it.
 */
export async function setAside(
  findMade: () => Promise<string[]>,
  dataDir: string,
): Promise<{ folder: string; moved: string[] }> {
  mkdirSync(join(dataDir, "set-aside"), { recursive: true });
  const folder = mkdtempSync(join(dataDir, "set-aside", `${new Date().toISOString().slice(0, 10)}-`));
  const links = (await findMade()).filter((path) => lstatSync(path).isSymbolicLink());
  move(links, folder);
  const others = await findMade();
  move(others, folder);
  return { folder, moved: [...links, ...others] };
}

function move(paths: readonly string[], folder: string): void {
  for (const path of paths) {
    const copy = join(folder, path);
    mkdirSync(dirname(copy), { recursive: true });
    const filter = (each: string): boolean => !lstatSync(each).isFIFO() && !lstatSync(each).isSocket();
    cpSync(path, copy, { recursive: true, verbatimSymlinks: true, filter });
    rmSync(path, { recursive: true, force: true });
  }
}
