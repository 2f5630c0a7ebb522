import { existsSync, readdirSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { isInstalled } from "@pi-host/support/made-by-tools";
import { foldersUpToProject, gitFolderOf, repositoryOf } from "@pi-host/support/project";
import { isDraftName } from "@pi-host/support/replace-file";
import type { MissReason } from "./changes.ts";
import { statsOf } from "./file-state.ts";
import { folderKey, IgnoreRules } from "./ignore-rules.ts";

const VERSION_CONTROL: ReadonlySet<string> = new Set([".git", ".hg", ".jj", ".svn"]);
/** How many entries of an ignored folder are looked at, to notice what has become of it. */
const SAMPLED_ENTRIES = 200;
const SAMPLED_INSTALLED_ENTRIES = 40;

/** A path whose content is not kept. Each of `marks` stays the same while the entry that it stands for does. */
export interface Unkept {
  readonly path: string;
  readonly reason: MissReason;
  readonly marks: readonly string[];
  /** When the newest of the files among those entries was written. */
  readonly writtenAt?: number;
}

/** What a walk comes upon. It goes into a repository only once the walker has had its turn. */
export type Found = { readonly path: string; readonly stats: Stats } | Unkept | { readonly repository: string };

export interface WalkOptions {
  /** A changed `.gitignore` has no effect yet. Otherwise a file that it stops ignoring would pass for a new one. */
  readonly keepRules: boolean;
  /** Git ignores no file that it tracks. True for the folders above one too. */
  isTracked(repository: string, path: string): boolean;
}

interface Folder {
  readonly path: string;
  readonly stats: Stats;
  readonly outerRules: IgnoreRules;
  readonly repository: string | undefined;
  /** It is entered only for the files in it that Git tracks. */
  readonly isIgnored: boolean;
}

interface Listing {
  readonly changedAt: number;
  /** What `rules` was made from. */
  readonly outerRules: IgnoreRules;
  readonly rulesStamp: string;
  readonly rules: IgnoreRules;
  readonly kept: readonly string[];
  readonly ignored: readonly string[];
  readonly holdsGit: boolean;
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

/** The entry that a mark stands for. */
export const entryOf = (mark: string): string => mark.replace(/(?:\/| \S+)$/, "");

function sampleOf(path: string): Unkept {
  const limit = isInstalled(path) ? SAMPLED_INSTALLED_ENTRIES : SAMPLED_ENTRIES;
  const sample = [path];
  const marks: string[] = [];
  let writtenAt = 0;
  for (const each of sample) {
    const stats = statsOf(each);
    if (stats?.isFile()) writtenAt = Math.max(writtenAt, stats.ctimeMs);
    const room = limit - sample.length;
    const entries = stats?.isDirectory() && room > 0 ? entriesOf(each) : undefined;
    sample.push(...(entries ?? []).slice(0, room).map(({ name }) => join(each, name)));
    // A folder's own time also changes with a new entry, so it counts only where entries go unseen.
    const isSeenWhole = entries && entries.length <= room;
    marks.push(each.slice(path.length) + (isSeenWhole ? "/" : ` ${stats?.ctimeMs}:${stats?.size}`));
  }
  return { path, reason: "ignored", marks, writtenAt };
}

function rulesAbove(folder: string, globalIgnoreFile: string): { rules: IgnoreRules; isIgnored: boolean } {
  let rules = new IgnoreRules(globalIgnoreFile);
  let isIgnored = false;
  for (const each of foldersUpToProject(folder).reverse()) {
    isIgnored ||= isInstalled(each) || rules.ignores(folderKey(each));
    if (each !== folder) rules = rules.enter(folderKey(each), (name) => existsSync(join(each, name)));
  }
  return { rules, isIgnored };
}

/** Whether a walk of the project around `folder` would pass it by. */
export function isIgnoredInProject(folder: string, globalIgnoreFile: string): boolean {
  return rulesAbove(folder, globalIgnoreFile).isIgnored;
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
    this.#outerRules = rulesAbove(root, globalIgnoreFile).rules;
  }

  *walk({ keepRules, isTracked }: WalkOptions): Generator<Found> {
    const lookedAt = Date.now();
    const listings = new Map<string, Listing>();
    const stats = statsOf(this.#root);
    if (!stats) return;
    const around = repositoryOf(this.#root);
    if (around && around !== this.#root) yield { repository: around };
    const folders: Folder[] = [
      { path: this.#root, stats, outerRules: this.#outerRules, repository: around, isIgnored: false },
    ];
    for (const folder of folders) {
      const listing = this.#list(folder, keepRules, lookedAt);
      listings.set(folder.path, listing);
      const isRepository = listing.holdsGit && gitFolderOf(folder.path) !== undefined;
      if (isRepository) yield { repository: folder.path };
      const repository = isRepository ? folder.path : folder.repository;

      for (const paths of [listing.kept, listing.ignored]) {
        const isIgnored = paths === listing.ignored || (folder.isIgnored && !isRepository);
        for (const path of paths) {
          if (isIgnored && !(repository && isTracked(repository, path))) {
            yield sampleOf(path);
            continue;
          }
          const stats = statsOf(path);
          if (stats?.isDirectory()) folders.push({ path, stats, outerRules: listing.rules, repository, isIgnored });
          if (stats) yield { path, stats };
          // A name that is not UTF-8 does not lead back to its file.
          else if (path.includes("\ufffd")) yield { path, reason: "unreadable", marks: [""] };
        }
      }
    }
    this.#listings = listings;
  }

  #list({ path, stats, outerRules }: Folder, keepRules: boolean, lookedAt: number): Listing {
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
        isInstalled(entry.name) || ruling.rules.ignores(key + entry.name + (entry.isDirectory() ? "/" : ""));
      (isIgnored ? ignored : kept).push(child);
    }
    // A listing whose rules are behind is made again at the next walk.
    const isSettled = !isTooRecent(stats.ctimeMs, lookedAt) && ruling.rulesStamp === rulesStamp;
    return { ...ruling, changedAt: isSettled ? stats.ctimeMs : -1, kept, ignored, holdsGit: holds(".git") };
  }
}
