import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Where a read or a write of `path` would land. Throws for a link to nothing, whose target could be anywhere. */
export function landing(path: string): string {
  const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return exists || dirname(path) === path ? realpathSync(path) : join(landing(dirname(path)), basename(path));
}

/** The parts of `path` below `folder`, or nothing when it lies elsewhere. It follows no links. */
export function partsBelow(folder: string, path: string): string[] | undefined {
  const rest = relative(folder, path);
  const parts = rest.split(sep);
  return isAbsolute(rest) || parts[0] === ".." ? undefined : parts;
}
