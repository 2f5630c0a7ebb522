import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, sep } from "node:path";
import { partsBelow } from "@pi-host/support/paths";
import { formatBytes } from "@pi-host/support/text";
import type { QuickJSOptions } from "quickjs-wasi";
import { transform } from "sucrase";

/** The packages that the sandbox provides, and the asset of each. */
const PROVIDED = new Map([
  ["zod", "zod"],
  ["zod/v4", "zod"],
  ["@pi-host/core", "core"],
  ["sandbox:json-schema", "json-schema"],
]);
const EXTENSIONS = [".ts", ".mts", ".js", ".mjs", ".json"];

/** This module is bundled into the thread's script, which lies beside the other assets. */
export function readAsset(name: string): string {
  return readFileSync(new URL(`sandbox-${name}.js`, import.meta.url), "utf8");
}

/** The files that a specifier may mean, as TypeScript resolves them. */
function candidates(path: string): string[] {
  const endings = [...EXTENSIONS, ...EXTENSIONS.map((each) => `${sep}index${each}`)];
  return [path, path.replace(/\.(m?)js$/, ".$1ts"), ...endings.map((ending) => path + ending)];
}

function toJavaScript(name: string, source: string): string {
  if (extname(name) === ".json") return `export default JSON.parse(${JSON.stringify(source)});`;
  if (!/\.m?ts$/.test(name)) return source;
  return transform(source, { transforms: ["typescript"], disableESTransforms: true, filePath: name }).code;
}

/** Lets the guest import its own files and the provided packages. A module's name is its path in `dir`, after `./`. */
export function createModuleLoader(dir: string, maxBytes: number): NonNullable<QuickJSOptions["moduleLoader"]> {
  const root = realpathSync(dir);
  const nameOf = (path: string, specifier: string): string => {
    const parts = partsBelow(root, path);
    if (parts) return `./${parts.join("/")}`;
    throw new Error(`Cannot import "${specifier}": it is outside the extension's folder`);
  };

  function normalize(importer: string, specifier: string): string {
    const asset = PROVIDED.get(specifier);
    if (asset) return `sandbox:${asset}`;
    if (!/^\.\.?(\/|$)/.test(specifier)) {
      throw new Error(
        `Cannot import "${specifier}": a sandboxed extension has no Node and imports only its own files, zod and ` +
          "@pi-host/core. Use pi.readFile, pi.writeFile, pi.fetch, pi.env and pi.exec",
      );
    }
    const path = join(root, dirname(importer), specifier);
    // Before anything is looked up, so that an error does not tell what exists outside.
    nameOf(path, specifier);
    const file = candidates(path).find(
      (each) => EXTENSIONS.includes(extname(each)) && statSync(each, { throwIfNoEntry: false })?.isFile(),
    );
    if (!file) throw new Error(`Cannot import "${specifier}": there is no such file (${EXTENSIONS.join(", ")})`);
    return nameOf(realpathSync(file), specifier);
  }

  function load(name: string): string {
    if (name.startsWith("sandbox:")) return readAsset(name.slice("sandbox:".length));
    const file = join(root, name);
    if (statSync(file).size > maxBytes) throw new Error(`${name} is larger than ${formatBytes(maxBytes)}`);
    return toJavaScript(name, new TextDecoder().decode(readFileSync(file)));
  }

  return { normalize, load };
}
