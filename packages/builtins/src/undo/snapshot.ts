import { type Stats, statfsSync } from "node:fs";
import { sep } from "node:path";
import { isBuildOutput, isInstalled } from "@pi-host/support/made-by-tools";
import { formatBytes } from "@pi-host/support/text";
import type { Limits } from "../limits.ts";
import { grouped } from "../support/text.ts";
import type { Baseline, Row } from "./baseline.ts";
import type { Hold, Miss } from "./changes.ts";
import { type FileState, isFolder, isRegular, isSameState, readState, statsOf } from "./file-state.ts";
import { Pace } from "./pace.ts";
import { entryOf, isTooRecent, type ProjectTree, type Unkept } from "./project-tree.ts";
import type { Head, Repositories } from "./repositories.ts";

/** A copy leaves as much room again as it takes, and this on top, for the session's log. */
const SPARE_BYTES = 1_000_000;

/** A project that is past a limit. Trying again would only cost time. */
export class TooLargeError extends Error {}

/** Hears how a project differs from its last snapshot. */
export interface Differences {
  /** What has changed after this time is not heard of. */
  readonly until?: number;
  changed(path: string, before: FileState | undefined, after: FileState | undefined, heldBy: Hold | undefined): void;
  missed(miss: Miss): void;
}

/** What a snapshot saw beside the baseline, as plain data. */
export interface Sight {
  readonly takenAt: number;
  readonly unkept: readonly Unkept[];
  readonly heads: readonly Head[];
}

export interface SnapshotParts {
  readonly tree: ProjectTree;
  readonly repositories: Repositories;
  readonly baseline: Baseline;
  /** Where the baseline is stored. */
  readonly folder: string;
  readonly limits: Limits;
  readonly signal: AbortSignal;
  /** Whether a file must not be copied. */
  isPrivate(path: string): boolean;
}

interface Look {
  readonly changed: Map<string, Stats>;
  readonly gone: string[];
  readonly unkept: Unkept[];
  readonly tops: string[];
  readonly newBytes: number;
}

function isAsBefore(row: Row | undefined, stats: Stats): boolean {
  if (row?.mode !== stats.mode) return false;
  return isFolder(row.mode) || (row.changedAt === stats.ctimeMs && row.size === stats.size && row.inode === stats.ino);
}

function* unkeptChanges({ unkept: before, takenAt }: Sight, after: readonly Unkept[]): Generator<Miss> {
  const rebuilt = new Set(
    after
      .filter(({ path, writtenAt = 0 }) => isBuildOutput(path) && isTooRecent(writtenAt, takenAt))
      .map(({ path }) => path),
  );
  const old = new Map(before.map(({ path, marks }) => [path, marks]));
  const now = new Map(after.map(({ path, marks }) => [path, marks]));
  for (const [path, reason] of new Map([...before, ...after].map((each) => [each.path, each.reason]))) {
    const [oldMarks, marks] = [old.get(path) ?? [], new Set(now.get(path))];
    const lost = oldMarks.filter((mark) => !marks.has(mark));
    if (lost.length === 0 && marks.size === oldMarks.length) continue;
    const isLoss = lost.length > 0 && !isInstalled(path) && !rebuilt.has(path);
    const entries = new Set([...marks].map(entryOf));
    // The sample of a large folder shifts with each new entry, so the disk has the last word.
    const isRemoval = isLoss && lost.map(entryOf).some((entry) => !entries.has(entry) && !statsOf(path + entry));
    yield { path, reason, isLoss, isRemoval };
  }
}

/** Brings a project's baseline up to date. It looks at each file's times, and reads only those that have changed. */
export class Snapshots {
  sight: Sight = { takenAt: 0, unkept: [], heads: [] };
  readonly #parts: SnapshotParts;

  constructor(parts: SnapshotParts) {
    this.#parts = parts;
  }

  /** Whether a change of this path would be noticed for sure. */
  covers(path: string): boolean {
    return this.#parts.baseline.rows.has(path);
  }

