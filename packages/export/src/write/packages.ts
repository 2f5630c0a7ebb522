import { cpSync, existsSync, globSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type Json, listOf, recordOf } from "@pi-host/support/json";
import { canonicalPath, isInside } from "@pi-host/support/paths";

export function readPackage(folder: string): Json {
  const file = join(folder, "package.json");
  return existsSync(file) ? recordOf(JSON.parse(new TextDecoder().decode(readFileSync(file)))) : {};
}

/** Where Node would find a package from this folder. */
export function locatePackage(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : locatePackage(name, dirname(from));
}

/** The licence, and what these patterns of `files` name. A folder may hold secrets, so no link is followed out of it. */
export function listedFiles(folder: string, patterns: readonly string[]): string[] {
  const wanted = ["LICEN[CS]E*", ...patterns.filter((each) => !each.startsWith("!"))].flatMap((each) => [
    each,
    `${each}/**`,
  ]);
  const exclude = ["**/node_modules", ...patterns.filter((each) => each.startsWith("!")).map((each) => each.slice(1))];
  const isOwn = (path: string): boolean =>
    isInside(folder, path) && isInside(canonicalPath(folder), canonicalPath(path));
  return globSync(wanted, { cwd: folder, exclude })
    .map((path) => resolve(folder, path))
    .filter((path) => isOwn(path) && statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** A linked package is somebody's working folder. It gives what its `files` lists, or else all that is not hidden. */
function copyPackage(source: string, target: string): void {
  if (source.split(sep).includes("node_modules")) {
    const filter = (path: string): boolean => path !== join(source, "node_modules");
    cpSync(source, target, { recursive: true, dereference: true, filter });
    return;
  }
  const { files = ["*"], main = "index.js" } = readPackage(source);
  for (const path of listedFiles(source, ["package.json", main, ...listOf(files)].map(String))) {
    cpSync(path, join(target, relative(source, path)), { dereference: true });
  }
}

/** Copies packages, given by name and folder, with all that they depend on. A second version goes below the package that wants it. */
export function copyPackages(packages: ReadonlyMap<string, string>, root: string): void {
  const top = new Map(packages);
  const waiting = [...packages].map(([name, source]) => ({
    source,
    target: join(root, "node_modules", name),
    above: new Map<string, string>(),
  }));
  for (const { source, target, above } of waiting) {
    copyPackage(source, target);
    const { dependencies, optionalDependencies, peerDependencies } = readPackage(source);
    const names = Object.keys({
      ...recordOf(dependencies),
      ...recordOf(optionalDependencies),
      ...recordOf(peerDependencies),
    });
    /** What this package's own `node_modules` and those of the packages around it hold. */
    const nested = new Map(above);
    for (const name of names) {
      const found = locatePackage(name, source);
      const visible = nested.get(name) ?? top.get(name);
      if (!found || found === visible) continue;
      (visible ? nested : top).set(name, found);
      const folder = join(visible ? target : root, "node_modules", name);
      waiting.push({ source: found, target: folder, above: visible ? nested : new Map() });
    }
  }
}
