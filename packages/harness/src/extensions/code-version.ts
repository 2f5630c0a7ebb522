import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Candidate } from "./candidates.ts";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?(?:\/[^"'\n]*)?)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];

/** The files of an extension's own code, and a mark that changes when one of them does. */
export interface CodeVersion {
  readonly files: readonly string[];
  readonly mark: string;
}

const known = new Map<string, CodeVersion>();

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

function markOf(files: readonly string[]): string {
  const facts = files.map((file) => {
    const stats = statOf(file);
    return [file, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
  });
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 16);
}

/** Follows relative imports by pattern. A match in a comment only adds a file to watch. */
export function reachableFiles(entries: readonly string[]): string[] {
  const files = new Set(entries);
  for (const file of files) {
    if (!statOf(file)?.isFile()) continue;
    for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
      const target = resolve(dirname(file), specifier);
      const guesses = [...ENDINGS.map((ending) => target + ending), target.replace(/js$/, "ts")];
      const found = guesses.find((guess) => statOf(guess)?.isFile());
      if (found) files.add(found);
    }
  }
  return [...files];
}

/** Costs a stat a file, until something changes. */
export function codeVersionOf({ path, entries, managed }: Candidate): CodeVersion {
  const last = known.get(path);
  if (last && entries.every((entry) => last.files.includes(entry)) && markOf(last.files) === last.mark) return last;
  const files = managed ? entries : reachableFiles(entries);
  const version = { files, mark: markOf(files) };
  known.set(path, version);
  return version;
}
