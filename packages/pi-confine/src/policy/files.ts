import { existsSync, lstatSync } from "node:fs";
import { basename } from "node:path";
import type { GuardedFiles, GuardedPath } from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { repositoryOf } from "@pi-host/support/project";
import type { Mounts } from "../runtime/messages.ts";
import { gitControls, gitDataOf, isFolder } from "./git-data.ts";
import { readSmallFile } from "./small-file.ts";

const NPM_CREDENTIAL = /auth|password|token|secret|otp|\bkey\b|:\/\/[^/\s]*@/i;

/** What a command in one folder may do with files, apart from its temporary folder and caches. */
export interface FilePolicy extends Mounts {
  /** The tops of the repositories that it may commit in. */
  readonly repositories: readonly string[];
  /** All that must not change, with links and hidden files. */
  readonly kept: readonly string[];
}

/** Most hold only a registry and options, without which an install would do something else. */
function isPlainNpmrc({ path, byRule }: GuardedPath): boolean {
  const text = !byRule && basename(path) === ".npmrc" ? readSmallFile(path) : undefined;
  return text !== undefined && !NPM_CREDENTIAL.test(text);
}

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** The session's guarded files, with Git's data opened. */
export function filePolicy({ folders, unreadable, unwritable, readable }: GuardedFiles): FilePolicy {
  const [cwd = ""] = folders;
  if (unreadable.some(({ path }) => isInside(path, cwd))) throw new Error(`${cwd} itself may not be read`);
  // A subagent's worktree lies in a protected folder of the project, and is all that it changes there.
  const around = unwritable.filter(({ path, byRule }) => !byRule && path !== cwd && isInside(path, cwd));
  const roots = folders.filter((folder) => !around.some(({ path }) => isInside(folder, path)));
  const guarded = unwritable.filter(
    (each) => !around.includes(each) && roots.some((root) => isInside(root, each.path)),
  );

  const repositories = [...new Set(roots.flatMap((root) => repositoryOf(root) ?? []))];
  const ownData = repositories.flatMap((top) => gitDataOf(top) ?? []);
  const isGitData = ({ path, byRule }: GuardedPath): boolean => !byRule && basename(path) === ".git" && isFolder(path);
  const innerData = guarded.filter(isGitData).map(({ path }) => path);
  const controls = [...new Set([...ownData, ...innerData])].flatMap(gitControls);
  const kept = [...guarded.filter((each) => !isGitData(each)).map(({ path }) => path), ...controls];
  const open = unreadable.filter(isPlainNpmrc);
  return {
    writable: [...roots, ...ownData.filter((data) => !roots.some((root) => isInside(root, data)))],
    readOnly: [...kept.filter((path) => !isLink(path)), ...controls.filter(isLink).map(canonicalPath)].filter(
      existsSync,
    ),
    hidden: unreadable.filter((each) => !open.includes(each)).map(({ path }) => path),
    readable,
    repositories,
    kept,
  };
}
