import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { isInside } from "@pi-host/support/paths";
import { pinnedToPath } from "@pi-host/support/programs";
import { gitFolderOf } from "@pi-host/support/project";
import type { Hold, Miss } from "./changes.ts";
import { statsOf } from "./file-state.ts";

const GIT_MS = 10_000;
const GIT_OUTPUT_BYTES = 32_000_000;
/** How far back the moves of one command are looked for. */
const REFLOG_ENTRIES = 200;
/** A folder's own configuration must not make a look at it run a program or fetch anything. */
const HARMLESS = ["-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "protocol.allow=never"];

/** Where a repository stood. `stamp` changes when its `HEAD` may have. */
export interface Head {
  readonly top: string;
  readonly stamp: string;
  readonly commit?: string;
  readonly subject?: string;
}

/** What became of a project's repositories between two snapshots. */
export interface RepositoryEvents {
  readonly misses: readonly Miss[];
  holdOf(path: string): Hold | undefined;
}

function stampOf(top: string, names: readonly string[]): string {
  const data = gitFolderOf(top) ?? top;
  const stamps = names.map((name) => statsOf(join(data, name)));
  return stamps.map((stats) => `${stats?.mtimeMs}:${stats?.size}:${stats?.ino}`).join(" ");
}

/** Reads a project's Git repositories, and never writes to them. Git is started only for one that has changed. */
export class Repositories {
  readonly #env: Readonly<Record<string, string | undefined>>;
  readonly #tracked = new Map<string, { readonly stamp: string; readonly paths: ReadonlySet<string> }>();

  constructor(env: Readonly<Record<string, string | undefined>>) {
    this.#env = { ...env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" };
  }

  isTracked(top: string, path: string): boolean {
    return this.#tracked.get(top)?.paths.has(path) ?? false;
  }

  /** With `keepKnown`, a file that Git has begun to track does not count yet, or it would pass for a new one. */
  async readTracked(top: string, keepKnown: boolean): Promise<void> {
    const known = this.#tracked.get(top);
    const stamp = stampOf(top, ["index"]);
    if (known && (keepKnown || known.stamp === stamp)) return;
    const paths = new Set([top]);
    for (const name of (await this.#git(top, "ls-files", "-z")) ?? []) {
      for (let path = join(top, name); !paths.has(path) && path.length > top.length; path = dirname(path))
        paths.add(path);
    }
    this.#tracked.set(top, { stamp, paths });
  }

  async headsOf(tops: readonly string[], known: readonly Head[]): Promise<Head[]> {
    const heads: Head[] = [];
    for (const top of tops) {
      const stamp = stampOf(top, ["HEAD", "logs/HEAD", "COMMIT_EDITMSG", "ORIG_HEAD", "reftable/tables.list"]);
      const same = known.find((head) => head.top === top && head.stamp === stamp);
      const [commit, subject] = (!same && (await this.#git(top, "log", "-z", "-1", "--format=%H%x00%s"))) || [];
      heads.push(same ?? { top, stamp, commit, subject });
    }
    return heads;
  }

  /** `isNew` says whether a repository has come with all its files. */
  async compare(
    before: readonly Head[],
    after: readonly Head[],
    isNew: (head: Head) => boolean,
  ): Promise<RepositoryEvents> {
    const gone = before.filter(({ top }) => !after.some((head) => head.top === top));
    const made = after.filter(({ top }) => !before.some((head) => head.top === top));
    const missOf = ({ top }: Head): Miss => ({ path: join(top, ".git"), reason: "repository" });
    const misses: Miss[] = [
      ...gone.map((head) => ({ ...missOf(head), isLoss: made.length === 0 })),
      ...made.map(missOf),
    ];
    // A repository that was cloned or moved stays in one piece. One that was only removed gets its files back.
    const whole = [...made.filter(isNew), ...gone.filter(() => made.length > 0)];

    const switched = new Set<string>();
    const unknown: Head[] = [];
    for (const head of after) {
      const old = before.find(({ top }) => top === head.top);
      if (!old || old.stamp === head.stamp) continue;
      const hasMoved = head.commit && head.commit !== old.commit;
      misses.push({ ...missOf(head), ...(hasMoved && { detail: `${head.commit.slice(0, 7)} ${head.subject ?? ""}` }) });
      if (!hasMoved || !old.commit || (await this.#hasOnlyCommitted(head.top, old.commit))) continue;
      const names = await this.#git(head.top, "diff-tree", "-z", "-r", "--name-only", old.commit, head.commit);
      if (!names) unknown.push(head);
      for (const name of names ?? []) switched.add(join(head.top, name));
    }

    const holdOf = (path: string): Hold | undefined => {
      if (whole.some(({ top }) => isInside(top, path))) return "repository";
      return switched.has(path) || unknown.some(({ top }) => isInside(top, path)) ? "git" : undefined;
    };
    return { misses, holdOf };
  }

  /** A commit records files that are there. A checkout, a merge or a reset brings others. */
  async #hasOnlyCommitted(top: string, since: string): Promise<boolean> {
    const moves = (await this.#git(top, "log", "-z", "-g", `-${REFLOG_ENTRIES}`, "--format=%H %gs")) ?? [];
    const count = moves.findIndex((move) => move.startsWith(since));
    return count > 0 && moves.slice(0, count).every((move) => /^\w+ commit( \(amend\))?:/.test(move));
  }

  /** The parts of Git's output, or nothing when it fails or is not installed. */
  async #git(top: string, ...args: string[]): Promise<string[] | undefined> {
    try {
      const options = { env: this.#env, timeout: GIT_MS, maxBuffer: GIT_OUTPUT_BYTES, windowsHide: true };
      const git = pinnedToPath("git", this.#env);
      const { stdout } = await promisify(execFile)(git, ["-C", top, ...HARMLESS, ...args], options);
      return stdout.split("\0").filter((part) => part !== "");
    } catch {
      return undefined;
    }
  }
}
