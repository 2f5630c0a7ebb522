import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ancestry, ancestryInRepository } from "../files/folders.ts";
import { folderKey, IgnoreRules } from "./ignore-rules.ts";
import type { SearchJob } from "./job.ts";

/** The rules that the folders above the root pass down: up to the repository's root, or else to the session's folder. */
function inheritedRules({ root, cwd, globalIgnoreFile }: SearchJob): IgnoreRules {
  const inRepository = ancestryInRepository(root);
  const all = ancestry(root);
  const above = (inRepository.length > 0 ? inRepository : all.slice(0, all.indexOf(cwd) + 1)).slice(1);
  return above.reduceRight(
    (rules, folder) => rules.enter(folderKey(folder), (name) => existsSync(join(folder, name))),
    new IgnoreRules(globalIgnoreFile),
  );
}

/** Paths are relative to the root, with forward slashes, and a folder's ends in one. */
export interface Visitor {
  wants(path: string, name: string): boolean;
  /** Returns whether the walk goes on. */
  visit(path: string, entry: Dirent): boolean;
  onError(path: string, error: unknown): void;
}

/** Visits what Git would not ignore below the root, in order of name. Links are visited and never followed. */
export function walk(job: SearchJob, visitor: Visitor): void {
  const root = folderKey(job.root);

  function descend(prefix: string, outer: IgnoreRules): boolean {
    let entries: Dirent[];
    try {
      entries = readdirSync(root + prefix, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      visitor.onError(prefix, error);
      return true;
    }
    const rules = outer.enter(root + prefix, (name) => entries.some((entry) => entry.name === name));
    return entries.every((entry) => {
      const isFolder = entry.isDirectory();
      const path = prefix + entry.name + (isFolder ? "/" : "");
      // Asked first, because it is far cheaper than the ignore rules.
      const wanted = visitor.wants(path, entry.name);
      if (!(wanted || isFolder) || entry.name === ".git" || rules.ignores(root + path)) return true;
      return (!wanted || visitor.visit(path, entry)) && (!isFolder || descend(path, rules));
    });
  }

  descend("", inheritedRules(job));
}
