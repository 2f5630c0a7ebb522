import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { ancestry } from "./ancestry.ts";
import { canonicalPath, isInside } from "./paths.ts";
import { readRegularFile } from "./regular-file.ts";

const MAX_POINTER_BYTES = 8192;

/** Where subagents' worktrees lie, below the main checkout. */
export const WORKTREES: string = join(".pi", "worktrees");
const IN_WORKTREES = sep + WORKTREES + sep;

/** The line of one of Git's files that name another folder. */
const pointerIn = (file: string): string => readRegularFile(file, MAX_POINTER_BYTES).toString().trim();

/** Where Git keeps its data, if `folder` is the top of a repository, a worktree or a submodule. */
export function gitFolderOf(folder: string): string | undefined {
  let data = join(folder, ".git");
  try {
    const stats = statSync(data, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isFile()) data = resolve(folder, pointerIn(data).replace(/^gitdir: /, ""));
    return existsSync(join(data, "HEAD")) && data !== folder ? data : undefined;
  } catch {
    return undefined;
  }
}

/** The top of the repository or worktree that holds a folder. Like Git it follows links, but it keeps the spelling. */
export function repositoryOf(folder: string): string | undefined {
  const top = ancestry(canonicalPath(folder)).find(gitFolderOf);
  if (!top) return undefined;
  return ancestry(folder).find((each) => canonicalPath(each) === top) ?? top;
}

/** The project of a session: the top of the repository or worktree that holds its folder, or else that folder. */
export function projectOf(folder: string): string {
  return repositoryOf(folder) ?? folder;
}

/** A folder and those above it up to the top of its project, nearest first. */
export function foldersUpToProject(folder: string): string[] {
  const top = projectOf(folder);
  const start = isInside(top, folder) ? folder : canonicalPath(folder);
  const above = ancestry(start).slice(1);
  return [folder, ...above.filter((each) => isInside(top, each))];
}

/** For the top of a linked worktree, the checkout that it was made from. A bare repository has none. */
export function mainCheckoutOf(top: string): string | undefined {
  const data = gitFolderOf(top);
  if (!data) return undefined;
  try {
    const common = resolve(data, pointerIn(join(data, "commondir")));
    return basename(common) === ".git" ? dirname(common) : undefined;
  } catch {
    return undefined;
  }
}

/** For a path in a subagent's worktree, the same path in the main checkout. */
export function originalOfCopy(path: string): string | undefined {
  const at = path.lastIndexOf(IN_WORKTREES);
  if (at < 0) return undefined;
  const [, ...names] = path.slice(at + IN_WORKTREES.length).split(sep);
  return join(path.slice(0, at + 1), ...names);
}
