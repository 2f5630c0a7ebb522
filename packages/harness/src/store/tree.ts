import { createHash } from "node:crypto";
import { lstat, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { oneLine } from "@pi-host/core";
import { isEnvFileName } from "@pi-host/support/protected-names";
import { refuse } from "./errors.ts";
import type { StoreLimits } from "./limits.ts";

interface TreeFile {
  /** From the tree's root, with forward slashes. */
  readonly path: string;
  readonly executable: boolean;
}

/** Returns a function that counts one more entry, and throws past a limit. */
export function sizeBudget(limits: StoreLimits): (bytes: number) => void {
  let files = 0;
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (++files > limits.files) refuse(`it has more than ${limits.files} files`);
    if (total > limits.bytes) refuse(`it is larger than ${limits.bytes / 2 ** 20} MiB`);
  };
}

/** The files under `root`, in a fixed order. A link or a device is refused. */
async function listFiles(root: string, limits: StoreLimits, skipped: readonly string[] = []): Promise<TreeFile[]> {
  const count = sizeBudget(limits);
  const files: TreeFile[] = [];
  const visit = async (folder: string): Promise<void> => {
    for (const name of (await readdir(join(root, folder))).sort()) {
      if (skipped.includes(name)) continue;
      const path = folder + name;
      const stats = await lstat(join(root, path));
      count(stats.isFile() ? stats.size : 0);
      if (stats.isDirectory()) await visit(`${path}/`);
      else if (stats.isFile()) files.push({ path, executable: (stats.mode & 0o100) !== 0 });
      else refuse(`${oneLine(path)} is ${stats.isSymbolicLink() ? "a link" : "not a plain file"}`);
    }
  };
  await visit("");
  return files;
}

/** Copies a package without its history, its development dependencies and its `.env` files. Resolves to the last. */
export async function copyPackage(
  from: string,
  to: string,
  limits: StoreLimits,
  signal?: AbortSignal,
): Promise<string[]> {
  const files = await listFiles(from, limits, [".git", "node_modules"]);
  const holdsSecrets = ({ path }: TreeFile): boolean => isEnvFileName(basename(path));
  for (const { path, executable } of files.filter((file) => !holdsSecrets(file))) {
    await mkdir(dirname(join(to, path)), { recursive: true });
    await writeFile(join(to, path), await readFile(join(from, path), { signal }), { mode: executable ? 0o755 : 0o644 });
  }
  return files.filter(holdsSecrets).map(({ path }) => path);
}

/** A hash of every file's path and content. */
export async function hashTree(root: string, limits: StoreLimits): Promise<string> {
  const hash = createHash("sha256");
  // A file manager leaves these in any folder that the user looks at.
  for (const { path } of await listFiles(root, limits, [".DS_Store"])) {
    const content = await readFile(join(root, path));
    hash.update(`${path}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}
