import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Files } from "../assets.ts";

/** The absolute form of a path in this repository. */
export function inRepository(path: string): string {
  return join(import.meta.dirname, "../../../..", path);
}

export function readSource(path: string): string {
  return readFileSync(inRepository(path), "utf8");
}

/** `relative`, with forward slashes on every system. */
export function pathFrom(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, "/");
}

/** Every file under a folder of this repository, by its path in that folder. */
export function readFolder(path: string): Files {
  const folder = inRepository(path);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.sort().map((file) => [pathFrom(folder, file), readFileSync(file, "utf8")]));
}
