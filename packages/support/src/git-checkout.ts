import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { formatDuration, startOf } from "./text.ts";

const GIT_MS = 120_000;
const MAX_CAUSE_LENGTH = 400;
const GIT_URL = /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)\S/i;
const REF = /^\w[\w./+@-]*$/;
const COMMIT_ID = /^[\da-f]{4,64}$/i;
/** No hook runs, no link leads into a nested repository, and scripts keep their line endings. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "core.autocrlf=false",
  "protocol.ext.allow=never",
];

/** What a checkout needs of its caller. */
export interface CheckoutPlace {
  /** It is fetched into a new folder in this one, which the caller removes. */
  readonly folder: string;
  readonly signal?: AbortSignal;
  /** Adds `env` to the user's variables, as `pi.exec` does. */
  exec(
    command: string,
    args: readonly string[],
    options: { cwd: string; env: Record<string, string>; timeout: number; signal?: AbortSignal },
  ): Promise<{ stdout: string; stderr: string; code: number | null; killed: boolean }>;
}

type Git = (...args: string[]) => Promise<string>;

export function isGitUrl(text: string): boolean {
  return GIT_URL.test(text);
}

/** Text whose web addresses have lost their user and password. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, "$1");
}

/** Fetches `ref`, and resolves to a name of its commit. */
async function fetchCommit(git: Git, url: string, ref: string): Promise<string> {
  const fetch = (...args: string[]): Promise<string> => git("fetch", "--quiet", "--no-tags", ...args);
  try {
    await fetch("--depth=1", "--", url, ref);
    return "FETCH_HEAD";
  } catch (error) {
    const { message } = error as Error;
    if (COMMIT_ID.test(ref) && /remote ref|unadvertised|not our ref|shallow/.test(message)) {
      // No server takes a short id, and some take no id at all. So it is looked up in the history.
      await fetch("--", url, "+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*");
      const found = await git("rev-parse", "--verify", "--quiet", `${ref}^{commit}`).catch(() => undefined);
      if (found) return found;
    }
    // A plain file server can only give the whole history.
    if (!message.includes("shallow")) throw error;
    await fetch("--", url, ref);
    return "FETCH_HEAD";
  }
}

/** Gets the files of one branch, tag or commit, without submodules. Nothing of the repository runs. */
export async function checkOut(
  place: CheckoutPlace,
  url: string,
  ref: string = "HEAD",
): Promise<{ folder: string; commit: string }> {
  const { signal } = place;
  if (!REF.test(ref)) throw new Error(`${JSON.stringify(ref.slice(0, 80))} cannot name a branch, tag or commit`);
  const base = mkdtempSync(join(place.folder, "git-"));
  const folder = join(base, "files");
  mkdirSync(folder);
  const env = {
    // Set outright, since an agent that a Git hook has started inherits that repository's.
    GIT_DIR: join(base, "git"),
    GIT_WORK_TREE: folder,
    GIT_INDEX_FILE: join(base, "index"),
    // Git fetches only between repositories with one kind of id, whatever the user's default for new ones.
    GIT_DEFAULT_HASH: "sha1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_LFS_SKIP_SMUDGE: "1",
    LC_ALL: "C",
  };

  const git: Git = async (...args) => {
    const words = [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
    const { code, killed, stdout, stderr } = await place
      .exec("git", words, { cwd: folder, env, signal, timeout: GIT_MS })
      .catch((error: NodeJS.ErrnoException) => {
        throw error.code === "ENOENT" ? new Error("git is needed for this, and was not found") : error;
      });
    signal?.throwIfAborted();
    if (code === 0) return stdout.trim();
    const said = withoutCredentials(stderr)
      .replace(/[\s\p{C}]+/gu, " ")
      .trim();
    const cause = killed ? `it took more than ${formatDuration(GIT_MS)}` : startOf(said, MAX_CAUSE_LENGTH);
    throw new Error(`${withoutCredentials(url)} cannot be fetched: ${cause}`);
  };
  const fetchAnew = async (): Promise<string> => {
    rmSync(env.GIT_DIR, { recursive: true, force: true });
    await git("init", "--quiet", "--template=");
    return fetchCommit(git, url, ref);
  };

  const commit = await fetchAnew().catch((error: Error) => {
    if (!error.message.includes("mismatched algorithms")) throw error;
    env.GIT_DEFAULT_HASH = "sha256";
    return fetchAnew();
  });
  await git("checkout", "--quiet", "--detach", commit);
  return { folder, commit: await git("rev-parse", "HEAD") };
}
