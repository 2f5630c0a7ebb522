import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";

export const REPOSITORY: string = join(import.meta.dirname, "../../..");

const OUTPUT = join(REPOSITORY, "bench/dist");
const built = new Set<string>();

/** The path of one of `programs/`, as JavaScript: stripping its types at start would count in what is measured. */
export function program(name: string): string {
  const path = join(OUTPUT, `${name}.js`);
  if (built.has(name)) return path;
  mkdirSync(OUTPUT, { recursive: true });
  writeFileSync(path, stripTypeScriptTypes(readFileSync(join(import.meta.dirname, `../programs/${name}.ts`), "utf8")));
  built.add(name);
  return path;
}

/** An entry of ACP's `mcpServers`. */
export interface ServerEntry {
  readonly name: string;
  readonly command: string;
  readonly args: string[];
  readonly env: [];
}

export function serverEntry(kind: "sdk" | "bare", args: string[] = [], name = "bench"): ServerEntry {
  return { name, command: process.execPath, args: [program(`${kind}-server`), ...args], env: [] };
}
