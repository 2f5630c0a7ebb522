import { readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, isAbsolute, posix, relative, sep } from "node:path";
import { errorMessage } from "@pi-host/core";
import { importTargets } from "@pi-host/harness/internal";
import { type ImportSpecifier, init, parse } from "es-module-lexer";
import { transform } from "sucrase";

/** One file of an extension's own code. */
export interface CodeFile {
  readonly path: string;
  /** As JavaScript, without types. Absent for a file that is no module, and is copied as it is. */
  readonly module?: string;
  readonly imports: readonly Import[];
}

/** A literal import: of one of the extension's files, or else of a package. */
interface Import extends Pick<ImportSpecifier, "s" | "e" | "d"> {
  readonly specifier: string;
  readonly file?: string;
  readonly hasAttributes: boolean;
}

const REQUIRE = /\brequire\(\s*["']([^"'\n]+)["']\s*\)/g;

function importOf(path: string, specifier: string, place: Omit<Import, "specifier">): Import {
  if (isAbsolute(specifier) || specifier.startsWith("file:")) {
    throw new Error(`it imports ${specifier}, which only this machine has. Import it by a relative path`);
  }
  if (!/^[.#]/.test(specifier)) return { ...place, specifier };
  const targets = importTargets(specifier, dirname(path));
  const file =
    targets.find((each) => !each.endsWith(`${sep}package.json`)) ?? (specifier.endsWith(".json") && targets[0]);
  if (!file) throw new Error(`it imports ${specifier}, which does not exist`);
  return { ...place, specifier, file: realpathSync(file) };
}

function readCodeFile(path: string): CodeFile {
  if (!/\.[cm]?[jt]s$/.test(path)) return { path, imports: [] };
  let text = new TextDecoder().decode(readFileSync(path));
  const hasTypes = path.endsWith("ts");
  if (hasTypes) text = transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
  const [found, , , isModule] = parse(text);
  if (!isModule && !hasTypes) {
    const required = [...text.matchAll(REQUIRE)].map(([, specifier = ""]) => specifier);
    return { path, imports: required.map((each) => importOf(path, each, { s: 0, e: 0, d: 0, hasAttributes: true })) };
  }
  const imports = found.flatMap(({ n, s, e, d, a }) =>
    n ? importOf(path, n, { s, e, d, hasAttributes: a >= 0 }) : [],
  );
  return { path, module: text, imports };
}

/** The entries, and the files that they import by a literal path. */
export async function readCode(entries: readonly string[]): Promise<CodeFile[]> {
  await init;
  const paths = new Set(entries);
  const files: CodeFile[] = [];
  for (const path of paths) {
    try {
      files.push(readCodeFile(path));
    } catch (error) {
      throw new Error(`${path} cannot be exported: ${errorMessage(error)}`);
    }
    for (const { file } of files.at(-1)?.imports ?? []) if (file) paths.add(file);
  }
  return files;
}

/** The package that an import names, if it names one. */
export function packageNameOf({ specifier, file }: Import): string | undefined {
  if (file || isBuiltin(specifier) || specifier.includes(":")) return undefined;
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** The name under which a module is written. Its ending tells every runtime what it is, whatever package holds it. */
export const moduleName = (path: string): string => (path.endsWith(".mjs") ? path : `${path}.mjs`);

/** A module that any runtime loads as it is. `placeOf` gives the written file that an import means, if it has one. */
export function linked(file: CodeFile, writtenAt: string, placeOf: (imported: Import) => string | undefined): string {
  let text = file.module ?? "";
  for (const imported of file.imports.toReversed()) {
    const place = placeOf(imported);
    if (!place) continue;
    const parts = relative(dirname(writtenAt), place).split(sep);
    const url = `./${posix.join(...parts.map((part) => part.replace(/[%#?]/g, encodeURIComponent)))}`;
    const { s, e, d, hasAttributes } = imported;
    const isStatic = d === -1;
    let literal = JSON.stringify(url);
    if (place.endsWith(".json") && !hasAttributes)
      literal += isStatic ? ' with { type: "json" }' : ', { with: { type: "json" } }';
    // The place of a static import leaves out its quotes.
    text = isStatic ? text.slice(0, s - 1) + literal + text.slice(e + 1) : text.slice(0, s) + literal + text.slice(e);
  }
  return text;
}
