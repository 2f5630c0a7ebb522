import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { hasErrorCode, oneLine } from "@pi-host/core";
import { deny } from "./grants.ts";

/** What runs code by itself, and what the trust question protects. */
const PROTECTED_NAMES = [".git", "node_modules", ".pi", ".agents", ".mcp.json"];

/** A name as the most lenient file system reads it: any case, ignorable characters, a stream, trailing dots. */
function isProtected(segment: string): boolean {
  const name = segment
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}|:.*/gu, "");
  return PROTECTED_NAMES.some((each) => name.startsWith(each) && /^[. ]*$/.test(name.slice(each.length)));
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Where a path leads once links are resolved, also when its end does not exist yet. */
async function resolveLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasErrorCode(error, "ENOENT") || dirname(path) === path) throw error;
  }
  // Writing through a link to nothing would create its target, wherever that is.
  if (await lstat(path).catch(() => undefined)) deny(`${oneLine(path)} is a link to nothing`);
  return join(await resolveLinks(dirname(path)), basename(path));
}

export interface Boundary {
  readonly cwd: string;
  /** Files and folders that are off limits even inside `cwd`, each with what it is. */
  readonly closed: readonly (readonly [path: string, what: string])[];
}

/** Checks a path against the boundary, and returns it without links below `cwd`, as the editor knows it. */
export async function confine(path: string, { cwd, closed }: Boundary, permission: string): Promise<string> {
  const refuse = (why: string): never => deny(`The permission "${permission}" does not cover ${oneLine(path)}: ${why}`);
  const root = await resolveLinks(cwd);
  // An error from outside would tell what is there.
  const real = await resolveLinks(path).catch((error: unknown) => {
    if (isInside(cwd, path)) throw error;
  });
  if (real === undefined || !isInside(root, real)) return refuse("it is outside the session's folder");

  const way = relative(root, real);
  const name = [...way.split(sep), ...(isInside(cwd, path) ? relative(cwd, path).split(sep) : [])].find(isProtected);
  if (name) refuse(`${oneLine(name)} is protected`);
  // A protected name may itself be a link to a folder with an innocent one.
  const linked = PROTECTED_NAMES.map((each) => [join(root, each), each] as const);
  for (const [place, what] of [...linked, ...closed]) {
    if (isInside(await resolveLinks(place).catch(() => place), real)) refuse(`${what} is protected`);
  }
  return join(cwd, way);
}
