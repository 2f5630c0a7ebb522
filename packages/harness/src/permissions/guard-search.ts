import { type Dirent, existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { GuardedFiles, GuardedPath } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { mainCheckoutOf, projectOf } from "@pi-host/support/project";
import { HOME_SECRETS, KEY_OR_CERTIFICATE } from "@pi-host/support/protected-names";
import { type FileName, fileName, folderName, foldersOf, namesAfter } from "./file-names.ts";
import { isLifted, type Policy } from "./findings.ts";
import { catcherOf } from "./matching.ts";
import type { Access } from "./protected-files.ts";
import type { SourcedRule } from "./rules/rule.ts";
import { placesAt } from "./subject.ts";

/** A search gives up past this many files and folders. */
const MAX_ENTRIES = 300_000;
/** How long a search keeps the process to itself. */
const SLICE_MS = 20;
/** A folder that changed this recently may change again within one tick of the file system's clock. */
const SETTLED_MS = 2_000;
/** What tools keep there is most of a project's files. By name alone: a command could put a mark into any folder. */
const UNSEARCHED = new Set([".git", "node_modules", "site-packages", "__pycache__"]);

type Guard = "rule" | "protection" | undefined;

interface Entry {
  readonly file: FileName;
  readonly isFolder: boolean;
  readonly read: Guard;
  readonly edit: Guard;
}

/** What is known of a folder for as long as no name in it changes. */
interface Listing {
  readonly stamp: string;
  readonly size: number;
  /** Its folders, and its guarded files. */
  readonly entries: readonly Entry[];
  /** Links and key files, whose verdict can change while the folder does not. */
  readonly unsettled: readonly FileName[];
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function entriesIn(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

const restricts = ({ decision, family }: SourcedRule): boolean =>
  decision !== "allow" && (family === "read" || family === "edit");

/** One search. A deny or ask rule counts alike, since a program cannot stop to ask. */
class Search {
  readonly unreadable = new Map<string, Guard>();
  readonly unwritable = new Map<string, Guard>();
  readonly #policy: Policy;
  readonly #listings: Map<string, Listing>;
  readonly #signal: AbortSignal;
  readonly #rules: readonly { family?: string; catches(file: FileName): boolean }[];
  readonly #walked = new Set<string>();
  #seen = 0;
  #sliceEnd = performance.now() + SLICE_MS;

  constructor(policy: Policy, listings: Map<string, Listing>, signal: AbortSignal) {
    this.#policy = policy;
    this.#listings = listings;
    this.#signal = signal;
    this.#rules = policy.rules
      .filter(restricts)
      .map((rule) => ({ family: rule.family, catches: rule.path ? catcherOf(rule, policy.places) : () => true }));
  }

  isCaught(access: Access, file: FileName): boolean {
    return this.#rules.some(({ family, catches }) => family === access && catches(file));
  }

  /** Notes a path that need not exist. */
  look(path: string): Entry | undefined {
    const stats = statOf(path);
    return stats && this.#note(this.#judge(fileName(path, path), stats.isDirectory()));
  }

  /** Notes where a name leads, and the name itself, since a link can be replaced. */
  #lookTwice(name: FileName): void {
    this.look(name.written);
    this.#note({ ...this.#judge(name, false), read: undefined });
  }

  /** Notes what is in a folder, and with `isDeep` all that is below it. */
  async walk(start: FileName, isDeep: boolean): Promise<void> {
    const folders = [start];
    for (let folder = folders.pop(); folder; folder = folders.pop()) {
      if (this.#walked.has(folder.real)) continue;
      if (isDeep) this.#walked.add(folder.real);
      const { entries, unsettled, size } = this.#list(folder);
      for (const name of unsettled) this.#lookTwice(name);
      for (const entry of entries) {
        this.#note(entry);
        if (isDeep && entry.isFolder && !entry.read && !UNSEARCHED.has(basename(entry.file.real)))
          folders.push(entry.file);
      }
      this.#seen += size;
      if (this.#seen > MAX_ENTRIES) {
        throw new Error(`${start.written} has more than ${MAX_ENTRIES} files, too many to search for guarded ones`);
      }
      if (performance.now() > this.#sliceEnd) {
        await setImmediate(undefined, { signal: this.#signal });
        this.#sliceEnd = performance.now() + SLICE_MS;
      }
    }
  }

  #list(folder: FileName): Listing {
    const stats = statOf(folder.real);
    const stamp = `${stats?.ino} ${stats?.ctimeMs}`;
    const known = this.#listings.get(folder.written);
    if (known?.stamp === stamp) return known;

    const all = entriesIn(folder.real);
    // A program can make a folder of the user's listable again.
    if (!all && stats?.isDirectory()) this.unreadable.set(folder.real, "protection");
    const entries: Entry[] = [];
    const unsettled: FileName[] = [];
    for (const each of all ?? []) {
      const file = { written: join(folder.written, each.name), real: join(folder.real, each.name) };
      if (each.isSymbolicLink() || (each.isFile() && KEY_OR_CERTIFICATE.test(each.name.toLowerCase()))) {
        unsettled.push(file);
        continue;
      }
      const entry = this.#judge(file, each.isDirectory());
      if (entry.isFolder || entry.read || entry.edit) entries.push(entry);
    }
    const listing = { stamp, size: all?.length ?? 0, entries, unsettled };
    if (all && stats && Date.now() - stats.ctimeMs > SETTLED_MS) this.#listings.set(folder.written, listing);
    return listing;
  }

  #judge(file: FileName, isFolder: boolean): Entry {
    const { protectedFiles } = this.#policy;
    const guard = (access: Access, reason: string | undefined): Guard => {
      if (this.isCaught(access, file)) return "rule";
      return reason && !isLifted({ access, file }, this.#policy) ? "protection" : undefined;
    };
    // A folder holds secrets if any file in it would.
    const read = isFolder ? { written: join(file.written, "x"), real: join(file.real, "x") } : file;
    return {
      file,
      isFolder,
      read: guard("read", protectedFiles.reason("read", read)),
      edit: guard("edit", protectedFiles.reasonToKeep(file)),
    };
  }

  #note(entry: Entry): Entry {
    if (entry.read) this.unreadable.set(entry.file.real, entry.read);
    if (entry.edit) this.unwritable.set(entry.file.real, entry.edit);
    return entry;
  }
}

/** Less those that lie in another. A rule's path stays in a protected folder, whose protection a caller may narrow. */
function outermost(found: ReadonlyMap<string, Guard>, folders: readonly FileName[]): GuardedPath[] {
  const kept: GuardedPath[] = [];
  for (const path of [...found.keys()].sort()) {
    const byRule = found.get(path) === "rule";
    // A subagent's worktree lies in a protected folder, and has protected files of its own.
    const top = folders.find(({ real }) => namesAfter(real, path))?.real;
    const covers = (outer: GuardedPath): boolean =>
      (outer.byRule || !byRule) && !!namesAfter(outer.path, path) && (!top || !!namesAfter(top, outer.path));
    if (!kept.some(covers)) kept.push({ path, byRule });
  }
  return kept;
}

/** Finds the guarded files that exist. A later search only checks the folders' times, while the policy is the same. */
export class GuardSearch {
  #policyKey = "";
  #listings = new Map<string, Listing>();

  async run(policy: Policy, extensionCode: readonly string[], signal: AbortSignal): Promise<GuardedFiles> {
    const { places, readablePaths } = policy;
    const rules = policy.rules.filter(({ family }) => family === "read" || family === "edit");
    const key = JSON.stringify([
      places,
      extensionCode,
      rules.map((rule) => [rule.text, rule.decision, rule.folder, rule.isUsers]),
    ]);
    if (key !== this.#policyKey) [this.#policyKey, this.#listings] = [key, new Map()];
    const search = new Search(policy, this.#listings, signal);
    const folders = foldersOf(places);
    const agentHomes = [places.home, places.piHome, join(places.userHome, ".pi-host")].map(folderName);
    const userHome = folderName(places.userHome);
    const startsOf = ({ path, folder }: SourcedRule) => path?.starts(placesAt(folder ?? places.cwd, places)) ?? [];

    for (const folder of folders) {
      search.look(folder.written);
      await search.walk(folder, true);
      const project = folderName(projectOf(folder.written));
      // A repository of dotfiles is no project.
      if (!isInside(project.real, userHome.real)) await search.walk(project, true);
      const checkout = mainCheckoutOf(project.real);
      if (checkout) await search.walk(folderName(checkout), false);
    }
    for (const home of [userHome, ...agentHomes]) await search.walk(home, false);
    for (const path of [...HOME_SECRETS.map((name) => join(places.userHome, name)), ...extensionCode])
      search.look(path);
    for (const rule of rules.filter(restricts)) {
      for (const { file, hasWildcard } of startsOf(rule)) {
        const matters = rule.family === "read" || folders.some(({ real }) => isInside(real, file.real));
        const isWalked = matters && search.look(file.written)?.isFolder && hasWildcard;
        // The whole of a home or a disk is too much.
        if (isWalked) await search.walk(file, !isInside(file.real, userHome.real));
      }
    }

    const unreadable = outermost(search.unreadable, folders);
    const lifted = rules.filter(({ decision }) => decision === "allow").flatMap(startsOf);
    const opened = readablePaths.map((path) => fileName(path, path));
    const readable = [
      ...lifted.map(({ file }) => file).filter((file) => isLifted({ access: "read", file }, policy)),
      // An extension opens only files of its own, such as a plugin's scripts.
      ...opened.filter(({ real }) => agentHomes.some((home) => namesAfter(join(home.real, "data"), real)?.length)),
    ].filter(
      (file) => unreadable.some(({ path }) => namesAfter(path, file.real)?.length) && !search.isCaught("read", file),
    );
    return {
      folders: [...new Set(folders.map(({ real }) => real))],
      unreadable,
      unwritable: outermost(
        new Map([...search.unwritable].filter(([path]) => folders.some(({ real }) => namesAfter(real, path)))),
        folders,
      ),
      readable: [...new Set(readable.map(({ real }) => real))].filter((path) => existsSync(path)),
    };
  }
}
