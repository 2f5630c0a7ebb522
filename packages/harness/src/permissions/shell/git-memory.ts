import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ancestry } from "@pi-host/support/ancestry";
import { canonicalPath } from "@pi-host/support/paths";
import { gitFolderOf } from "@pi-host/support/project";
import { readRegularFile } from "@pi-host/support/regular-file";

const MAX_FILE_BYTES = 256 * 1024;
const MAX_ANSWERS = 64;
/** A file system's clock may be this coarse, so a file that is newer could change again unseen. */
const CLOCK_STEP_MS = 2_000;

const textOf = (path: string): string | null =>
  existsSync(path) ? readRegularFile(path, MAX_FILE_BYTES).toString("latin1") : null;

/** All that decides which repository Git finds from `cwd`, and its settings. Nothing where that cannot be told. */
export function settingsState(cwd: string): string | undefined {
  const { env } = process;
  // Git also takes a folder with a HEAD for a repository.
  const top = ancestry(canonicalPath(cwd)).find((each) =>
    [".git", "HEAD"].some((name) => existsSync(join(each, name))),
  );
  const data = top && gitFolderOf(top);
  if (!data || env.GIT_DIR || env.GIT_COMMON_DIR || env.GIT_CONFIG) return undefined;
  const common = resolve(data, textOf(join(data, "commondir"))?.trim() ?? ".");
  const own = [join(common, "config"), join(data, "config.worktree"), join(data, "HEAD")].map(textOf);
  // An included file could be anywhere.
  if (own[0] === null || own.some((text) => text && /\[\s*include/i.test(text))) return undefined;
  const users = [
    env.GIT_CONFIG_GLOBAL ?? join(homedir(), ".gitconfig"),
    join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "config"),
  ];
  const isWhole = ["objects", "refs"].every((name) => existsSync(join(common, name)));
  return JSON.stringify([canonicalPath(data), top, isWhole, own, users.map(textOf)]);
}

/** Tells one version of a repository's index from the next. */
export function indexState(top: string): string | undefined {
  const data = gitFolderOf(top);
  if (!data || process.env.GIT_INDEX_FILE || process.env.GIT_DIR) return undefined;
  const stats = statSync(join(data, "index"), { throwIfNoEntry: false });
  if (!stats) return data;
  return Date.now() - stats.ctimeMs > CLOCK_STEP_MS ? [data, stats.ino, stats.size, stats.ctimeMs].join() : undefined;
}

/** Keeps Git's answer for a folder while the files that it came from are as they were. To ask takes far longer. */
export function rememberedBy<Answer>(
  stateOf: (folder: string) => string | undefined,
  ask: (folder: string, signal: AbortSignal) => Promise<Answer | undefined>,
  isWorthKeeping: (answer: Answer) => boolean = () => true,
): (folder: string, signal: AbortSignal) => Promise<Answer | undefined> {
  const answers = new Map<string, { state: string; answer: Answer }>();
  const stateNow = (folder: string): string | undefined => {
    try {
      return stateOf(folder);
    } catch {
      return undefined;
    }
  };
  return async (folder, signal) => {
    const state = stateNow(folder);
    const known = answers.get(folder);
    if (known && known.state === state) return known.answer;
    const answer = await ask(folder, signal);
    if (answers.size >= MAX_ANSWERS) answers.clear();
    if (state && answer && isWorthKeeping(answer) && state === stateNow(folder)) answers.set(folder, { state, answer });
    return answer;
  };
}
