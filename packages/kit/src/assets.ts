import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { ApiIndex } from "./reference/api-index.ts";

/** Text by relative path. */
export type Files = Record<string, string>;

/** The parts of a new extension's folder that the build prepares. */
export interface Scaffold {
  readonly version: 1;
  /** The extension itself and its test. */
  readonly template: Files;
  readonly docs: Files;
  /** The packages that the template imports, each with its declarations. */
  readonly core: Files;
  readonly zod: Files;
  /** Lacks its code, which is the installed command's. */
  readonly harness: Files;
  /** The versions that the template is known to work with. */
  readonly devDependencies: Readonly<Record<string, string>>;
}

export const ASSETS_FOLDER: URL = new URL("../assets/", import.meta.url);
export const INDEX_FILE: URL = new URL("../assets/api-index.json", import.meta.url);
export const SCAFFOLD_FILE: URL = new URL("../assets/extension-scaffold.json.gz", import.meta.url);
export const TYPE_CHECKER_FILE: URL = new URL("../assets/type-checker.json.gz", import.meta.url);
/** The command's entry for authors' tests. Every file of its bundle sits directly in `dist/`. */
export const TESTING_ENTRY: URL = new URL("./testing.js", import.meta.url);

export function loadIndex(): ApiIndex {
  return JSON.parse(readFileSync(INDEX_FILE, "utf8"));
}

export function loadScaffold(): Scaffold {
  return JSON.parse(gunzipSync(readFileSync(SCAFFOLD_FILE)).toString());
}

/** The compiler and Node's declarations, as the files of a `node_modules`. */
export function loadTypeChecker(): Files {
  return JSON.parse(gunzipSync(readFileSync(TYPE_CHECKER_FILE)).toString());
}
