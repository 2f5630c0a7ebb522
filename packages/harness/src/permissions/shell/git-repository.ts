import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { namesBelow } from "../file-names.ts";
import { indexState, rememberedBy, settingsState } from "./git-memory.ts";
import { listing } from "./listing.ts";

const MAX_SUBMODULES = 64;

/** The settings of a repository that make no command of the table run a program or open a file. All others might. */
const HARMLESS_SETTING = new RegExp(
  `^(?:${String.raw`
    (?:user|author|committer|branch|alias|color|advice|credential|http|url|init|push|pull|fetch|commit|tag|rebase)\..*
    (?:rerere|receive|gc|pack|index|feature|maintenance|include|includeif|lfs|gui|gitflow|github|mergetool|difftool)\..*
    core\.(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol)
    core\.(?:safecrlf|longpaths|quotepath|editor|sshcommand|hookspath|worktree|sparsecheckout(?:cone)?|untrackedcache)
    remote\..*\.(?:url|pushurl|fetch|push|tagopt|prune|mirror|gh-resolved) remote\.pushdefault
    submodule\.(?:.*\.)?(?:url|active|branch) extensions\.(?:worktreeconfig|objectformat|refstorage|relativeworktrees)
    merge\.(?:ff|tool|conflictstyle) diff\.(?:algorithm|renames|tool) status\.showuntrackedfiles gpg\.format`
    .trim()
    .replace(/\s+/g, "|")})$`,
  "s",
);

export interface Repository {
  /** The top of its working tree. */
  readonly top: string;
  /** Nothing in its own configuration or hooks can make a command that only looks run a program. */
  readonly isTame: boolean;
}

function hasHarmlessSettings(output: string): boolean {
  const fields = output.split("\0");
  for (let at = 0; at + 1 < fields.length; at += 2) {
    if (/^(?:system|global|command)$/.test(fields[at] ?? "")) continue;
    const setting = fields[at + 1] ?? "";
    // Git's own monitor is switched on with `true`. Any other value names a program.
    if (/^core\.fsmonitor\n(?:true|false)$/.test(setting)) continue;
    if (!HARMLESS_SETTING.test(setting.split("\n", 1)[0] ?? "")) return false;
  }
  return true;
}

/** The names that `git ls-files` gives. It runs nothing of the repository's. */
export async function trackedFiles(
  args: readonly string[],
  cwd: string,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  const { code, output } = await listing("git", ["-c", "core.fsmonitor=", "ls-files", "-z", ...args], { cwd, signal });
  return code === 0 ? output.split("\0").filter(Boolean) : undefined;
}

/** What Git says of the repository around a folder. */
interface Described {
  /** Nothing where Git sees no repository. */
  readonly top?: string;
  readonly hook: string;
  readonly isHarmless: boolean;
}

/** Git's own answer, so that includes, worktrees and ownership count as they will for the command. */
async function describe(cwd: string, signal: AbortSignal): Promise<Described | undefined> {
  const [places, settings] = await Promise.all([
    listing("git", ["rev-parse", "--git-dir", "--git-path", "hooks/post-index-change", "--show-toplevel"], {
      cwd,
      signal,
    }),
    listing("git", ["config", "--list", "--show-scope", "-z"], { cwd, signal }),
  ]);
  if (places.code === undefined || settings.code === undefined) return undefined;
  if (places.code !== 0) return places.output === "" ? { hook: "", isHarmless: false } : undefined;
  const [, hook = "", top = "", end, ...more] = places.output.split("\n");
  if (end !== "" || more.length > 0) return undefined;
  return { top, hook, isHarmless: settings.code === 0 && hasHarmlessSettings(settings.output) };
}

async function listSubmodules(top: string, signal: AbortSignal): Promise<string[] | undefined> {
  const entries = await trackedFiles(["--stage"], top, signal);
  return entries?.filter((each) => each.startsWith("160000 ")).map((each) => each.slice(each.indexOf("\t") + 1));
}

const described = rememberedBy(settingsState, describe, ({ top }) => top !== undefined);
const submodulesOf = rememberedBy(indexState, listSubmodules);

export async function repositoryAt(cwd: string, signal: AbortSignal): Promise<Repository | "none" | "unknown"> {
  const answer = await described(canonicalPath(cwd), signal);
  if (!answer) return "unknown";
  if (answer.top === undefined) return "none";
  const top = canonicalPath(resolve(answer.top));
  // `core.worktree` could name any folder.
  const isInPlace = existsSync(join(top, ".git")) && namesBelow(top, canonicalPath(cwd)) !== undefined;
  const hasHook = existsSync(resolve(canonicalPath(cwd), answer.hook));
  return { top, isTame: isInPlace && !hasHook && answer.isHarmless };
}

/** `git status` and `git diff` run Git in each submodule, with that one's configuration. */
export async function hasTameSubmodules(top: string, signal: AbortSignal): Promise<boolean> {
  const tops = [top];
  for (const folder of tops) {
    const submodules = await submodulesOf(folder, signal);
    if (!submodules) return false;
    for (const path of submodules.map((each) => join(folder, each))) {
      if (path.includes("\uFFFD")) return false;
      if (!existsSync(join(path, ".git"))) continue;
      const inner = await repositoryAt(path, signal);
      if (typeof inner === "string" || !inner.isTame || tops.push(path) > MAX_SUBMODULES) return false;
    }
  }
  return true;
}
