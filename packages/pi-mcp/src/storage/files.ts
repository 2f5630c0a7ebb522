import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

const DAY_MS = 86_400_000;

/** Replaces a file in one step. Only its owner can read it. */
export async function writePrivate(path: string, data: string | Buffer, options: { fsync: boolean }): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  await writeFileAtomic(path, data, { mode: PRIVATE_FILE, ...options });
}

/** Deletes the files of a folder that nothing has written for `days`. Other processes tidy it too, so errors are expected. */
export async function deleteOldFiles(folder: string, days: number): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    await stat(path)
      .then(({ mtimeMs }) => (Date.now() - mtimeMs > days * DAY_MS ? rm(path) : undefined))
      .catch(() => {});
  }
}
