import { type FileState, free, hasSameContent, NO_BYTES, typeOf, type Version, versionOf } from "./file-state.ts";

/** Why a change that was seen is not the command's to take back. */
export type Hold = "git" | "repository" | "session";

/**
 * One change of one path, with what it takes to go back: the old bytes between the `head` and the `tail` that stayed.
 * So a small edit of a large file is small, and it can be taken back only from the very content that it made.
 */
export interface Change {
  readonly path: string;
  readonly before: Version | null;
  readonly after: Version | null;
  /** What the disk held, when `before` was only in the editor. */
  readonly onDisk?: Version | null;
  readonly heldBy?: Hold;
  readonly head: number;
  readonly tail: number;
  /** Read when it is needed, so that memory holds one file at a time. */
  middle(): Buffer;
}

/** Why a change cannot be taken back. Only version 1 of a record has `too-much`. */
export type MissReason =
  "ignored" | "huge" | "private" | "outside" | "unreadable" | "moved-in" | "too-much" | "repository";

export interface Miss {
  readonly path: string;
  readonly reason: MissReason;
  /** Something that was there may be gone. */
  readonly isLoss?: boolean;
  /** What was lost was removed, and not just written over. */
  readonly isRemoval?: boolean;
  /** Where a repository stands now. */
  readonly detail?: string;
}

/** What was done to the files at one time. */
export interface ChangeSet {
  readonly changes: readonly Change[];
  readonly misses: readonly Miss[];
  /** Set when they were only seen to change while a command ran. The sets of one command share it. */
  readonly step?: string;
}

export function changeBetween(path: string, before: FileState | undefined, after: FileState | undefined): Change {
  const [old, now] = [before?.bytes ?? NO_BYTES, after?.bytes ?? NO_BYTES];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  const middle = (): Buffer => old.subarray(head, old.length - tail);
  return { path, before: versionOf(before), after: versionOf(after), head, tail, middle };
}

/** The version before `change`, given that `current` has the content that it made. A later `chmod` stays. */
export function versionBefore(
  { before, after }: Pick<Change, "before" | "after">,
  current: Version | null,
): Version | null {
  const keepsMode = before && current && current.mode !== after?.mode && typeOf(current.mode) === typeOf(before.mode);
  return keepsMode ? { ...before, mode: current.mode } : before;
}

/** The bytes before `changes`, which are from records and newest first. `bytes` must be what the first of them made. */
export function bytesBefore(changes: readonly Omit<Change, "heldBy">[], bytes: Buffer): Buffer {
  let result = bytes;
  for (const { before, after, head, tail, middle } of changes) {
    if (hasSameContent(before, after)) continue;
    const parts = [result.subarray(0, head), middle(), result.subarray(result.length - tail)];
    const older = Buffer.concat(parts);
    free(parts[1]);
    if (result !== bytes) free(result);
    result = older;
  }
  return result;
}
