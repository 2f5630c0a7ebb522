import { lstat, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { oneLine } from "@pi-host/core";
import { isEnvFileName } from "@pi-host/support/protected-names";
import { hashTrees, sizeBudget, walkTree } from "@pi-host/support/trees";
import { refuse } from "./errors.ts";
import type { StoreLimits } from "./limits.ts";

interface TreeFile {
  /** From the tree's root, with forward slashes. */
  readonly path: string;
  readonly executable: boolean;
}

/** Counts an entry below `root`, and gives it if it is a file. A link or a device is refused. */
async function inspect(root: string, at: string, count: (bytes: number) => void): Promise<TreeFile | undefined> {
  if (at === root) return undefined;
  const path = relative(root, at).replaceAll(sep, "/");
  const stats = await lstat(at);
  count(stats.isFile() ? stats.size : 0);
  if (stats.isDirectory()) return undefined;
  if (!stats.isFile()) refuse(`${oneLine(path)} is ${stats.isSymbolicLink() ? "a link" : "not a plain file"}`);
  return { path, executable: (stats.mode & 0o100) !== 0 };
}

/** Copies a package without its history, its development dependencies and its `.env` files. Resolves to the last. */
export async function copyPackage(
  from: string,
  to: string,
  limits: StoreLimits,
  signal?: AbortSignal,
): Promise<string[]> {
  const count = sizeBudget(limits, refuse);
  const files: TreeFile[] = [];
  await walkTree(from, async (at) => {
    if (at !== from && [".git", "node_modules"].includes(basename(at))) return false;
    const file = await inspect(from, at, count);
    if (file) files.push(file);
    return !file;
  });
  const holdsSecrets = ({ path }: TreeFile): boolean => isEnvFileName(basename(path));
  for (const { path, executable } of files.filter((file) => !holdsSecrets(file))) {
    await mkdir(dirname(join(to, path)), { recursive: true });
    await writeFile(join(to, path), await readFile(join(from, path), { signal }), { mode: executable ? 0o755 : 0o644 });
  }
  return files.filter(holdsSecrets).map(({ path }) => path);
}

/** A hash of every file's path and content. */
export function hashTree(root: string, limits: StoreLimits): Promise<string> {
  const count = sizeBudget(limits, refuse);
  return hashTrees([root], async (at, hash) => {
    // A file manager leaves these in any folder that the user looks at.
    if (basename(at) === ".DS_Store") return false;
    const file = await inspect(root, at, count);
    if (!file) return true;
    const content = await readFile(at);
    hash.update(`${file.path}\0${content.length}\0`).update(content);
    return false;
  });
}
