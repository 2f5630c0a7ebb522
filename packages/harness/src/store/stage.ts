import { join } from "node:path";
import { whatItAsks } from "./approval.ts";
import { refuse } from "./errors.ts";
import type { SourceRecord } from "./index-file.ts";
import { installDependencies } from "./npm.ts";
import { type PackageFacts, readPackage } from "./package.ts";
import { type FetchOptions, fetchPackage } from "./sources.ts";
import { copyPackage, hashTree } from "./tree.ts";

/** A checked copy that is not in the store yet. */
export interface Staged extends PackageFacts {
  readonly dir: string;
  readonly hash: string;
  readonly asks: string[];
  readonly source: SourceRecord;
  readonly leftOut: readonly string[];
}

/** Fetches, copies and checks an extension under `scratch`. None of its code runs. */
export async function stage(spec: string, options: FetchOptions): Promise<Staged> {
  const { scratch, limits, sandboxedOnly, signal } = options;
  const read = (path: string): PackageFacts => {
    const facts = readPackage(path);
    if (sandboxedOnly && !facts.permissions) {
      refuse('only a sandboxed extension can be installed this way. Add "permissions": [] under "pi" in package.json');
    }
    return facts;
  };
  const { folder, source } = await fetchPackage(spec, options);
  // Once before the copy, so that a wrong folder is refused unread, and again after it, because only the copy counts.
  read(folder);
  const dir = join(scratch, "copy");
  const leftOut = await copyPackage(folder, dir, limits, signal);
  const facts = read(dir);
  if (Object.keys(facts.dependencies).length > 0) {
    await installDependencies(facts.dependencies, { dir, scratch }, limits, signal);
  }
  return { ...facts, dir, source, leftOut, asks: whatItAsks(facts), hash: await hashTree(dir, limits) };
}
