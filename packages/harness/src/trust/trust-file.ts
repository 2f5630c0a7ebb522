import { join } from "node:path";
import * as z from "zod";
import { checkConfig, readJsonFile } from "../config/json-file.ts";
import { updatePrivateFile } from "../config/private-file.ts";

/** Switching between branches should not ask again, so a few versions of each path are kept. */
const HASHES_PER_PATH = 8;

const schema = z.object({
  version: z.literal(1, "this pi-host reads version 1; a higher one needs an upgrade"),
  trusted: z.record(z.string(), z.array(z.string())),
});

const pathIn = (home: string): string => join(home, "trust.json");

/** The hashes that the user has trusted, by absolute path. */
export function readTrusted(home: string): Record<string, string[]> {
  const content = readJsonFile(pathIn(home));
  return content === undefined ? {} : checkConfig(schema, content, pathIn(home)).trusted;
}

export function rememberTrusted(home: string, hashes: ReadonlyMap<string, string>): Promise<void> {
  return updatePrivateFile(pathIn(home), async () => {
    const trusted = readTrusted(home);
    for (const [path, hash] of hashes)
      trusted[path] = [...new Set([hash, ...(trusted[path] ?? [])])].slice(0, HASHES_PER_PATH);
    return { version: 1, trusted };
  });
}
