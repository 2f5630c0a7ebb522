import { hash } from "node:crypto";
import { constants, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";

/** A file, a link or a folder. `bytes` is a link's target, and empty for a folder. */
export interface FileState {
  readonly mode: number;
  readonly bytes: Buffer;
  /** Stands for the content of a file that is too large to read. */
  readonly stamp?: string;
}

/** A state without its content. */
export interface Version {
  readonly mode: number;
  readonly hash: string;
}

/** Well above what Node cuts from its shared pool. */
const LARGE_BYTES = 2 ** 17;

export const NO_BYTES: Buffer = Buffer.alloc(0);

export const typeOf = (mode: number): number => mode & constants.S_IFMT;
export const isFolder = (mode: number): boolean => typeOf(mode) === constants.S_IFDIR;
export const isRegular = (mode: number): boolean => typeOf(mode) === constants.S_IFREG;
export const isLink = (mode: number): boolean => typeOf(mode) === constants.S_IFLNK;

export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Throws for what cannot be read, a pipe or a device too. */
export function readState(path: string, { mode, size, mtimeMs, ino }: Stats, maxBytes = Infinity): FileState {
  if (isFolder(mode)) return { mode, bytes: NO_BYTES };
  if (isRegular(mode) && size > maxBytes) return { mode, bytes: NO_BYTES, stamp: `${size}:${mtimeMs}:${ino}` };
  if (isLink(mode)) return { mode, bytes: readlinkSync(path, "buffer") };
  if (isRegular(mode)) return { mode, bytes: readFileSync(path) };
  throw new Error(`${path} is not a regular file`);
}

/** Nothing when there is no such path. */
export function stateOf(path: string, maxBytes?: number): FileState | undefined {
  const stats = statsOf(path);
  return stats && readState(path, stats, maxBytes);
}

/** Frees large bytes that nobody needs any more. The collector lets a hundred megabytes of them pile up first. */
export function free(bytes: Buffer | undefined): void {
  if (bytes && bytes.length > LARGE_BYTES) (bytes.buffer as ArrayBuffer).transfer(0);
}

export function versionOf(state: FileState | undefined): Version | null {
  return state ? { mode: state.mode, hash: state.stamp ?? hash("sha256", state.bytes, "base64url") } : null;
}

export function isSameState(a: FileState | undefined, b: FileState | undefined): boolean {
  return a && b ? a.mode === b.mode && a.stamp === b.stamp && a.bytes.equals(b.bytes) : a === b;
}

/** Permissions do not count. */
export function hasSameContent(a: Version | null, b: Version | null): boolean {
  return a && b ? a.hash === b.hash && typeOf(a.mode) === typeOf(b.mode) : a === b;
}
