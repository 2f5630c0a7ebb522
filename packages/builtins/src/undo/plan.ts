import { dirname } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath } from "@pi-host/support/paths";
import type { Limits } from "../limits.ts";
import { bytesBefore, type Change, type ChangeSet, type Hold, versionBefore } from "./changes.ts";
import { EditorBuffers } from "./editor-buffers.ts";
import { type FileState, free, hasSameContent, isFolder, stateOf, type Version, versionOf } from "./file-state.ts";
import { Pace } from "./pace.ts";
import type { Privacy } from "./privacy.ts";

/** Why a path is not put back. */
export type LeftReason = Hold | "changed" | "loss" | "declined" | "private" | "no-copy";

interface Recorded extends Omit<Change, "heldBy"> {
  /** It was only seen while a command ran, so it may be the user's. */
  readonly isUnsure: boolean;
  readonly heldBy?: LeftReason;
}

/** A way back from what a path holds. */
export interface Route {
  readonly path: string;
  readonly current: Version | null;
  readonly target: Version | null;
  /** Newest first. */
  readonly reverts: readonly Recorded[];
  readonly heldBy?: LeftReason;
}

/** Gives a test of whether the way to a path leads through a link, which it did not when the change was recorded. */
export function diversionTest(): (path: string) => boolean {
  // Paths come folder by folder.
  let straight: string | undefined;
  return (path) => {
    const folder = dirname(path);
    if (folder !== straight) straight = canonicalPath(folder) === folder ? folder : undefined;
    return straight === undefined;
  };
}

/** Folders are made and removed along with files, and never named to the user. */
export function isAboutFile({ current, target }: Pick<Route, "current" | "target">): boolean {
  return [current, target].some((version) => version && !isFolder(version.mode));
}

/** The state at the end of a route. Nothing when the old content is not to be had. */
export function stateAfter({ target, reverts }: Route, current: FileState | undefined): FileState | undefined {
  try {
    const state = target
      ? { mode: target.mode, bytes: bytesBefore(reverts, current?.bytes ?? Buffer.alloc(0)) }
      : undefined;
    return hasSameContent(versionOf(state), target) ? state : undefined;
  } catch {
    return undefined;
  }
}

function flatten(sets: readonly ChangeSet[]): Recorded[] {
  const lossy = new Set(sets.filter(({ misses }) => misses.some(({ isLoss }) => isLoss)).map(({ step }) => step));
  const lastRemoval = sets.findLastIndex(({ misses }) => misses.some(({ isRemoval }) => isRemoval));
  return sets.flatMap(({ changes, step }, index) =>
    changes.map((change): Recorded => {
      // What a step made may be all that is left of what it lost, as after `gzip`, or of what a later one removed.
      const mayBeRemains = step !== undefined && change.before === null && (lossy.has(step) || index < lastRemoval);
      return { ...change, isUnsure: step !== undefined, heldBy: change.heldBy ?? (mayBeRemains ? "loss" : undefined) };
    }),
  );
}

function routeOf(
  { path, current }: Pick<Route, "path" | "current">,
  history: readonly Recorded[],
  holdOf: (change: Recorded) => LeftReason | undefined,
): Route {
  let target = current;
  const reverts: Recorded[] = [];
  for (const change of history.toReversed()) {
    // A change that does not fit is passed over: an interrupted undo may have taken it back already.
    if (!hasSameContent(target, change.after)) continue;
    const heldBy = holdOf(change);
    if (heldBy) return { path, current, target, reverts, heldBy };
    target = versionBefore(change, target);
    reverts.push(change);
  }
  return { path, current, target, reverts };
}

export const byPath = (a: Route, b: Route): number => (a.path < b.path ? -1 : 1);

const leadsAway = ({ current, target }: Route): boolean =>
  !hasSameContent(current, target) || current?.mode !== target?.mode;

