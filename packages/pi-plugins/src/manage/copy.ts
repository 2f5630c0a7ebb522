import { chmod, copyFile, lstat, mkdir, readdir, readFile, readlink, realpath, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { oneLine } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { formatBytes } from "@pi-host/support/text";
import { hashTrees } from "@pi-host/support/trees";
import { LIMITS } from "../limits.ts";
import type { Fetched } from "./fetch.ts";

/**
 * Copies a plugin, so that what the user approves cannot change afterwards. A link within it stays a link, and one to
 * elsewhere in what was fetched becomes a copy. Resolves to the links that lead further, which are left out.
 */
export async function copyPlugin(fetched: Fetched, destination: string, signal: AbortSignal): Promise<string[]> {
  const [root, whole] = await Promise.all([realpath(fetched.folder), realpath(fetched.whole)]);
  if (isInside(root, await realpath(dirname(destination))))
    throw new Error(`${root} holds the agent's own home folder`);
  const leftOut: string[] = [];
  let [files, bytes] = [0, 0];

  async function copy(from: string, to: string, followed: readonly string[]): Promise<void> {
    signal.throwIfAborted();
    const stats = await lstat(from);
    bytes += stats.size;
    if (++files > LIMITS.pluginFiles || bytes > LIMITS.pluginBytes) {
      throw new Error(
        `A plugin may have ${LIMITS.pluginFiles} files and ${formatBytes(LIMITS.pluginBytes)}, and this has more`,
      );
    }
    if (stats.isSymbolicLink()) {
      const target = await realpath(from).catch(() => undefined);
      if (target && isInside(root, target))
        await symlink(relative(dirname(to), join(destination, relative(root, target))) || ".", to);
      else if (target && isInside(whole, target) && !followed.includes(target))
        await copy(target, to, [...followed, target]);
      else leftOut.push(oneLine(relative(destination, to)));
    } else if (stats.isDirectory()) {
      await mkdir(to);
      for (const name of await readdir(from))
        if (name !== ".git") await copy(join(from, name), join(to, name), followed);
    } else if (stats.isFile()) {
      await copyFile(from, to);
      await chmod(to, stats.mode & 0o100 ? 0o755 : 0o644);
    }
  }
  await copy(root, destination, []);
  return leftOut;
}

/** The files of an installed plugin that are missing from its new copy, then those that differ there. */
export async function filesLostTo(installed: string, copy: string): Promise<string[]> {
  const [missing, changed]: [string[], string[]] = [[], []];
  for (const entry of await readdir(installed, { recursive: true, withFileTypes: true })) {
    if (entry.isDirectory()) continue;
    const path = relative(installed, join(entry.parentPath, entry.name));
    if (!(await lstat(join(copy, path)).catch(() => undefined))) missing.push(path);
    else if ((await digestOf(join(copy, path))) !== (await digestOf(join(installed, path)))) changed.push(path);
  }
  // What a program has left there comes last, so that it hides none of the user's files.
  const isGenerated = (path: string): number => Number(/node_modules|__pycache__|\.venv|\.git\b/.test(path));
  return [...missing.sort(), ...changed.sort()].sort((a, b) => isGenerated(a) - isGenerated(b));
}

/** A digest of a copy's names, contents and execute bits. */
export function digestOf(folder: string): Promise<string> {
  return hashTrees([folder], async (path, hash) => {
    const stats = await lstat(path);
    let content: Buffer | string = "";
    if (stats.isFile()) content = await readFile(path);
    if (stats.isSymbolicLink()) content = await readlink(path);
    hash.update(JSON.stringify([relative(folder, path), stats.mode & 0o170100, content.length])).update(content);
    return stats.isDirectory();
  });
}
