import { hash } from "node:crypto";
import { basename, join } from "node:path";
import { errorMessage, hasErrorCode, type SharedScope } from "@pi-host/core";
import { expire, pathsIn } from "@pi-host/support/expiry";
import PQueue from "p-queue";
import type { Limits } from "../limits.ts";
import { Announcements, type Authorship } from "./announcements.ts";
import { lateName, recordsIn } from "./change-store.ts";
import { changeBetween, type Miss } from "./changes.ts";
import { type FileState, isSameState } from "./file-state.ts";
import type { Privacy } from "./privacy.ts";
import { isInUse, isWatching, ProjectCopy, type Watcher } from "./project-copy.ts";
import { ProjectTree } from "./project-tree.ts";
import { RecordWriter } from "./records.ts";
import { Repositories } from "./repositories.ts";
import { TooLargeError } from "./snapshot.ts";

/** Takes down what changes in a project while a session's commands run. */
export interface Watch {
  readonly watcher: Watcher;
  /** A snapshot has accounted for this path. */
  saw?(path: string, miss?: Miss): void;
  /** The folders of the projects that it watches. One may lie in another that ignores it, as a subagent's worktree does. */
  readonly roots?: ReadonlySet<string>;
  /** Finishes the record of one snapshot. */
  keep(record: RecordWriter): void;
  /** Why the changes are not all known. */
  problem?: string;
}

export interface ProjectPlaces {
  readonly root: string;
  readonly home: string;
  readonly dataDir: string;
  readonly globalIgnoreFile: string;
  /** What Git is started with. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

export function describeFailure(root: string, error: unknown): string {
  const cause = hasErrorCode(error, "ENOSPC") ? "the disk of the agent's home folder is full" : errorMessage(error);
  return `no snapshot of ${root} was taken, because ${cause}`;
}

/** One project, for all the sessions of a process. What changes while nobody watches is the user's own work. */
export class Project {
  /** One for each session. A file that is private to any of them is not copied. */
  readonly privacies: Set<Privacy> = new Set();
  readonly #places: ProjectPlaces;
  readonly #limits: Limits;
  readonly #signal: AbortSignal;
  readonly #baselines: string;
  /** What the names of this project's baselines start with. */
  readonly #prefix: string;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #watches = new Set<Watch>();
  /** What `write` and `edit` have saved since the last snapshot. They record that themselves. */
  readonly #saved = new Map<string, FileState>();
  #copy?: ProjectCopy;
  #tooLarge?: TooLargeError;

  constructor(places: ProjectPlaces, limits: Limits, scope: SharedScope) {
    this.#places = places;
    this.#limits = limits;
    this.#signal = scope.signal;
    this.#baselines = join(places.dataDir, "baselines");
    this.#prefix = `${hash("sha256", places.root).slice(0, 16)}-`;
    scope.registerCleanup(() => this.#queue.add(() => this.#close()));
  }

  /** Resolves to why the project cannot be watched, if so. */
  start(watch: Watch): Promise<string | undefined> {
    return this.#queue.add(() => this.#takeSnapshot([...this.#watches, watch]));
  }

  end(watch: Watch): Promise<void> {
    return this.#queue.add(async () => {
      if (this.#watches.has(watch)) await this.#takeSnapshot([...this.#watches].filter((each) => each !== watch));
    });
  }

  covers(path: string): boolean {
    return this.#copy?.snapshots.covers(path) ?? false;
  }

  /** Call it before `write` or `edit` saves a file, so that what a running command did to it comes first. */
  willSave(path: string, state: FileState): Promise<void> {
    return this.#queue.add(async () => {
      if (this.#watches.size === 0) return;
      await this.#takeSnapshot([...this.#watches]);
      this.#saved.set(path, state);
    });
  }