/** What taking changes back would do. It goes by hashes, holds no content, and writes nothing. */
export class Plan {
  readonly editor: EditorBuffers;
  readonly #limits: Limits;
  readonly #privacy: Privacy;
  readonly #paths = new Map<string, { route: Route; readonly history: readonly Recorded[] }>();
  readonly #untouchable = new Map<string, LeftReason>();

  constructor(pi: ExtensionAPI, limits: Limits, privacy: Privacy) {
    this.editor = new EditorBuffers(pi, limits);
    this.#limits = limits;
    this.#privacy = privacy;
  }

  /** `sets` are oldest first. */
  async read(sets: readonly ChangeSet[], signal?: AbortSignal): Promise<this> {
    const pace = new Pace(signal);
    const isDiverted = diversionTest();
    const histories = Map.groupBy(flatten(sets), ({ path }) => path);
    for (const [path, history] of histories) {
      const isAboutFiles = history.some(({ before, after }) => isAboutFile({ current: after, target: before }));
      // No copy of it may be kept, so it is not replaced either.
      if (isAboutFiles && this.#privacy.isPrivate(path)) this.#untouchable.set(path, "private");
      if (pace.isDue) await pace.rest();
    }
    for (const [path, history] of histories) {
      if (pace.isDue) await pace.rest();
      if (this.#untouchable.has(path)) continue;
      try {
        const onDisk = isDiverted(path) ? undefined : this.onDisk(path);
        const current = versionOf(await this.editor.stateOf(path, onDisk, history));
        free(onDisk?.bytes);
        this.#paths.set(path, { history, route: routeOf({ path, current }, history, ({ heldBy }) => heldBy) });
      } catch {
        this.#untouchable.set(path, "changed");
      }
    }
    return this;
  }

  /** Throws for what no change of ours can have made. */
  onDisk(path: string): FileState | undefined {
    return stateOf(path, this.#limits.undoFileBytes);
  }

  currentState(path: string): FileState | undefined {
    return this.editor.unsavedStateOf(path) ?? this.onDisk(path);
  }

  /** What is to be done. */
  get routes(): Route[] {
    return [...this.#paths.values()].map(({ route }) => route).filter(leadsAway);
  }

  /** The routes of files that take back what may be the user's own work. */
  get unsure(): Route[] {
    const unsure = this.routes.filter((route) => isAboutFile(route) && route.reverts.some(({ isUnsure }) => isUnsure));
    return unsure.sort(byPath);
  }

  /** The files that do not get back to where they began. */
  get left(): Map<string, LeftReason> {
    const left = new Map(this.#untouchable);
    for (const [path, { route, history }] of this.#paths) {
      const first = history[0]?.before ?? null;
      if (hasSameContent(route.target, first) || !isAboutFile({ current: route.target, target: first })) continue;
      left.set(path, route.heldBy ?? "changed");
    }
    return left;
  }

  /** The routes as far back as they go, whatever holds them. */
  get wholeRoutes(): Route[] {
    return [...this.#paths.values()]
      .map(({ route, history }) => routeOf(route, history, () => undefined))
      .filter(leadsAway);
  }

  /** The routes to the first content of files that are left to Git or to another session. It may exist nowhere else. */
  get overridden(): Route[] {
    const isOverridden = (path: string): boolean =>
      ["git", "session"].includes(this.#paths.get(path)?.route.heldBy ?? "");
    return this.wholeRoutes.filter(({ path, target }) => isOverridden(path) && target && !isFolder(target.mode));
  }

  /** Leaves what happened to these paths while a command ran. Without `paths`, that holds for all, folders too. */
  decline(paths: Iterable<string> = this.#paths.keys()): void {
    for (const path of paths) {
      const planned = this.#paths.get(path);
      if (!planned) continue;
      const holdOf = (change: Recorded): LeftReason | undefined =>
        change.heldBy ?? (change.isUnsure ? "declined" : undefined);
      planned.route = routeOf(planned.route, planned.history, holdOf);
    }
  }
}
