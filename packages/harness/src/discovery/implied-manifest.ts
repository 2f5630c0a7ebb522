import { existsSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { readJsonFile } from "../config/json-file.ts";
import { hostRangeOf, type Manifest } from "./manifest.ts";

const INDEXES = ["index.ts", "index.js", "index.mts", "index.mjs"];

/** What Pi loads of a package that has no `pi` key: its conventional folders, or else its one entry point. */
export function impliedManifest(dir: string): Manifest | undefined {
  const { name, version, main, engines }: Record<string, unknown> = Object(readJsonFile(join(dir, "package.json")));
  if (typeof name !== "string" || name === "") return undefined;
  const folder = (kind: string): string[] => (existsSync(join(dir, kind)) ? [kind] : []);
  const mains = typeof main === "string" ? [relative(dir, join(dir, main))] : [];
  // A checkout that was never built has only the source of its `main`.
  const entry = [...INDEXES, ...mains, ...(mains.length > 0 ? INDEXES.map((index) => `src/${index}`) : [])].find(
    (path) => statSync(join(dir, path), { throwIfNoEntry: false })?.isFile(),
  );
  const extensions = existsSync(join(dir, "extensions")) || !entry ? folder("extensions") : [entry];
  if (extensions.length === 0) return undefined;
  return {
    name,
    version: typeof version === "string" ? version : undefined,
    hostRange: hostRangeOf({ engines }),
    extensions,
    skills: folder("skills"),
    prompts: folder("prompts"),
    mcpTransports: [],
  };
}
