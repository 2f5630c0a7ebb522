import { hash, randomUUID } from "node:crypto";
import { constants, createReadStream, rmSync, type Stats } from "node:fs";
import { access, mkdir, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { mayHaveAcl } from "./acl.ts";
import { withFileLock } from "./file-lock.ts";
import { canonicalPath, isMissing } from "./paths.ts";

/** Text, bytes, or the pieces of a text that is too large to hold. */
export type FileContent = string | Uint8Array | Iterable<string>;

export interface ReplaceOptions {
  /** The agent's home folder, for the lock. */
  readonly home: string;
  /** For a new file. An existing one keeps its own. */
  readonly mode?: number;
  /** The caller has asked `mayHaveAcl` about this file already, which takes a few milliseconds. */
  readonly hasNoAcl?: boolean;
}

/** How a folder refuses a new file, and a file its new owner or a rename over it, as a mounted or an open one does. */
const REFUSALS: readonly unknown[] = ["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV", "EINVAL", "ENOTSUP"];

const codeOf = (error: unknown): unknown => (error as NodeJS.ErrnoException).code;

/** Turns a refusal into `false`. Use it as a `catch` handler. */
function unlessRefused(error: unknown): false {
  if (!REFUSALS.includes(codeOf(error))) throw error;
  return false;
}

/** Named for the writer, so that the next one can remove what a killed one left. */
function draftName(target: string, pid: number): string {
  return `.pi-host-${hash("sha256", target).slice(0, 12)}-${pid}.tmp`;
}

export function isDraftName(name: string): boolean {
  return /^\.pi-host-\w+-\d+\.tmp$/.test(name);
}

async function writeDraft(draft: string, content: FileContent, mode: number | undefined): Promise<void> {
  await rm(draft, { force: true });
  await writeFile(draft, content, { flag: "wx", mode, flush: true });
}

async function takePlaceOf(target: string, { uid, gid, mode }: Stats, draft: string): Promise<true> {
  const file = await open(draft, "r+");
  try {
    const made = await file.stat();
    if (made.uid !== uid || made.gid !== gid) await file.chown(uid, gid);
    // After the owner, whose change clears the set-user bit.
    if (made.mode !== mode) await file.chmod(mode);
  } finally {
    await file.close();
  }
  await rename(draft, target);
  return true;
}

/** Without truncating first, so that putting the old content back needs no new space. */
async function copyOver(target: string, source: string): Promise<void> {
  const file = await open(target, "r+");
  try {
    await writeFile(file, createReadStream(source, { highWaterMark: 8 * 2 ** 20 }));
    await file.truncate((await stat(source)).size);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** For a file that a rename would part from its other names, its owner or its ACL. If this is killed, the backup stays. */
async function overwrite(target: string, draft: string): Promise<void> {
  const backup = join(dirname(draft), `${basename(target).slice(0, 50)}.${randomUUID().slice(0, 8)}.pi-host-backup`);
  // Private, since the group's bits of a file with an ACL are only a mask.
  await writeFile(backup, createReadStream(target), { flag: "wx", mode: 0o600, flush: true }).catch(async (error) => {
    await rm(backup, { force: true });
    throw error;
  });
  try {
    await copyOver(target, draft);
  } catch (error) {
    await copyOver(target, backup).catch(() => {
      throw new Error(`${target} could be neither written nor put back. Its old content is in ${backup}`);
    });
    await rm(backup);
    throw error;
  }
  await rm(backup);
}

async function replace(target: string, content: FileContent, { home, mode, hasNoAcl }: ReplaceOptions): Promise<void> {
  const old = await stat(target).catch(() => undefined);
  // A rename would replace a read-only file too.
  if (old) await access(target, constants.W_OK);
  else await mkdir(dirname(target), { recursive: true });
  const mayAddFiles = !old || (await access(dirname(target), constants.W_OK).then(() => true, unlessRefused));
  const draft = join(mayAddFiles ? dirname(target) : home, draftName(target, process.pid));
  try {
    await writeDraft(draft, content, old ? 0o600 : mode);
    if (!old) return await rename(draft, target);
    // The draft may have one too, from its folder's default.
    const mayRename = mayAddFiles && old.nlink === 1 && (hasNoAcl || !(await mayHaveAcl([target, draft])));
    const isRenamed = mayRename && (await takePlaceOf(target, old, draft).catch(unlessRefused));
    if (!isRenamed) await overwrite(target, draft);
  } finally {
    await rm(draft, { force: true });
  }
}

/**
 * The one way to write a user's file, creating its folders. Whether the disk fills or the process dies, the file is
 * whole, old or new, and it keeps its mode, its owner, its ACL and its links.
 */
export async function replaceFile(path: string, content: FileContent, options: ReplaceOptions): Promise<void> {
  const stats = await stat(path).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
  });
  // A device or a pipe has no content to lose, and a folder fails here with the usual error.
  if (stats && !stats.isFile()) return writeFile(path, content);

  const { home } = options;
  const target = canonicalPath(path);
  const onAbandoned = (pid: number): void => {
    for (const folder of [dirname(target), home]) rmSync(join(folder, draftName(target, pid)), { force: true });
  };
  try {
    await withFileLock(target, { purpose: "write", home, onAbandoned }, () => replace(target, content, options));
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    // The system's message would name the draft, which means nothing to the user.
    const cause = code === "ENOSPC" ? "the disk is full" : (error as Error).message.replace(/, \w+( '.*)?$/s, "");
    throw Object.assign(new Error(`${path} was not changed: ${cause}`, { cause: error }), { code });
  }
}
