import { hash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { type ExtensionAPI, errorMessage, hasErrorCode } from "@pi-host/core";
import { mayHaveAcl } from "@pi-host/support/acl";
import { replaceFile } from "@pi-host/support/replace-file";
import * as files from "./file-state.ts";
import { KeptFiles } from "./kept-files.ts";
import { Pace } from "./pace.ts";
import { byPath, diversionTest, isAboutFile, type LeftReason, type Plan, type Route, stateAfter } from "./plan.ts";
import type { RecordWriter } from "./records.ts";

const { free, hasSameContent, isFolder, isLink, isRegular, statsOf, versionOf } = files;

/** How many files are asked about their access lists at once. */
const BATCH_FILES = 500;

/** A folder is emptied before it goes, and made before it is filled. */
function inOrder(routes: readonly Route[]): Route[] {
  const sorted = routes.toSorted(byPath);
  return [...sorted.filter(({ target }) => !target).reverse(), ...sorted.filter(({ target }) => target)];
}

const replacesFile = ({ current, target }: Route): boolean =>
  current !== null && target !== null && isRegular(current.mode) && isRegular(target.mode);

/**
 * Gives `path` its content in one step. Unlike `replaceFile` it does not wait for the disk, which would take most of the
 * time: what it replaces is kept, and what it writes is in a record. `old` is the file whose owner it must keep.
 */
function swapIn(path: string, { mode, bytes }: files.FileState, keep: () => void, old?: fs.Stats): void {
  // The same name each time, so that finishing after a kill removes it.
  const draft = join(dirname(path), `.pi-host-${hash("sha256", path).slice(0, 12)}-0.tmp`);
  if (statsOf(draft)) fs.unlinkSync(draft);
  try {
    if (isLink(mode)) fs.symlinkSync(bytes, draft);
    else {
      fs.writeFileSync(draft, bytes, { flag: "wx", mode });
      const made = fs.lstatSync(draft);
      const isOtherOwner = old && (made.uid !== old.uid || made.gid !== old.gid);
      if (isOtherOwner) fs.chownSync(draft, old.uid, old.gid);
      if (isOtherOwner || made.mode !== mode) fs.chmodSync(draft, mode);
    }
    keep();
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Carries a plan out. Whatever it replaces or removes is kept first. */
export class Restoration {
  readonly kept: KeptFiles;
  /** The first content of files that are left to Git or to another session. */
  readonly earlier: KeptFiles;
  readonly routes: readonly Route[];
  /** The paths that were put back, and those that were removed. Folders are not named. */
  readonly restored: string[] = [];
  readonly removed: string[] = [];
  readonly left: Map<string, LeftReason>;
  /** Why each path that could not be written was not. */
  readonly failures: Map<string, string> = new Map();
  readonly #pi: ExtensionAPI;
  readonly #plan: Plan;
  #isDiverted = diversionTest();

  constructor(pi: ExtensionAPI, plan: Plan) {
    this.#pi = pi;
    this.#plan = plan;
    this.kept = new KeptFiles(pi);
    this.earlier = new KeptFiles(pi, "-earlier");
    this.routes = inOrder(plan.routes);
    this.left = plan.left;
  }

  /** Writes down what `apply` will do, in the form that takes it back again. */
  describe(record: RecordWriter): void {
    for (const { path, current, target } of this.routes) {
      const isKept = current && !isFolder(current.mode);
      record.addKept({ path, before: current, after: target }, isKept ? this.kept.placeOf(path) : undefined);
    }
  }

  async apply(signal?: AbortSignal): Promise<void> {
    const pace = new Pace(signal);
    for (const route of this.#plan.overridden) {
      if (pace.isDue) await pace.rest();
      await this.#attempt(route.path, async () => {
        const state = stateAfter(route, this.#plan.currentState(route.path));
        if (state) this.earlier.write(route.path, state);
      });
    }
    for (let start = 0; start < this.routes.length; start += BATCH_FILES) {
      const batch = this.routes.slice(start, start + BATCH_FILES);
      const replaced = batch.filter(replacesFile).map(({ path }) => path);
      const maySwap = replaced.length === 0 || !(await mayHaveAcl(replaced));
      for (const route of batch) {
        if (pace.isDue) {
          await pace.rest();
          this.#isDiverted = diversionTest();
        }
        await this.#attempt(route.path, () => this.#follow(route, maySwap));
      }
    }
  }

  async #attempt(path: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      // A file that stays is in the way of a folder, or the other way round.
      if (["ENOTDIR", "EEXIST", "ENOTEMPTY"].some((code) => hasErrorCode(error, code))) this.left.set(path, "changed");
      else
        this.failures.set(
          path,
          hasErrorCode(error, "ENOSPC") ? "the disk is full" : errorMessage(error).replace(/, \w+( '.*)?$/s, ""),
        );
    }
  }

  /** Up to the write, all of it is synchronous, so that nothing in this process comes between the check and the change. */
  async #follow(route: Route, maySwap: boolean): Promise<void> {
    const { path } = route;
    const current = this.#isDiverted(path) ? null : this.#plan.currentState(path);
    if (current === null || !hasSameContent(versionOf(current), route.current)) {
      // Another hard link to it may have been restored a moment ago.
      const isThere = current !== null && hasSameContent(versionOf(current), route.target);
      if (!isThere && isAboutFile(route)) this.left.set(path, "changed");
      return;
    }
    const stats = statsOf(path);
    const target = hasSameContent(route.current, route.target) ? undefined : stateAfter(route, current);
    if (current !== this.#plan.editor.unsavedStateOf(path)) free(current?.bytes);
    if (!route.target) return this.#remove(path, stats);
    if (hasSameContent(route.current, route.target)) {
      if (!isLink(route.target.mode)) fs.chmodSync(path, route.target.mode);
    } else {
      if (!target) return void this.left.set(path, "no-copy");
      if (stats?.isFile() && isRegular(target.mode)) await this.#replace(path, stats, target, maySwap);
      else this.#create(path, stats, target);
      free(target.bytes);
    }
    if (!isFolder(route.target.mode)) this.restored.push(path);
  }

  #remove(path: string, stats: fs.Stats | undefined): void {
    if (stats?.isDirectory()) {
      // A folder stays while anything is in it.
      if (fs.readdirSync(path).length === 0) fs.rmdirSync(path);
    } else if (stats) {
      this.kept.adopt(path, stats);
      fs.unlinkSync(path);
      this.removed.push(path);
    }
  }

  #create(path: string, stats: fs.Stats | undefined, target: files.FileState): void {
    if (isFolder(target.mode)) {
      this.#remove(path, stats);
      fs.mkdirSync(path, { recursive: true });
      fs.chmodSync(path, target.mode);
      return;
    }
    if (stats?.isDirectory()) fs.rmdirSync(path);
    else if (!statsOf(dirname(path))?.isDirectory()) fs.mkdirSync(dirname(path), { recursive: true });
    swapIn(path, target, () => stats && !stats.isDirectory() && this.kept.adopt(path, stats));
  }

  async #replace(path: string, stats: fs.Stats, target: files.FileState, maySwap: boolean): Promise<void> {
    const { editor } = this.#plan;
    if (maySwap && stats.nlink === 1 && !editor.takes(path, target.bytes)) {
      try {
        return swapIn(path, target, () => this.kept.adopt(path, stats), stats);
      } catch (error) {
        if (hasErrorCode(error, "ENOSPC")) throw error;
        // Its folder or its owner allows no swap. What is written in place must not be the kept file too.
        fs.rmSync(this.kept.placeOf(path), { force: true });
      }
    }
    const unsaved = editor.unsavedStateOf(path);
    if (unsaved) this.kept.write(path, unsaved);
    else this.kept.copy(path, stats);
    if (stats.mode !== target.mode) fs.chmodSync(path, target.mode);
    await editor.write(path, target.bytes);
    // Also after the editor, which may have formatted the file or not saved it.
    if (!this.#plan.onDisk(path)?.bytes.equals(target.bytes))
      await replaceFile(path, target.bytes, { home: this.#pi.home, hasNoAcl: maySwap });
  }
}
