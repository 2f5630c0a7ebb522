import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath, expandHome } from "@pi-host/support/paths";
import { foldersUpToProject } from "@pi-host/support/project";

/** The folders that are read. Only `plugins` is ever written. */
export interface Places {
  readonly plugins: string;
  /** The user's Claude Code folder. */
  readonly user: string;
  /** Each `.claude` from the session's folder up to its repository's top, nearest first, without the user's own. */
  readonly projects: readonly string[];
}

export function findPlaces(pi: ExtensionAPI): Places {
  const userHome = pi.env("HOME") || homedir();
  const user = resolve(expandHome(pi.env("CLAUDE_CONFIG_DIR") || "~/.claude", userHome));
  const isUsers = (folder: string): boolean =>
    [user, join(userHome, ".claude")].some((own) => canonicalPath(own) === canonicalPath(folder));
  const projects = foldersUpToProject(pi.cwd)
    .map((folder) => join(folder, ".claude"))
    .filter((folder) => existsSync(folder) && !isUsers(folder));
  return { plugins: join(pi.home, "plugins"), user, projects };
}
