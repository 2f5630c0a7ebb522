import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** More than any system follows. */
const MAX_LINKS = 64;

/** The parts of `path` below `folder`, or nothing when it lies elsewhere. It follows no links. */
export function partsBelow(folder: string, path: string): string[] | undefined {
  const rest = relative(folder, path);
  const parts = rest.split(sep);
  return isAbsolute(rest) || parts[0] === ".." ? undefined : parts;
}

/** Whether `path` is `folder` or lies below it. It follows no links. */
export function isInside(folder: string, path: string): boolean {
  return partsBelow(folder, path) !== undefined;
}

/** Whether a file system call failed because there is no such file. */
export function isMissing(error: unknown): boolean {
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Writing through a link to nothing would create its target, wherever that is. */
export class DanglingLinkError extends Error {}

/** `canonicalPath` for untrusted code: it throws where the disk does not confirm the way, and for a link to nothing. */
export function resolveLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
  }
  if (lstatSync(path, { throwIfNoEntry: false })) throw new DanglingLinkError(`${path} is a link to nothing`);
  return join(resolveLinks(dirname(path)), basename(path));
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Unlike `resolve`, this keeps `..`, which after a link leads to the parent of the link's target. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : `${folder}${sep}${path}`;
}

/**
 * Where a read or a write of `path` lands, whether or not the file exists: a write through a link to nothing creates the
 * link's target. What exists is spelled as the disk spells it, whatever letter case or short name was given.
 */
export function canonicalPath(path: string): string {
  const follow = (from: string, linksLeft: number): string => {
    try {
      return realpathSync.native(from);
    } catch {
      if (dirname(from) === from) return from;
    }
    const folder = follow(dirname(from), linksLeft);
    const file = join(folder, basename(from));
    const target = linksLeft > 0 ? linkTarget(file) : undefined;
    return target === undefined ? file : follow(pathFrom(folder, target), linksLeft - 1);
  };
  return follow(path, MAX_LINKS);
}

/** A name as the most lenient file system reads it: in lower case, less ignorable characters, a stream and final dots. */
export function foldName(name: string): string {
  const folded = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}|:.*/gu, "");
  return folded.replace(/(?<![. ])[. ]+$/, "");
}

/** Replaces the `~` that starts a path, where no shell is there to do it. */
export function expandHome(path: string, home?: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => home ?? homedir());
}

/** A folder in the letter case that the disk has, so that `c:\proj` and `C:\Proj` are one project. It follows no links. */
export function spelledAsOnDisk(folder: string): string {
  const real = canonicalPath(folder);
  if (real.toLowerCase() === folder.toLowerCase()) return real;
  return folder.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** On Windows, turns a path as Git Bash, Cygwin or WSL print it, such as `/c/proj` or `/tmp/x`, into Windows' own. */
export function fromShellPath(path: string, isWindows: boolean = process.platform === "win32"): string {
  if (!isWindows) return path;
  return path
    .replace(/^(?:\/cygdrive|\/mnt)?\/([a-z]):?(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`)
    .replace(/^\/tmp(?=\/|$)/, () => tmpdir());
}

/** The absolute form of a path that a model or a user wrote: relative, under `~`, or a `file:` URL from the editor. */
export function resolveGivenPath(given: string, cwd: string, home?: string): string {
  // A prompt mentions a file as `@/absolute/path`.
  const path = given.replace(/^@(?=\/|[A-Za-z]:\\)/, "");
  if (path.startsWith("file://")) return fileURLToPath(path);
  return resolve(cwd, fromShellPath(expandHome(path, home || undefined)));
}
