import { join, relative, sep } from "node:path";
import { oneLine } from "@pi-host/core";
import { canonicalPath, DanglingLinkError, foldName, isInside, resolveLinks } from "@pi-host/support/paths";
import { TOOL_DATA } from "@pi-host/support/protected-names";
import { deny } from "./grants.ts";

/** What runs code by itself, and what the trust question protects. */
const PROTECTED_NAMES = [...TOOL_DATA, "node_modules"];

export interface Boundary {
  readonly cwd: string;
  /** Files and folders that are off limits even inside `cwd`, each with what it is. */
  readonly closed: readonly (readonly [path: string, what: string])[];
  /** Further names that are off limits at any depth. */
  readonly closedNames?: readonly string[];
}

/** Checks a path against the boundary, and returns it without links below `cwd`, as the editor knows it. */
export async function confine(path: string, boundary: Boundary, permission: string): Promise<string> {
  const { cwd, closed, closedNames = [] } = boundary;
  const names = [...PROTECTED_NAMES, ...closedNames];
  const isProtected = (segment: string): boolean => names.includes(foldName(segment));
  const refuse = (why: string): never => deny(`The permission "${permission}" does not cover ${oneLine(path)}: ${why}`);
  const root = resolveLinks(cwd);
  let real: string | undefined;
  try {
    real = resolveLinks(path);
  } catch (error) {
    // An error from outside would tell what is there.
    if (isInside(cwd, path)) throw error instanceof DanglingLinkError ? deny(oneLine(error.message)) : error;
  }
  if (real === undefined || !isInside(root, real)) return refuse("it is outside the session's folder");

  const way = relative(root, real);
  const name = [...way.split(sep), ...(isInside(cwd, path) ? relative(cwd, path).split(sep) : [])].find(isProtected);
  if (name) refuse(`${oneLine(name)} is protected`);
  // A protected name may itself be a link to a folder with an innocent one.
  const linked = names.map((each) => [join(root, each), each] as const);
  for (const [place, what] of [...linked, ...closed]) {
    if (isInside(canonicalPath(place), real)) refuse(`${what} is protected`);
  }
  return join(cwd, way);
}
