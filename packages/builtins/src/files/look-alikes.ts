import { lstat, readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { resolvePath } from "./paths.ts";

/** A name as it is typed. macOS puts a narrow space, a curly apostrophe and split accents into a screenshot's. */
function asTyped(name: string): string {
  return name
    .normalize()
    .replace(/\p{Zs}/gu, " ")
    .replace(/[‘’]/g, "'");
}

/** The path itself when it exists, or else the one path that looks the same. */
async function findOnDisk(path: string): Promise<string | undefined> {
  if (await lstat(path).catch(() => undefined)) return path;
  const folder = dirname(path) === path ? undefined : await findOnDisk(dirname(path));
  if (folder === undefined) return undefined;
  const names = await readdir(folder).catch((): string[] => []);
  const wanted = basename(path);
  const [name, rival] = names.includes(wanted) ? [wanted] : names.filter((each) => asTyped(each) === asTyped(wanted));
  return name === undefined || rival !== undefined ? undefined : join(folder, name);
}

/** Mends the `path` of a tool's arguments. It is for `prepareArguments`, so that gates and the user see the real one. */
export async function withRealSpelling(pi: ExtensionAPI, input: unknown): Promise<unknown> {
  const given: unknown = Object(input).path;
  // Printable ASCII with no space or apostrophe has no look-alike.
  if (typeof given !== "string" || /^[!-&(-~]*$/.test(given)) return input;
  const path = resolvePath(pi, given);
  const found = (await findOnDisk(path)) ?? path;
  return found === path ? input : { ...(input as object), path: found };
}
