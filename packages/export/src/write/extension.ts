import { cpSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Candidate } from "@pi-host/harness/internal";
import { listOf, recordOf } from "@pi-host/support/json";
import { isInside } from "@pi-host/support/paths";
import { type CodeFile, linked, moduleName, packageNameOf } from "./code.ts";
import { copyPackages, listedFiles, locatePackage, readPackage } from "./packages.ts";

/** Where an export has the modules that pi-host lends. */
const LENT = new Map([
  ["@pi-host/core", "runtime/core.js"],
  ["zod", "assets/sandbox-zod.js"],
  ["zod/v4", "assets/sandbox-zod.js"],
]);

export interface WrittenExtension {
  /** From the export's folder, with slashes. */
  readonly dir: string;
  /** From `dir`. */
  readonly entries: string[];
  readonly borrowsZod: boolean;
}

export function writeText(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

/** Writes the extension's code, data and packages below `out`. `destination` is where that folder will be moved. */
export function writeExtension(
  candidate: Candidate & { entries: readonly string[] },
  files: readonly CodeFile[],
  { out, destination }: { out: string; destination: string },
): WrittenExtension {
  const isPackage = statSync(candidate.path).isDirectory();
  const folder = isPackage ? candidate.path : dirname(candidate.path);
  let top = folder;
  while (files.some(({ path }) => !isInside(top, path)) && dirname(top) !== top) top = dirname(top);
  const placeOf = (path: string): string => join(out, "extension", relative(top, path));
  // The sandbox has a loader of its own, which takes the source.
  const isSandboxed = candidate.manifest?.permissions !== undefined;
  const modules = new Set(isSandboxed ? [] : files.filter((file) => file.module !== undefined).map(({ path }) => path));
  const writtenAt = (path: string): string => (modules.has(path) ? moduleName(placeOf(path)) : placeOf(path));

  const { type, dependencies, files: listed } = readPackage(folder);
  const ownsZod = "zod" in recordOf(dependencies) && locatePackage("zod", folder) !== undefined;
  const lentFor = (specifier: string): string | undefined =>
    ownsZod && specifier.startsWith("zod") ? undefined : LENT.get(specifier);
  const packages = new Map<string, string>();
  let borrowsZod = false;

  for (const path of isPackage ? listedFiles(folder, listOf(listed).map(String)) : []) {
    if (!isInside(out, path) && !isInside(destination, path)) cpSync(path, placeOf(path), { dereference: true });
  }
  writeText(join(placeOf(folder), "package.json"), `${JSON.stringify({ private: true, type })}\n`);
  for (const file of files) {
    if (!modules.has(file.path)) cpSync(file.path, placeOf(file.path));
    else {
      const text = linked(file, writtenAt(file.path), (imported) => {
        const lent = lentFor(imported.specifier);
        borrowsZod ||= lent?.includes("zod") === true;
        return imported.file ? writtenAt(imported.file) : lent && join(out, lent);
      });
      writeText(writtenAt(file.path), text);
    }
    for (const imported of isSandboxed ? [] : file.imports) {
      const name = packageNameOf(imported);
      if (!name || (modules.has(file.path) && lentFor(imported.specifier))) continue;
      const found = locatePackage(name, dirname(file.path));
      if (found) packages.set(name, found);
      // A package that is imported only on demand may be optional.
      else if (imported.d === -1)
        throw new Error(`${basename(file.path)} imports ${name}. Install that in ${folder}, and export again`);
    }
  }
  copyPackages(packages, join(out, "extension"));
  const entries = candidate.entries.map((entry) => withSlashes(relative(placeOf(folder), writtenAt(entry))));
  return { dir: withSlashes(relative(out, placeOf(folder))), entries, borrowsZod };
}