  /** Without `differences`, whatever has changed is the user's doing and is only taken in. The caller saves the baseline. */
  async take(differences?: Differences): Promise<void> {
    const { baseline, folder, limits, repositories, signal, isPrivate } = this.#parts;
    const [previous, takenAt] = [this.sight, Date.now()];
    const pace = new Pace(signal);
    const { changed, gone, unkept, tops, newBytes } = await this.#look(differences !== undefined, pace);
    const disk = newBytes > 0 ? statfsSync(folder) : undefined;
    const hasRoom = !disk || disk.bavail * disk.bsize > 2 * newBytes + SPARE_BYTES;
    // After a command the old contents matter, and the new ones can wait for the next snapshot.
    if (!hasRoom && !differences) throw new Error("the disk of the agent's home folder is too full for a copy");

    const heads = await repositories.headsOf(tops, previous.heads);
    // A submodule, for one, is cloned into a folder that is there and empty.
    const isNew = ({ top, commit }: Head): boolean =>
      (changed.has(top) && !baseline.rows.has(top)) ||
      (commit !== undefined && ![...baseline.rows.keys()].some((path) => path.startsWith(top + sep)));
    const events = differences && (await repositories.compare(previous.heads, heads, isNew));
    const paths = [...gone, ...changed.keys()];
    const inodes = new Set(paths.map((path) => baseline.rows.get(path)?.inode));
    // Its origin is not kept, so it may be the only copy.
    const isMovedIn = (stats: Stats): boolean =>
      stats.isFile() &&
      stats.birthtimeMs > 0 &&
      !isTooRecent(stats.birthtimeMs, previous.takenAt) &&
      !inodes.has(stats.ino);

    for (const path of paths) {
      if (pace.isDue) await pace.rest();
      const [row, stats] = [baseline.rows.get(path), changed.get(path)];
      const isSecret = [row, stats].some((each) => each && isRegular(each.mode)) && isPrivate(path);
      const bytes = row && !isSecret ? baseline.contentOf(row) : undefined;
      const old = row && bytes && { mode: row.mode, bytes };
      const state = stats && !isSecret ? this.#read(path, stats) : undefined;
      baseline.set(path, stats && this.#rowFor({ stats, state, row, old, takenAt, hasRoom }));

      const isTooLate = stats && stats.ctimeMs > (differences?.until ?? Infinity);
      if (!differences || isTooLate || (old && isSameState(old, state))) continue;
      if ((row && !old) || (stats && !state) || (!row && state?.stamp)) {
        const isHuge = Math.max(row?.size ?? 0, stats?.size ?? 0) > limits.undoFileBytes;
        const reason = isHuge ? "huge" : "unreadable";
        differences.missed({
          path,
          reason: isSecret ? "private" : reason,
          isLoss: row !== undefined,
          isRemoval: !stats,
        });
      } else if (!row && stats && isMovedIn(stats)) differences.missed({ path, reason: "moved-in" });
      else differences.changed(path, old, state, events?.holdOf(path));
    }

    if (events) for (const miss of [...unkeptChanges(previous, unkept), ...events.misses]) differences.missed(miss);
    this.sight = { takenAt, unkept, heads };
  }

  /** After the rules have changed: drops the copies of files that are private now, and has the others read again. */
  async applyPrivacy(): Promise<void> {
    const { baseline, signal, isPrivate } = this.#parts;
    const pace = new Pace(signal);
    for (const [path, row] of baseline.rows) {
      if (pace.isDue) await pace.rest();
      if (isRegular(row.mode) && (row.length === undefined || isPrivate(path))) baseline.set(path, undefined);
    }
    baseline.rewrite();
  }

  #rowFor(file: {
    stats: Stats;
    state: FileState | undefined;
    row: Row | undefined;
    old: FileState | undefined;
    takenAt: number;
    hasRoom: boolean;
  }): Row {
    const { stats, state, row, old, takenAt, hasRoom } = file;
    const seen = { mode: stats.mode, size: stats.size, changedAt: stats.ctimeMs, inode: stats.ino };
    if (!state || state.stamp) return seen;
    // A time of -1 has the file read again.
    const changedAt = isTooRecent(stats.ctimeMs, takenAt) ? -1 : stats.ctimeMs;
    if (old?.bytes.equals(state.bytes)) return { ...seen, changedAt, offset: row?.offset, length: row?.length };
    if (!hasRoom && state.bytes.length > 0) return { ...seen, changedAt: -1 };
    return { ...seen, changedAt, ...this.#parts.baseline.keep(state.bytes) };
  }

  /** Reads no content, so that a project past a limit is refused quickly. */
  async #look(keepRules: boolean, pace: Pace): Promise<Look> {
    const { baseline, limits, tree, repositories } = this.#parts;
    const changed = new Map<string, Stats>();
    const unkept: Unkept[] = [];
    const tops: string[] = [];
    const known: string[] = [];
    let [count, bytes, newBytes] = [0, 0, 0];
    for (const found of tree.walk({ keepRules, isTracked: (top, path) => repositories.isTracked(top, path) })) {
      if (++count % 64 === 0 && pace.isDue) await pace.rest();
      if (count > limits.undoFiles) throw new TooLargeError(`it has more than ${grouped(limits.undoFiles)} files`);
      if ("repository" in found) {
        tops.push(found.repository);
        await repositories.readTracked(found.repository, keepRules);
        continue;
      }
      if ("marks" in found) {
        unkept.push(found);
        continue;
      }
      const { path, stats } = found;
      const size = stats.isFile() && stats.size <= limits.undoFileBytes ? stats.size : 0;
      const row = baseline.rows.get(path);
      bytes += size;
      if (row) known.push(path);
      if (isAsBefore(row, stats) || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) continue;
      changed.set(path, stats);
      newBytes += size + path.length;
    }
    if (bytes > limits.undoProjectBytes)
      throw new TooLargeError(`it has more than ${formatBytes(limits.undoProjectBytes)}`);

    const present = known.length === baseline.rows.size ? undefined : new Set(known);
    const gone = present ? [...baseline.rows.keys()].filter((path) => !present.has(path)) : [];
    return { changed, gone, unkept, tops, newBytes };
  }

  #read(path: string, stats: Stats): FileState | undefined {
    try {
      return readState(path, stats, this.#parts.limits.undoFileBytes);
    } catch {
      return undefined;
    }
  }
}
