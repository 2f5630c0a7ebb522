import { join, parse } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type Effects, type ExtensionAPI, errorMessage, type SessionEntry } from "@pi-host/core";
import { isBuildOutput } from "@pi-host/support/made-by-tools";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { projectOf } from "@pi-host/support/project";
import { settlesWithin } from "@pi-host/support/waiting";
import PQueue from "p-queue";
import { userHome } from "../files/paths.ts";
import type { SaveEvent } from "../files/save-hook.ts";
import type { Limits } from "../limits.ts";
import { Announcements } from "./announcements.ts";
import { ChangeStore, lateName, recordsIn } from "./change-store.ts";
import { statsOf } from "./file-state.ts";
import { expireKeptFiles } from "./kept-files.ts";
import { meantBy, NamedFiles } from "./named-files.ts";
import { appendNote } from "./notes.ts";
import { type Privacy, privacyOf } from "./privacy.ts";
import { describeFailure, Project, type Watch } from "./project.ts";
import { isIgnoredInProject } from "./project-tree.ts";
import { RecordWriter } from "./records.ts";
import { TooLargeError } from "./snapshot.ts";

/** All that Git needs. Others, such as `GIT_DIR`, would point it at another repository. */
const GIT_VARIABLES = ["PATH", "HOME", "USERPROFILE", "XDG_CONFIG_HOME", "SystemRoot", "PATHEXT"];

/** A call that may change files. */
export interface Call {
  readonly toolCallId: string;
  readonly effects: Effects;
  /** Where it runs, which for a subagent may be a folder of its own. */
  readonly folder: string;
  /** It changes no file but those of `effects.writes`. */
  readonly namesItsFiles: boolean;
  /** The last entry of the log when it starts. */
  readonly entry: SessionEntry | undefined;
}

interface SessionWatch extends Watch {
  readonly roots: Set<string>;
  /**
   * The paths that its commands name, as long as no snapshot has accounted for them. A file that is read has its stamp,
   * since the command may keep a copy and then write over it.
   */
  readonly named: Map<string, string | undefined>;
  /** Set once the session may have gone on, so that a note would land in the wrong prompt. */
  isLate: boolean;
}

function stampOf(path: string): string | undefined {
  const stats = statsOf(path);
  return stats?.isFile() ? `${stats.mtimeMs}:${stats.size}` : undefined;
}

/** Records what a session's tools change: the files that a call names, or else whatever changes while it runs. */
export class Recorder {
  readonly store: ChangeStore;
  readonly announcements: Announcements;
  readonly privacy: Privacy;
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  /** Keeps the records in their order, also after a cancel, which does not wait for them. */
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #named: NamedFiles;
  /** Those of each of the session's folders. */
  readonly #roots: readonly (readonly string[])[];
  readonly #projects = new Map<string, Project>();
  /** The watched calls that are running, which share one watch. */
  readonly #calls = new Set<string>();
  /** Those of them that were cancelled, each with its end. */
  readonly #cancelled = new Map<string, Promise<unknown>>();
  /** Those that are shell commands, each with the end of its programs. */
  readonly #commands = new Map<string, PromiseWithResolvers<void>>();
  readonly #toldOf = new Set<string>();
  #watch?: SessionWatch;

