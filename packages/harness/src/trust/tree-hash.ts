import { hash as hashOf } from "node:crypto";
import { realpath, stat } from "node:fs/promises";
import { readRegularFile } from "@pi-host/support/regular-file";
import { hashTrees, sizeBudget } from "@pi-host/support/trees";
import type { HarnessLimits } from "../limits.ts";

/** A hash of the names and contents of files and folders. Links are followed, because loading follows them. */
export function trustHash(
  roots: readonly string[],
  limits: Pick<HarnessLimits, "trustedFiles" | "trustedBytes">,
): Promise<string> {
  const seen = new Set<string>();
  const count = sizeBudget({ files: limits.trustedFiles, bytes: limits.trustedBytes }, (reason) => {
    throw new Error(reason);
  });
  return hashTrees(roots, async (path, hash) => {
    const real = await realpath(path).catch(() => undefined);
    hash.update(JSON.stringify([path, real]));
    if (!real || seen.has(real)) return false;
    seen.add(real);
    const stats = await stat(real);
    count(stats.isFile() ? stats.size : 0);
    // A pipe or a device would never end, and holds no code.
    if (stats.isFile()) hash.update(hashOf("sha256", readRegularFile(real, limits.trustedBytes), "buffer"));
    return stats.isDirectory();
  });
}
