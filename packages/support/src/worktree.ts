import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isBuildOutput, isInstalled } from "./made-by-tools.ts";
import { canonicalPath, isInside } from "./paths.ts";
import { findProgram } from "./programs.ts";
import { mainCheckoutOf, repositoryOf, WORKTREES } from "./project.ts";
import { runningJobs } from "./shared-hooks.ts";

const GIT_TIMEOUT_MS = 120_000;
const MAX_NAME_LENGTH = 40;

/** What a worktree needs of `pi`. */
export interface WorktreeHost {
  readonly cwd: string;
  env(name: string): string | undefined;
  notify(text: string): void;
  callHook(hook: typeof runningJobs, event: { jobs: [] }): Promise<{ jobs: { cwd: string }[] }>;
  exec(
    command: string,
    args: readonly string[],
    options: { cwd: string; env: Record<string, string>; timeout: number; signal?: AbortSignal },
  ): Promise<{ stdout: string; stderr: string; code: number | null }>;
}

export type Git = (cwd: string, args: readonly string[], signal?: AbortSignal) => Promise<string>;

/** Nobody is asked about these calls, so they run no program that the repository's own configuration names. */
export async function gitFor(pi: Pick<WorktreeHost, "env" | "exec">, top: string): Promise<Git> {
  const program = findProgram("git", { PATH: pi.env("PATH"), PATHEXT: pi.env("PATHEXT") });
  if (!program) throw new Error("A worktree needs git, which is not on the PATH.");
  const settings = new Map([
    ["core.hooksPath", "/dev/null"],
    ["core.fsmonitor", "false"],
    ["submodule.recurse", "false"],
    ["status.showUntrackedFiles", "normal"],
  ]);
  const git: Git = async (cwd, args, signal) => {
    const env: Record<string, string> = { GIT_CONFIG_COUNT: String(settings.size) };
    for (const [index, [key, value]] of [...settings].entries()) {
      env[`GIT_CONFIG_KEY_${index}`] = key;
      env[`GIT_CONFIG_VALUE_${index}`] = value;
    }
    const { stdout, stderr, code } = await pi.exec(program, args, { cwd, env, timeout: GIT_TIMEOUT_MS, signal });
    if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim() || "it was stopped"}`);
    return stdout.trim();
  };
  const configured = await git(top, ["config", "--list", "--name-only", "--show-scope"]);
  for (const [, key = ""] of configured.matchAll(/^(?:local|worktree)\t(filter\..*)$/gm)) settings.set(key, "");
  return git;
}

/** Git reads every other worktree's files as it adds or removes one, and fails on one that is half made. */
let lastChange: Promise<unknown> = Promise.resolve();

function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

/** In the main checkout, so that one worktree never holds another, and takes it along when it is removed. */
function worktreesFolder(top: string): string {
  const checkout = canonicalPath(mainCheckoutOf(top) ?? top);
  const folder = join(checkout, WORKTREES);
  if (!isInside(checkout, canonicalPath(folder))) throw new Error(`${folder} is a link that leaves the project.`);
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, ".gitignore"), "*\n", { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return folder;
}

/**
 * Runs `work` in a new worktree of the last commit, on a branch of its own. One that has no changes afterwards is
 * removed. Any other is named to the user, and in `kept` or the error.
 */
export async function inWorktree<Result>(
  pi: WorktreeHost,
  { label, signal }: { label: string; signal: AbortSignal },
  work: (cwd: string) => Promise<Result>,
): Promise<{ result: Result; kept?: string }> {
  const top = repositoryOf(pi.cwd);
  if (!top) throw new Error(`A worktree needs a Git repository, and ${pi.cwd} is in none.`);
  const git = await gitFor(pi, top);
  const base = await git(top, ["rev-parse", "--verify", "HEAD"], signal).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new Error(`A worktree needs a commit, and ${top} has none.`, { cause });
  });
  const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? ["agent"];
  const name = `${words.join("-").slice(0, MAX_NAME_LENGTH)}-${randomUUID().slice(0, 8)}`;
  const folder = join(worktreesFolder(top), name);
  const branch = `pi-host/${name}`;
  // With no signal: a checkout that is cut short would pass for changes.
  await inTurn(() => git(top, ["worktree", "add", "--quiet", "-b", branch, folder, base]));

  async function removeIfUnchanged(): Promise<boolean> {
    const tips = await git(folder, ["rev-parse", "HEAD", `refs/heads/${branch}`]);
    if (tips.split(/\s+/).some((tip) => tip !== base)) return false;
    const { jobs } = await pi.callHook(runningJobs, { jobs: [] });
    if (jobs.some(({ cwd }) => isInside(folder, cwd))) return false;
    // Git would remove ignored files, which may be what the work was for.
    const ignored = await git(folder, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    const isWork = (path: string): boolean => !path.split("/").some((name) => isInstalled(name) || isBuildOutput(name));
    if (ignored.split("\0").filter(Boolean).some(isWork)) return false;
    // Without --force, Git refuses when a file has changed or is new.
    await inTurn(() => git(top as string, ["worktree", "remove", folder]));
    await git(top as string, ["branch", "--delete", "--force", branch]).catch(() => {});
    return true;
  }

  const start = join(folder, relative(canonicalPath(top), canonicalPath(pi.cwd)));
  const [outcome] = await Promise.allSettled([work(existsSync(start) ? start : folder)]);
  const isRemoved = await removeIfUnchanged().catch(() => false);
  const kept = isRemoved
    ? undefined
    : `The changes of ${label} are in the worktree ${folder}, on the branch ${branch}.`;
  if (kept) pi.notify(kept);
  if (outcome.status === "fulfilled") return { result: outcome.value, kept };
  if (!kept || signal.aborted) throw outcome.reason;
  throw new Error(`${Object(outcome.reason).message ?? outcome.reason}\n${kept}`, { cause: outcome.reason });
}
