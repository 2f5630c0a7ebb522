import { readdir, stat } from "node:fs/promises";
import { sep } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import { matchesWildcard } from "@pi-host/support/wildcard";
import type { FileName } from "../file-names.ts";
import { hasOption, type Usage, valuesOf } from "./usage.ts";

/** How a command goes through a folder. */
export interface Walk {
  /** It lists folders, and opens no file. */
  readonly onlyLists?: boolean;
  readonly followsLinks?: boolean;
  readonly maxDepth?: number;
  enters?(name: string): boolean;
  opens?(name: string): boolean;
}

/** Whether a name fits a pattern of plain text and stars. Nothing for any other pattern. */
export function fits(pattern: string, name: string): boolean | undefined {
  return /[?[\\/]/.test(pattern) ? undefined : matchesWildcard(pattern.split("*"), name);
}

/** The last filter that fits decides. If none does, a file is searched unless the first is an `--include`. */
function grepOpens({ options }: Usage, file: string): boolean {
  const filters = options.filter(({ name }) => name === "--include" || name === "--exclude");
  const last = filters.findLast(({ name, value = "" }) => fits(value, file) ?? name === "--include");
  return last ? last.name === "--include" : filters[0]?.name !== "--include";
}

function grepWalk(usage: Usage): Walk | undefined {
  const has = (option: RegExp): boolean => usage.options.some(({ name }) => option.test(name));
  if (!has(/^-[rRd]$|^--(?:rec|der|dir)/)) return undefined;
  return {
    followsLinks: has(/^-[RS]$|^--der/),
    enters: (name) => !valuesOf(usage, "--exclude-dir").some((pattern) => fits(pattern.replace(/\/$/, ""), name)),
    opens: (name) => grepOpens(usage, name),
  };
}

/** Nothing for a command that stays with the files that it names. For `rg`, this is the most that it could reach. */
export function walkOf(usage: Usage): Walk | undefined {
  switch (usage.name) {
    case "grep":
    case "egrep":
    case "fgrep":
      return grepWalk(usage);
    case "rg":
      return { followsLinks: hasOption(usage, "-L", "--follow"), onlyLists: hasOption(usage, "--files") };
    case "diff":
      return { followsLinks: true };
    case "ls":
      return hasOption(usage, "-R") ? { onlyLists: true } : undefined;
    case "du":
      return { onlyLists: true };
    case "find": {
      const depth = Number(valuesOf(usage, "-maxdepth").at(-1));
      return { onlyLists: true, maxDepth: depth >= 0 ? depth : undefined };
    }
    default:
      return undefined;
  }
}

const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

/** What a walk opens below `root`, a folder's entries at a time: the files, or the folders if it only lists. */
export async function* walk(root: FileName, how: Walk): AsyncGenerator<FileName[]> {
  const { onlyLists, followsLinks, maxDepth = Number.POSITIVE_INFINITY } = how;
  const folders = [{ folder: root, depth: 1 }];
  const linked = new Set([root.real]);
  for (const { folder, depth } of folders) {
    const opened: FileName[] = [];
    for (const entry of await readdir(folder.real, { withFileTypes: true }).catch(() => [])) {
      const { name } = entry;
      const below = (path: string): string => (path.endsWith(sep) ? path : path + sep) + name;
      const file = { written: below(folder.written), real: below(folder.real) };
      let isBranch = entry.isDirectory();
      if (entry.isSymbolicLink()) {
        if (!followsLinks) continue;
        file.real = canonicalPath(file.real);
        isBranch = await isFolder(file.real);
        if (isBranch && linked.has(file.real)) continue;
        linked.add(file.real);
      }
      const isEntered = isBranch && depth < maxDepth && how.enters?.(name) !== false;
      if (isEntered) folders.push({ folder: file, depth: depth + 1 });
      if (onlyLists ? isEntered : !isBranch && how.opens?.(name) !== false) opened.push(file);
    }
    yield opened;
  }
}
