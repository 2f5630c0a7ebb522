import { randomUUID } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { gitFolderOf } from "@pi-host/support/project";
import { type Git, gitFor } from "@pi-host/support/worktree";
import { readSmallFile } from "./small-file.ts";

const SECOND_MS = 1_000;

interface Repository {
  readonly git: Git;
  /** The text of the user's own list of files to ignore. */
  readonly ignored: string;
  readonly hooksPath?: string;
}

export interface Prepared {
  /** For a command's variables. It holds for this checkout, and not for one that a test makes. */
  readonly setting: readonly [key: string, value: string];
  /** The hidden files that are in the index. */
  readonly tracked: readonly string[];
}

const literalPattern = (path: string): string => path.replace(/[*?[\]\\ ]/g, "\\$&").replaceAll("\n", "?");
const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Lets a confined Git work in a checkout that has hidden files: it takes them for ignored, or for unchanged. */
export class GitView {
  readonly #pi: Pick<ExtensionAPI, "env" | "exec">;
  readonly #top: string;
  #repository?: Promise<Repository>;
  #last?: Prepared & { readonly key: string };

  constructor(pi: Pick<ExtensionAPI, "env" | "exec">, top: string) {
    this.#pi = pi;
    this.#top = top;
  }

  /** Where `core.hooksPath` leads. */
  async hooksPath(): Promise<string | undefined> {
    return (await this.#read())?.hooksPath;
  }

  /** Nothing where no file of the checkout is hidden. `folder` takes the files that the setting names. */
  async prepare(hidden: readonly string[], folder: string, signal: AbortSignal): Promise<Prepared | undefined> {
    const paths = hidden.filter((path) => isInside(this.#top, path));
    const data = gitFolderOf(this.#top);
    const repository = paths.length > 0 && (await this.#read());
    if (!data || !repository) return undefined;

    const index = join(data, "index");
    const key = (): string => JSON.stringify([folder, changedAt(index), paths, paths.map(changedAt)]);
    if (this.#last?.key === key()) return this.#last;

    const names = paths.map((path) => relative(this.#top, path));
    const query = ["--literal-pathspecs", "ls-files", "-z", "--", ...names];
    // With a broken index, the command may be the one that mends it.
    const listed = await repository.git(this.#top, query, signal).catch(() => "");
    const tracked = names.filter((name) => `\0${listed}`.includes(`\0${name}\0`)).map((name) => join(this.#top, name));
    const file = join(folder, randomUUID());
    const patterns = names.map((name) => `/${literalPattern(name)}`);
    writeFileSync(`${file}.ignore`, [repository.ignored, ...patterns, ""].join("\n"));
    const lines = ["[core]", `excludesFile = ${JSON.stringify(`${file}.ignore`)}`];
    if (tracked.length > 0) {
      // Git then compares only sizes and times, which the stand-ins have.
      lines.push("checkStat = minimal", "trustctime = false");
      await this.#outdate(tracked, index, repository.git, signal);
    }
    writeFileSync(file, `${lines.join("\n")}\n`);
    signal.throwIfAborted();
    const condition = `includeIf.gitdir:${literalPattern(canonicalPath(data))}.path`;
    this.#last = { key: key(), setting: [condition, file], tracked };
    return this.#last;
  }

  /** Git reads a file that is not older than its index by a whole second, as after a clone. So this renews the index. */
  async #outdate(tracked: readonly string[], index: string, git: Git, signal: AbortSignal): Promise<void> {
    const newest = Math.max(...tracked.map(changedAt));
    const settledAt = (Math.floor(newest / SECOND_MS) + 1) * SECOND_MS;
    if (changedAt(index) >= settledAt) return;
    // The file system's clock lags a little.
    await delay(Math.max(0, Math.min(settledAt - Date.now(), SECOND_MS) + 20), undefined, { signal });
    const refresh = ["update-index", "-q", "--ignore-submodules", "--refresh", "--force-write-index"];
    // Another Git may hold the lock.
    await git(this.#top, refresh).catch(() => {});
  }

  /** Nothing where Git is missing, or cannot read the repository. */
  #read(): Promise<Repository | undefined> {
    this.#repository ??= gitFor(this.#pi, this.#top).then(async (git) => {
      const query = ["config", "--show-scope", "--type=path", "--get-regexp", "^core\\.(excludesfile|hookspath)$"];
      const lines = await git(this.#top, query).catch(() => "");
      // The scope `command` has the settings of `gitFor` itself.
      const found = [...lines.matchAll(/^(?!command)\w+\tcore\.(\w+) (.+)$/gm)];
      const paths = new Map(found.map(([, name, path = ""]) => [name, canonicalPath(resolve(this.#top, path))]));
      const configHome = this.#pi.env("XDG_CONFIG_HOME") || join(this.#pi.env("HOME") || homedir(), ".config");
      const ignored = readSmallFile(paths.get("excludesfile") ?? join(configHome, "git", "ignore")) ?? "";
      return { git, ignored, hooksPath: paths.get("hookspath") };
    });
    return this.#repository.catch(() => undefined);
  }
}