  /** For a session that closes while its commands are still ending. Their record is made later, as after a kill. */
  abandon(watch: Watch): Promise<void> {
    return this.#queue.add(() => {
      if (this.#watches.size === 1 && this.#watches.delete(watch)) this.#close();
    });
  }

  /** Records what commands did that had no snapshot after them. What fails is left for another try, and rejects. */
  recover(): Promise<void> {
    return this.#queue.add(() => this.#recover({ dropOnFailure: false }));
  }

  /** Tells the watches what has changed, and goes on with `next`. Resolves to what went wrong, if anything. */
  async #takeSnapshot(next: readonly Watch[]): Promise<string | undefined> {
    const watches = [...this.#watches];
    this.#watches.clear();
    try {
      if (this.#tooLarge) throw this.#tooLarge;
      this.#signal.throwIfAborted();
      this.#copy ??= await this.#open();
      if (watches.length > 0) await this.#record(this.#copy, watches);
      else {
        await this.#copy.followRules([...new Set([...this.privacies].map((each) => each.rules()))].sort().join());
        await this.#copy.snapshots.take();
      }
      this.#copy.save(next.map(({ watcher }) => watcher));
      for (const watch of next) this.#watches.add(watch);
      return undefined;
    } catch (error) {
      if (error instanceof TooLargeError) this.#tooLarge = error;
      const problem = describeFailure(this.#places.root, error);
      for (const watch of watches) watch.problem = problem;
      // The copy from before a command may yet bring its files back. Any other only takes room.
      this.#close({ drop: watches.length === 0 && !this.#signal.aborted });
      return problem;
    } finally {
      this.#saved.clear();
    }
  }

  async #record({ snapshots }: ProjectCopy, watches: readonly Watch[], until?: number): Promise<void> {
    const { dataDir } = this.#places;
    const records = new Map(watches.map((watch) => [watch, new RecordWriter(recordsIn(dataDir), watch.watcher.cwd)]));
    const { takenAt } = snapshots.sight;
    let authorOf: Authorship | undefined;
    try {
      await snapshots.take({
        until,
        changed: (path, old, after, heldBy) => {
          const saved = this.#saved.get(path);
          const before = saved ? { ...saved, mode: after?.mode ?? saved.mode } : old;
          if (isSameState(before, after)) return;
          const change = changeBetween(path, before, after);
          authorOf ??= new Announcements(dataDir).since(takenAt);
          for (const [watch, record] of records) {
            const author = authorOf(change, watch.watcher.session);
            if (author !== "accounted") record.add({ ...change, heldBy: author === "shared" ? "session" : heldBy });
            watch.saw?.(path);
          }
        },
        missed(miss) {
          for (const [watch, record] of records) {
            if (watch.roots?.has(miss.path)) continue;
            record.miss(miss);
            watch.saw?.(miss.path, miss);
          }
        },
      });
      for (const [watch, record] of records) watch.keep(record);
    } finally {
      for (const record of records.values()) record.discard();
    }
  }

  async #recover({ dropOnFailure }: { dropOnFailure: boolean }): Promise<void> {
    for (const folder of await pathsIn(this.#baselines)) {
      const copy = basename(folder).startsWith(this.#prefix) && isWatching(folder) ? this.#tryOpen(folder) : undefined;
      if (!copy) continue;
      let drop = false;
      try {
        const stopped = copy.resume();
        const watches = stopped?.watchers.map((watcher) => ({
          watcher,
          keep: (record: RecordWriter) => void record.finish({ name: lateName(watcher.anchor), step: watcher.step }),
        }));
        if (watches) await this.#record(copy, watches, stopped?.until);
        copy.save([]);
      } catch (error) {
        if (!dropOnFailure || this.#signal.aborted) throw error;
        drop = true;
      } finally {
        copy.close({ drop });
      }
    }
  }

  /** Takes the first of the project's baselines that no other process has. */
  async #open(): Promise<ProjectCopy> {
    await this.#recover({ dropOnFailure: true });
    for (let number = 0; ; number++) {
      const copy = this.#tryOpen(join(this.#baselines, this.#prefix + number));
      if (!copy) continue;
      void expire(this.#baselines, { days: this.#limits.undoDays, bytes: this.#limits.undoBaselineBytes, isInUse });
      return copy;
    }
  }

  #tryOpen(folder: string): ProjectCopy | undefined {
    const { root, home, globalIgnoreFile, env } = this.#places;
    return ProjectCopy.tryOpen({
      folder,
      tree: new ProjectTree(root, home, globalIgnoreFile),
      repositories: new Repositories(env),
      limits: this.#limits,
      signal: this.#signal,
      isPrivate: (path) => [...this.privacies].some((privacy) => privacy.isPrivate(path)),
    });
  }

  #close(options?: { drop: boolean }): void {
    const copy = this.#copy;
    this.#copy = undefined;
    copy?.close(options);
  }
}
