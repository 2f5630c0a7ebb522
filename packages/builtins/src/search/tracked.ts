import { execFile } from "node:child_process";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { ExtensionAPI } from "@pi-host/core";
import { findProgram } from "@pi-host/support/programs";
import { repositoryOf } from "@pi-host/support/project";
import { userHome } from "../files/paths.ts";

/** A repository's own `core.fsmonitor` is a program, which reading the index would run. */
const LIST = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];

/** A file or a link that Git tracks although an ignore rule matches it. Its path starts at the search's folder. */
export interface TrackedEntry {
  readonly path: string;
  readonly isFile: boolean;
}

/** ripgrep knows the ignore rules but not the index, and Git ignores no tracked file. */
export async function trackedButIgnored(pi: ExtensionAPI, root: string, signal: AbortSignal): Promise<TrackedEntry[]> {
  const git = repositoryOf(root) && findProgram("git", { PATH: pi.env("PATH"), PATHEXT: pi.env("PATHEXT") });
  if (!git) return [];
  const env = { ...process.env, HOME: userHome(pi), XDG_CONFIG_HOME: pi.env("XDG_CONFIG_HOME") };
  const listing = await promisify(execFile)(git, LIST, {
    cwd: root,
    env,
    signal,
    maxBuffer: Infinity,
    windowsHide: true,
  }).then(
    ({ stdout }) => stdout,
    // Git does not take the folder for a repository, or the time is up.
    () => "",
  );
  const entries = [...new Set(listing.split("\0").slice(0, -1))].map(async (path) => {
    const stats = await lstat(join(root, path)).catch(() => undefined);
    return stats && !stats.isDirectory() ? { path, isFile: stats.isFile() } : [];
  });
  return (await Promise.all(entries)).flat();
}
