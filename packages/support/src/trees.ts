import { createHash, type Hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { formatBytes } from "./text.ts";

/** Visits `path`, and then, if `visit` resolves to true, all that is in it, in an order that no file system changes. */
export async function walkTree(path: string, visit: (path: string) => Promise<boolean>): Promise<void> {
  if (!(await visit(path))) return;
  for (const name of (await readdir(path)).sort()) await walkTree(join(path, name), visit);
}

/**
 * The SHA-256 of what `add` writes for each entry. `add` resolves to whether to enter it. Users' approvals are stored
 * against these digests, so what a caller writes is a stored format.
 */
export async function hashTrees(
  roots: readonly string[],
  add: (path: string, hash: Hash) => Promise<boolean>,
): Promise<string> {
  const hash = createHash("sha256");
  for (const root of roots) await walkTree(root, (path) => add(path, hash));
  return hash.digest("hex");
}

/** Returns a function that counts one more entry of a tree, and calls `refuse` past a limit. */
export function sizeBudget(
  limits: { readonly files: number; readonly bytes: number },
  refuse: (reason: string) => never,
): (bytes: number) => void {
  let files = 0;
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (++files > limits.files) refuse(`it has more than ${limits.files} files`);
    if (total > limits.bytes) refuse(`it is larger than ${formatBytes(limits.bytes)}`);
  };
}
