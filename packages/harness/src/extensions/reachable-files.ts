import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { readJsonFile } from "../config/json-file.ts";
import { ownImports } from "./own-imports.ts";
import { readCode } from "./read-code.ts";

const ENDINGS = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "mtsx", "ctsx", "json"];
const SCRIPT = /\.[cm]?[jt]sx?$/;
const NAMES_A_FILE = /^\..*\w$/;

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Every file that a loader might take for `target`, not only the likeliest: a new one could shadow the old. */
function guessesFor(target: string): string[] {
  const stems = [target, target.replace(/\.[cm]?jsx?$/, ""), join(target, "index")];
  const manifest = join(target, "package.json");
  const { main } = (isFile(manifest) ? readJsonFile(manifest) : {}) as { main?: unknown };
  if (typeof main === "string") stems.push(join(target, main), join(target, main, "index"));
  return [manifest, ...stems.flatMap((stem) => [stem, ...ENDINGS.map((ending) => `${stem}.${ending}`)])].filter(isFile);
}

/** For `#name`: the nearest `package.json`, and whatever its `imports` may map that name to. */
function subpathTargets(specifier: string, folder: string): string[] {
  const manifest = join(folder, "package.json");
  if (!isFile(manifest)) return dirname(folder) === folder ? [] : subpathTargets(specifier, dirname(folder));
  const { imports = {} } = readJsonFile(manifest) as { imports?: object };
  const targets = Object.entries(imports).flatMap(([pattern, mapping]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined ? specifier !== start : !specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const star = specifier.slice(start.length, specifier.length - (end ?? "").length);
    return [...JSON.stringify(mapping).matchAll(/"(\.\/[^"]*)"/g)].map(([, path = ""]) => path.replaceAll("*", star));
  });
  return [manifest, ...targets.flatMap((target) => guessesFor(join(folder, target)))];
}

/** `require` takes a specifier as a path, and `import` as a URL, which may have a query and escapes. */
export function importTargets(specifier: string, folder: string): string[] {
  if (specifier.startsWith("#")) return subpathTargets(specifier, folder);
  const asUrl = decodePercents(specifier.replace(/[?#].*/s, ""));
  return [...new Set([specifier, asUrl])].flatMap((path) => guessesFor(resolve(folder, path)));
}

/**
 * The entries and the files that they import by a literal relative or `#` path.
 * `awaited` gets the folders in which a missing file may yet appear.
 */
export function reachableFiles(entries: readonly string[], awaited?: Set<string>): string[] {
  const files = new Set(entries);
  for (const file of files) {
    if (!isFile(file) || /\.(?:json|node|wasm)$/.test(realpathSync(file))) continue;
    const folder = dirname(realpathSync(file));
    for (const { specifier, isCertain } of ownImports(readCode(file), { jsx: file.endsWith("x") })) {
      if (isCertain) {
        const found = importTargets(specifier, folder);
        for (const each of found) files.add(each);
        if (found.length === 0) awaited?.add(resolve(folder, specifier)).add(resolve(folder, specifier, ".."));
      } else if (NAMES_A_FILE.test(specifier)) {
        for (const each of importTargets(specifier, folder)) if (SCRIPT.test(each)) files.add(each);
      }
    }
  }
  return [...files];
}
