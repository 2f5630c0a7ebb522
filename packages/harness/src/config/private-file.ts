import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { errorMessage } from "@pi-host/core";
import { HarnessError } from "../errors.ts";

/** Long enough for another process to finish refreshing a token. */
const LOCK = { realpath: false, stale: 10_000, retries: { retries: 60, minTimeout: 25, maxTimeout: 500 } };

/**
 * Changes a JSON file that only the user may read, under a lock that other processes honour.
 * `change` reads the file itself, now that it holds the lock, and resolves to the new content or to nothing.
 */
export async function updatePrivateFile(path: string, change: () => Promise<object | undefined>): Promise<void> {
  const [{ default: lockfile }, { default: writeAtomically }] = await Promise.all([
    import("proper-lockfile"),
    import("write-file-atomic"),
  ]);
  const fail = (error: unknown): never => {
    throw new HarnessError("storage_error", `${path} cannot be written: ${errorMessage(error)}`);
  };
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(fail);
  // A lock lost while the machine slept must not throw from a timer; the write is atomic either way.
  const release = await lockfile.lock(path, { ...LOCK, onCompromised: () => {} }).catch(fail);
  try {
    const content = await change();
    if (content) await writeAtomically(path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 }).catch(fail);
  } finally {
    await release().catch(() => {});
  }
}
