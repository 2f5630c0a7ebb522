import { existsSync, readdirSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { foldersUpToProject } from "@pi-host/support/project";
import { isDraftName } from "@pi-host/support/replace-file";
import type { MissReason } from "./changes.ts";
import { statsOf } from "./file-state.ts";
import { folderKey, IgnoreRules } from "./ignore-rules.ts";

const VERSION_CONTROL: ReadonlySet<string> = new Set([".git", ".hg", ".jj", ".svn"]);
/** Left out also where no `.gitignore` says so. */
const INSTALLED: ReadonlySet<string> = new Set(["node_modules", ".venv", "__pycache__"]);
/** How many entries of an ignored folder are looked at, to notice that it has changed. */
const SAMPLED_ENTRIES = 40;

/** A path whose content is not kept. Its `stamp` changes when it does. */
export interface Unkept {
  readonly path: string;
  readonly reason: MissReason;
  readonly stamp: string;
}

interface Listing {
  readonly changedAt: number;
  /** What `rules` was made from. */
  readonly outerRules: IgnoreRules;
  readonly rulesStamp: string;
  readonly rules: IgnoreRules;
  readonly kept: readonly string[];
  readonly ignored: readonly string[];
  readonly isRepository: boolean;
}

/** File times are coarse, so a change just after a look can leave them as they were. Whole seconds mean FAT or the like. */
export function isTooRecent(fileTime: number, lookedAt: number): boolean {
  return fileTime > lookedAt - (fileTime % 1000 === 0 ? 2_000 : 20);
}

function entriesOf(folder: string): { name: string; isDirectory(): boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function stampOf(path: string): string {
  const sample = [path];
  let stamp = "";
  for (const each of sample) {
    const stats = statsOf(each);
    stamp += `${stats?.ctimeMs}:${stats?.size} `;
    if (!stats?.isDirectory() || sample.length > SAMPLED_ENTRIES) continue;
    sample.push(
      ...entriesOf(each)
        .slice(0, SAMPLED_ENTRIES)
        .map(({ name }) => join(each, name)),
    );
  }
  return stamp;
}

/** Lists a project again and again. A folder that has not changed is not read a second time. */
export class ProjectTree {
  readonly #root: string;
  readonly #leftOut: string;
  readonly #outerRules: IgnoreRules;
  #listings = new Map<string, Listing>();

  /** `leftOut` is the agent's home folder, which may lie in the project. */
  constructor(root: string, leftOut: string, globalIgnoreFile: string) {
    this.#root = root;
    this.#leftOut = leftOut;
    this.#outerRules = foldersUpToProject(root)
      .slice(1)
      .reduceRight(
        (rules, folder) => rules.enter(folderKey(folder), (name) => existsSync(join(folder, name))),
        new IgnoreRules(globalIgnoreFile),
      );
  }

  /**
   * With `keepRules`, a changed `.gitignore` has no effect yet. Otherwise a file that it stops ignoring would pass for
   * one that was just created.
   */
  *walk({ keepRules }: { keepRules: boolean }): Generator<{ path: string; stats: Stats } | Unkept> {
    const lookedAt = Date.now();
    const listings = new Map<string, Listing>();
    const rootStats = statsOf(this.#root);
    const folders = rootStats ? [{ path: this.#root, stats: rootStats, outerRules: this.#outerRules }] : [];
    for (const folder of folders) {
      const listing = this.#list(folder, keepRules, lookedAt);
      listings.set(folder.path, listing);
      for (const path of listing.kept) {
        const stats = statsOf(path);
        if (stats?.isDirectory()) folders.push({ path, stats, outerRules: listing.rules });
        if (stats) yield { path, stats };
        // A name that is not UTF-8 does not lead back to its file.
        else if (path.includes("\ufffd")) yield { path, reason: "unreadable", stamp: "" };
      }
      for (const path of listing.ignored) yield { path, reason: "ignored", stamp: stampOf(path) };
      if (!listing.isRepository) continue;
      yield {
        path: join(folder.path, ".git"),
        reason: "repository",
        stamp: stampOf(join(folder.path, ".git/logs/HEAD")),
      };
    }
    this.#listings = listings;
  }

  #list(
    { path, stats, outerRules }: { path: string; stats: Stats; outerRules: IgnoreRules },
    keepRules: boolean,
    lookedAt: number,
  ): Listing {
    const known = this.#listings.get(path);
    const isUnchanged = known?.changedAt === stats.ctimeMs;
    const mayHaveRules = !isUnchanged || known.rulesStamp !== "";
    const rulesStamp = mayHaveRules
      ? [".gitignore", ".git/info/exclude"].map((name) => statsOf(join(path, name))?.ctimeMs ?? "").join("")
      : "";
    const areRulesCurrent = known?.rulesStamp === rulesStamp && known.outerRules === outerRules;
    if (known && isUnchanged && (keepRules || areRulesCurrent)) return known;

    const entries = entriesOf(path);
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    const key = folderKey(path);
    const ruling =
      known && (keepRules || areRulesCurrent) ? known : { outerRules, rulesStamp, rules: outerRules.enter(key, holds) };
    const [kept, ignored]: [string[], string[]] = [[], []];
    for (const entry of entries) {
      const child = path + sep + entry.name;
      if (VERSION_CONTROL.has(entry.name) || isDraftName(entry.name) || child === this.#leftOut) continue;
      const isIgnored =
        INSTALLED.has(entry.name) || ruling.rules.ignores(key + entry.name + (entry.isDirectory() ? "/" : ""));
      (isIgnored ? ignored : kept).push(child);
    }
    // A listing whose rules are behind is made again at the next walk.
    const isSettled = !isTooRecent(stats.ctimeMs, lookedAt) && ruling.rulesStamp === rulesStamp;
    return { ...ruling, changedAt: isSettled ? stats.ctimeMs : -1, kept, ignored, isRepository: holds(".git") };
  }
}