  constructor(pi: ExtensionAPI, limits: Limits, cwd: string) {
    this.#pi = pi;
    this.#limits = limits;
    this.store = new ChangeStore(pi, limits, cwd);
    this.announcements = new Announcements(pi.dataDir);
    this.privacy = privacyOf(pi);
    const { store, announcements, privacy } = this;
    this.#named = new NamedFiles({
      session: pi.sessionId,
      store,
      announcements,
      maxBytes: limits.undoFileBytes,
      isPrivate: privacy.isPrivate,
    });
    const folders = [...new Set([cwd, ...pi.additionalDirectories].map(canonicalPath))];
    this.#roots = folders
      .filter((folder) => !folders.some((other) => other !== folder && isInside(other, folder)))
      .map((folder) => this.#rootsFor(folder));
    expireKeptFiles(pi, limits);
    pi.registerCleanup(async () => {
      await this.#inOrder(async () => {
        for (const project of this.#projects.values()) if (this.#watch) await project.abandon(this.#watch);
        await this.#endWatch();
      });
      for (const project of this.#projects.values()) project.privacies.delete(privacy);
    });
  }

  /** For a command of the idle session. Resolves once all that its calls have done is recorded. */
  settle(): Promise<void> {
    return this.#inOrder(async () => {
      // The ends of cancelled calls may not have been heard of yet.
      for (const toolCallId of this.#calls) this.#cancel(toolCallId);
      await Promise.all(this.#cancelled.values());
      await this.#endWatch();
      this.#named.callEnded();
    });
  }

  /** Records what commands did that had no snapshot after them, as after a kill. Resolves to what stands in the way for good. */
  async recover(): Promise<string[]> {
    const problems: string[] = [];
    for (const root of this.#roots.flat()) {
      try {
        await this.#projectAt(root).recover();
      } catch (error) {
        if (!(error instanceof TooLargeError)) {
          throw new Error(
            `nothing was changed, because a command's changes cannot be recorded yet: ${errorMessage(error)}`,
          );
        }
        problems.push(describeFailure(root, error));
      }
    }
    return problems;
  }

  /** For an undo, which may finish one more file after a cancel. Whatever comes next waits for that. */
  alone(work: () => Promise<void>): Promise<void> {
    return this.#queue.add(work);
  }

  callStarts({ toolCallId, effects, folder, namesItsFiles, entry }: Call): Promise<void> {
    return this.#inOrder(async () => {
      await this.#endCancelled();
      const writes = effects.writes.map(canonicalPath);
      if (namesItsFiles && !writes.some((path) => statsOf(path)?.isDirectory())) {
        return this.#named.callStarts(toolCallId, writes);
      }
      this.#calls.add(toolCallId);
      const watch = this.#watch ?? (await this.#startWatch(entry));
      this.#watch = watch;
      const isCovered = (path: string): boolean => [...this.#projects.values()].some((project) => project.covers(path));
      const place = canonicalPath(folder);
      if (place !== this.store.cwd && !isCovered(place)) await this.#extend(watch, this.#rootsFor(place));

      const reads = effects.reads.map(canonicalPath);
      for (const path of [...reads, ...writes]) {
        if (watch.named.has(path) || isCovered(path) || !statsOf(path)) continue;
        watch.named.set(path, reads.includes(path) && !isBuildOutput(path) ? stampOf(path) : undefined);
      }
    });
  }

  callEnded(toolCallId: string, outcome: string): Promise<void> {
    return this.#inOrder(async () => {
      if (outcome === "cancelled" && this.#calls.has(toolCallId)) this.#cancel(toolCallId);
      else await this.#release(toolCallId);
      this.#named.callEnded(toolCallId, { isSure: outcome === "done" });
    });
  }

  /** Hears from the shell tool, whose programs go on for a moment after a cancel. */
  commandRuns(toolCallId: string, isRunning: boolean): void {
    if (!isRunning) this.#commands.get(toolCallId)?.resolve();
    else if (this.#calls.has(toolCallId)) this.#commands.set(toolCallId, Promise.withResolvers());
  }

  willSave(event: SaveEvent): Promise<void> {
    return this.#inOrder(async () => {
      const path = canonicalPath(event.path);
      if (this.#watch)
        for (const project of this.#projects.values()) await project.willSave(path, meantBy(path, event));
      this.#named.willSave(path, event);
    });
  }

  /** The watch goes on until the call has really ended. Of a tool that does not say so, that is only a guess. */
  #cancel(toolCallId: string): void {
    if (this.#cancelled.has(toolCallId)) return;
    if (this.#watch) this.#watch.isLate = true;
    const command = this.#commands.get(toolCallId)?.promise;
    const { undoCommandEndMs, undoToolEndMs } = this.#limits;
    const ended = command ? settlesWithin(command, undoCommandEndMs) : delay(undoToolEndMs, undefined, { ref: false });
    this.#cancelled.set(toolCallId, ended);
    // A later call may have the same id.
    const release = async (): Promise<void> => {
      if (this.#cancelled.get(toolCallId) === ended) await this.#release(toolCallId);
    };
    void ended.then(() => this.#inOrder(release)).catch(() => {});
  }

  /** What a cancelled command still writes belongs to its own prompt, and not to the call that starts now. */
  async #endCancelled(): Promise<void> {
    for (const [toolCallId, ended] of [...this.#cancelled]) {
      if (this.#commands.has(toolCallId)) await ended;
      await this.#release(toolCallId);
    }
  }

  async #release(toolCallId: string): Promise<void> {
    this.#cancelled.delete(toolCallId);
    this.#commands.delete(toolCallId);
    if (this.#calls.delete(toolCallId) && this.#calls.size === 0) await this.#endWatch();
  }

  async #startWatch(entry: SessionEntry | undefined): Promise<SessionWatch> {
    const { store } = this;
    const watcher = {
      session: this.#pi.sessionId,
      cwd: store.cwd,
      anchor: store.anchorOf(entry),
      step: crypto.randomUUID(),
    };
    const watch: SessionWatch = {
      watcher,
      roots: new Set(),
      named: new Map(),
      isLate: false,
      saw(path, miss) {
        watch.named.delete(path);
        if (miss?.isLoss) for (const each of watch.named.keys()) if (isInside(path, each)) watch.named.delete(each);
      },
      keep: (record) => {
        const isLate = watch.isLate || this.#pi.signal.aborted;
        const changes = store.finish(record, { step: watcher.step, ...(isLate && { name: lateName(watcher.anchor) }) });
        if (changes && !isLate) appendNote(this.#pi, { changes });
      },
    };
    for (const roots of this.#roots) await this.#extend(watch, roots);
    return watch;
  }

  /** What to take snapshots of for a folder, and what instead if that fails. */
  #rootsFor(folder: string): string[] {
    return isIgnoredInProject(folder, this.#globalIgnoreFile) ? [folder] : [...new Set([projectOf(folder), folder])];
  }

  async #extend(watch: SessionWatch, roots: readonly string[]): Promise<void> {
    if (roots.some((root) => watch.roots.has(root))) return;
    const outcome = await this.#watchOneOf(roots, watch);
    if ("root" in outcome) watch.roots.add(outcome.root);
    else watch.problem = outcome.problem;
  }

  async #watchOneOf(roots: readonly string[], watch: Watch): Promise<{ root: string } | { problem: string }> {
    const home = canonicalPath(userHome(this.#pi));
    let problem: string | undefined;
    for (const root of roots.filter((each) => each !== home && each !== parse(each).root)) {
      problem = await this.#projectAt(root).start(watch);
      if (!problem) return { root };
    }
    if (!problem) return { problem: `no snapshot of ${roots.at(-1)} was taken, because it is not a project's folder` };
    if (!this.#toldOf.has(problem))
      this.#pi.notify(`/undo cannot take back what commands change: ${problem}.`, "warning");
    this.#toldOf.add(problem);
    return { problem };
  }

  async #endWatch(): Promise<void> {
    const watch = this.#watch;
    if (!watch) return;
    this.#watch = undefined;
    for (const each of [this.#calls, this.#cancelled, this.#commands]) each.clear();
    for (const project of this.#projects.values()) await project.end(watch);
    if (this.#pi.signal.aborted) return;
    if (watch.problem) return appendNote(this.#pi, { problem: watch.problem });

    // As with `mv ../draft .`, or from deep in an ignored folder.
    const record = new RecordWriter(recordsIn(this.#pi.dataDir), this.store.cwd);
    for (const [path, stamp] of watch.named) {
      const isRemoval = !statsOf(path);
      if (isRemoval || (stamp && stamp !== stampOf(path)))
        record.miss({ path, reason: "outside", isLoss: true, isRemoval });
    }
    watch.keep(record);
  }

  get #globalIgnoreFile(): string {
    return join(this.#pi.env("XDG_CONFIG_HOME") || join(userHome(this.#pi), ".config"), "git/ignore");
  }

  #projectAt(root: string): Project {
    const pi = this.#pi;
    const project =
      this.#projects.get(root) ??
      pi.shared(`project ${root}`, (scope) => {
        const env = Object.fromEntries(GIT_VARIABLES.map((name) => [name, pi.env(name)]));
        const places = {
          root,
          home: canonicalPath(pi.home),
          dataDir: pi.dataDir,
          globalIgnoreFile: this.#globalIgnoreFile,
          env,
        };
        return new Project(places, this.#limits, scope);
      });
    project.privacies.add(this.privacy);
    this.#projects.set(root, project);
    return project;
  }

  /** A record that fails, as on a full disk, must not fail the call. `/undo` tells of it. */
  #inOrder(work: () => Promise<void>): Promise<void> {
    return this.#queue.add(() =>
      work().catch((error: unknown) => {
        if (!this.#pi.signal.aborted) appendNote(this.#pi, { problem: `a record failed: ${errorMessage(error)}` });
      }),
    );
  }
}
