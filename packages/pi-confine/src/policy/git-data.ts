import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { gitFolderOf } from "@pi-host/support/project";
import { readSmallFile } from "./small-file.ts";

/** What Git runs, and what tells it where to look for that. */
const CONTROLS = ["hooks", "config", "config.worktree", "commondir", "gitdir"];

const PLAIN_SECTION = /^\[(?:core|user|extensions|(?:remote|branch) "[^"]*")\]$/;
const PLAIN_SETTING =
  /^\t(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|objectformat|name|email|url|fetch|remote|merge) = [^\\]*$/;

export const isFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

/** The folder that a commit in this checkout writes to. A `.git` file counts only if it leads where Git would put it. */
export function gitDataOf(top: string): string | undefined {
  const found = gitFolderOf(top);
  if (!found) return undefined;
  const [data, dotGit] = [canonicalPath(found), join(canonicalPath(top), ".git")];
  if (data === dotGit) return data;
  const backPointer = readSmallFile(join(data, "gitdir"))?.trim();
  if (backPointer && basename(dirname(data)) === "worktrees") {
    return canonicalPath(resolve(data, backPointer)) === dotGit ? dirname(dirname(data)) : undefined;
  }
  const [superproject = "", submodule] = data.split(`${sep}.git${sep}modules${sep}`);
  return submodule && dotGit.startsWith(superproject + sep) ? data : undefined;
}

/** The hooks and configuration in a folder of Git's data, with those of its worktrees and submodules. */
export function gitControls(data: string): string[] {
  const names = namesIn(data);
  const below = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  // A submodule's name may have slashes.
  const inModule = (path: string): string[] =>
    namesIn(path).some((name) => name === "HEAD") ? gitControls(path) : below(path).flatMap(inModule);
  return [
    ...CONTROLS.filter((name) => names.includes(name)).map((name) => join(data, name)),
    ...below(join(data, "worktrees")).flatMap(gitControls),
    ...below(join(data, "modules")).flatMap(inModule),
  ];
}

/** Whether one of those is as `git init`, `git clone` or `git worktree add` makes it. */
export function isPlainControl(path: string): boolean {
  const name = basename(path);
  if (name === "gitdir") return true;
  if (name === "hooks") return isFolder(path) && namesIn(path).every((hook) => hook.endsWith(".sample"));
  const text = readSmallFile(path);
  if (name === "commondir") return text?.trim() === "../.." && basename(dirname(dirname(path))) === "worktrees";
  return !!text?.split("\n").every((line) => line === "" || PLAIN_SECTION.test(line) || PLAIN_SETTING.test(line));
}
