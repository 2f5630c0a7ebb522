import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath, expandHome } from "@pi-host/support/paths";
import { foldersUpToProject, mainCheckoutOf } from "@pi-host/support/project";

export const SHARED_SETTINGS = "settings.json";
export const LOCAL_SETTINGS = "settings.local.json";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** A `.claude` folder of the project. */
export interface ProjectPlace {
  readonly root: string;
  /** Where its rules' paths start and its hooks run. */
  readonly folder: string;
  /** The settings files that Claude Code reads for this session. Of the others, only what guards is used. */
  readonly native: readonly string[];
  /** A worktree has nothing of its main checkout but the local settings. */
  readonly isMainCheckout?: boolean;
}

/** The folders that are read. Only `plugins` is ever written. */
export interface Places {
  readonly plugins: string;
  /** The user's Claude Code folder. */
  readonly user: string;
  /** Where an organisation puts its settings. */
  readonly managed: string;
  /** From the session's folder up to its project's top, nearest first, without the user's own. */
  readonly projects: readonly ProjectPlace[];
}

function projectPlaces(cwd: string): ProjectPlace[] {
  const folders = foldersUpToProject(cwd);
  const top = folders.at(-1) ?? cwd;
  const nativeIn = (folder: string): string[] => {
    if (folder === cwd) return [SHARED_SETTINGS, LOCAL_SETTINGS];
    return folder === top ? [LOCAL_SETTINGS] : [];
  };
  const own = folders.map((folder) => ({ root: join(folder, ".claude"), folder, native: nativeIn(folder) }));
  const main = mainCheckoutOf(top);
  if (!main) return own;
  return [...own, { root: join(main, ".claude"), folder: top, native: [LOCAL_SETTINGS], isMainCheckout: true }];
}

export function findPlaces(pi: ExtensionAPI): Places {
  const userHome = pi.env("HOME") || homedir();
  const user = resolve(expandHome(pi.env("CLAUDE_CONFIG_DIR") || "~/.claude", userHome));
  const isUsers = (folder: string): boolean =>
    [user, join(userHome, ".claude")].some((own) => canonicalPath(own) === canonicalPath(folder));
  const projects = projectPlaces(pi.cwd).filter(({ root }) => existsSync(root) && !isUsers(root));
  const managed =
    pi.env("CLAUDE_CODE_MANAGED_SETTINGS_PATH") || MANAGED_FOLDERS[process.platform] || "/etc/claude-code";
  return { plugins: join(pi.home, "plugins"), user, managed, projects };
}
