import { hash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE } from "@pi-host/support/private-files";
import { isClaimed, tryClaim } from "@pi-host/support/process-claim";
import { Baseline } from "./baseline.ts";
import { statsOf } from "./file-state.ts";
import { type Sight, type SnapshotParts, Snapshots } from "./snapshot.ts";

const HEARTBEAT_MS = 2_000;
/** How long after the last heartbeat a killed agent's command may still have written. */
const LAST_WRITE_MS = 10_000;

/** The folders that this process has open, which a claim does not guard against it. */
const openHere = new Set<string>();

/** Whose command is running. It is plain data, so that another process can finish the record. */
export interface Watcher {
  readonly session: string;
  readonly cwd: string;
  readonly anchor: string;
  readonly step: string;
}

interface Marker {
  readonly version: 1;
  readonly watchers: readonly Watcher[];
  readonly sight: Sight;
}

const markerIn = (folder: string): string => join(folder, "watching");

/** Whether commands were running at the last snapshot that was saved in `folder`. */
export const isWatching = (folder: string): boolean => fs.existsSync(markerIn(folder));

export const isInUse = (folder: string): boolean => openHere.has(folder) || isClaimed({ folder, name: "lock" });

/** A baseline that this process has to itself, with what it takes to go on from it after a kill. */
export class ProjectCopy {
  readonly snapshots: Snapshots;
  readonly #folder: string;
  readonly #baseline: Baseline;
  readonly #release: () => void;
  #heartbeat?: NodeJS.Timeout;

  private constructor(parts: Omit<SnapshotParts, "baseline">, release: () => void) {
    this.#folder = parts.folder;
    this.#release = release;
    this.#baseline = new Baseline(parts.folder);
    this.snapshots = new Snapshots({ ...parts, baseline: this.#baseline });
    openHere.add(parts.folder);
  }

  /** Nothing when another has the folder. */
  static tryOpen(parts: Omit<SnapshotParts, "baseline">): ProjectCopy | undefined {
    const claim = openHere.has(parts.folder) ? undefined : tryClaim({ folder: parts.folder, name: "lock" });
    if (!claim || "heldBy" in claim) return undefined;
    try {
      return new ProjectCopy(parts, claim.release);
    } catch (error) {
      claim.release();
      throw error;
    }
  }

  /** Goes back to the last snapshot of a process that stopped during commands, and says whose they were. */
  resume(): { watchers: readonly Watcher[]; until: number } | undefined {
    try {
      const file = markerIn(this.#folder);
      const { version, watchers, sight }: Marker = JSON.parse(fs.readFileSync(file, "utf8"));
      // Without its baseline, every file would pass for a new one.
      if (version !== 1 || !this.#baseline.wasFound) return undefined;
      this.snapshots.sight = sight;
      return { watchers, until: fs.statSync(file).mtimeMs + LAST_WRITE_MS };
    } catch {
      return undefined;
    }
  }

  /** `rules` stands for all that decides which files are private. */
  async followRules(rules: string): Promise<void> {
    const file = join(this.#folder, `rules-${hash("sha256", rules).slice(0, 16)}`);
    if (statsOf(file)) return;
    for (const name of fs.readdirSync(this.#folder)) if (name.startsWith("rules-")) fs.rmSync(join(this.#folder, name));
    await this.snapshots.applyPrivacy();
    fs.writeFileSync(file, "", { mode: PRIVATE_FILE });
  }

  /** Saves the last snapshot, and who is watching from it on. */
  save(watchers: readonly Watcher[]): void {
    const file = markerIn(this.#folder);
    clearInterval(this.#heartbeat);
    fs.rmSync(file, { force: true });
    this.#baseline.save();
    if (watchers.length === 0) return;
    const marker: Marker = { version: 1, watchers, sight: this.snapshots.sight };
    fs.writeFileSync(file, JSON.stringify(marker), { mode: PRIVATE_FILE });
    this.#heartbeat = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  }

  close({ drop = false } = {}): void {
    clearInterval(this.#heartbeat);
    openHere.delete(this.#folder);
    try {
      this.#baseline.close();
      const names = drop ? fs.readdirSync(this.#folder).filter((name) => !name.startsWith("lock-")) : [];
      for (const name of names) fs.rmSync(join(this.#folder, name));
    } finally {
      this.#release();
    }
  }
}
