import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Json, recordOf } from "@pi-host/support/json";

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

/** Copies packages, given by name and folder, with all that they depend on. A second version goes below the package that wants it. */
export function copyPackages(packages: ReadonlyMap<string, string>, root: string): void {
  const top = new Map(packages);
  const waiting = [...packages].map(([name, source]) => ({
    source,
    target: join(root, "node_modules", name),
    above: new Map<string, string>(),
  }));
  for (const { source, target, above } of waiting) {
    cpSync(source, target, {
      recursive: true,
      dereference: true,
      filter: (path) => path !== join(source, "node_modules"),
    });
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
