import { join } from "node:path";
import { canonicalPath } from "@pi-host/support/paths";
import type { FileName } from "../file-names.ts";
import { hasTameSubmodules, repositoryAt, trackedFiles } from "./git-repository.ts";
import { type Listing, listing } from "./listing.ts";
import { hasOption, spelled, type Usage } from "./usage.ts";

/** The files whose text a Git command would show. */
export interface GitReach {
  readonly files: readonly FileName[];
  /** They are all, and the repository makes the command run nothing. */
  readonly isCertain: boolean;
}

const PATCH = ["-p", "-u", "-U", "-S", "-G", "-L", "--patch", "--unified", "--word-diff", "--check"];
const SUMMARY = ["-s", "--no-patch", "--stat", "--shortstat", "--numstat", "--name-only", "--name-status", "--quiet"];
/** They only shape the output, which is to be names alone. */
const LAYOUT =
  /^(?:-[psU]$|--(?:patch|no-patch|unified|\w*stat|name-|summary|word-diff|check|quiet|exit-code|oneline|format|pretty))/;
const NAMES_ALONE = ["--name-only", "-z", "--no-relative", "--no-ext-diff", "--no-textconv"];
/** `HEAD:src/a.ts` and `:0:a.ts`. */
const FILE_IN_REVISION = /^(?:[^:{]+:|:(?:\d:)?)(?!\/)(.*)$/s;

export function showsText(usage: Usage): boolean {
  if (usage.name === "git grep") return true;
  if (!/^git (?:diff|show|log)$/.test(usage.name)) return false;
  return hasOption(usage, ...PATCH) || (usage.name !== "git log" && !hasOption(usage, ...SUMMARY));
}

/** The kinds of object that the operands name. A blob's or a tree's id does not tell which file it is. */
async function kindsOf(operands: readonly string[], cwd: string, signal: AbortSignal): Promise<string[]> {
  const revisions = operands
    .flatMap((each) => each.split(/\.\.\.?/))
    .map((each) => each.replace(/^\^|\^[!@-]\d*$/g, ""));
  if (revisions.length === 0) return [];
  const input = revisions.map((each) => `${each}^{}\n`).join("");
  const { code, output } = await listing("git", ["cat-file", "--batch-check=%(objecttype)"], { cwd, signal, input });
  return code === 0 ? output.split("\n").filter((line) => /^\w+$/.test(line)) : ["unknown"];
}

/** The paths from the top whose text the command shows, by Git's own account. Nothing when it cannot give one. */
async function shownPaths(
  usage: Usage,
  operands: string[],
  cwd: string,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  const before = operands.slice(0, usage.beforeDashes);
  if (before.some((each) => /[:\n]/.test(each))) return undefined;
  const kinds = await kindsOf(before, cwd, signal);
  if (usage.name === "git grep") {
    return kinds.length > 0 ? undefined : trackedFiles(["--full-name", "--", ...operands], cwd, signal);
  }
  if (kinds.some((kind) => kind !== "commit")) return undefined;
  if (!showsText(usage)) return [];
  const options = usage.options
    .filter(({ name }) => !LAYOUT.test(name))
    .map((option) => (option.name === "--graph" ? "--topo-order" : spelled(option)));
  const subcommand = usage.name === "git diff" ? ["diff"] : [usage.name.slice("git ".length), "--format="];
  const paths = usage.beforeDashes === undefined ? [] : ["--", ...operands.slice(usage.beforeDashes)];
  const list = (...more: string[]): Promise<Listing> =>
    listing("git", [...subcommand, ...options, ...NAMES_ALONE, ...more, ...before, ...paths], { cwd, signal });
  // Only the second gives a renamed file's old name.
  const listings = await Promise.all([list(), list("--no-renames")]);
  // A mistake such as an unknown revision fails the command itself in the same way.
  if (listings.some(({ code }) => code !== 0 && code !== 128)) return undefined;
  const names = listings.flatMap(({ output }) => output.split("\0"));
  // A tag's message stands before the first name.
  return names.flatMap((name) => [name, name.slice(name.lastIndexOf("\n") + 1)]).filter(Boolean);
}

export async function gitReach(usage: Usage, cwd: string, signal: AbortSignal): Promise<GitReach> {
  const repository = await repositoryAt(cwd, signal);
  // Outside a repository, `git diff` compares any two paths.
  if (typeof repository === "string") {
    return { files: [], isCertain: repository === "none" && (usage.name !== "git diff" || usage.files.length === 0) };
  }
  const { top } = repository;
  // Git shows a link, and not what it leads to.
  const fileAt = (path: string): FileName => ({ written: path, real: path });
  const named: FileName[] = [];
  const operands = usage.files.map(({ value }) => value);
  const rest = operands.filter((operand) => {
    const path = usage.name === "git show" && usage.beforeDashes === undefined && FILE_IN_REVISION.exec(operand)?.[1];
    if (typeof path === "string") named.push(fileAt(join(/^\.\.?\//.test(path) ? canonicalPath(cwd) : top, path)));
    // The file need not be there any more.
    if (usage.name === "git blame") named.push(fileAt(join(canonicalPath(cwd), operand)));
    return typeof path !== "string";
  });

  const descends = usage.name === "git status" || usage.name === "git diff" || usage.name === "git ls-files";
  const isTame = usage.isKnown && repository.isTame && (!descends || (await hasTameSubmodules(top, signal)));
  const showsMore = (showsText(usage) || usage.name === "git show") && (rest.length > 0 || named.length === 0);
  if (!showsMore) return { files: named, isCertain: isTame };
  const paths = isTame ? await shownPaths(usage, rest, cwd, signal) : undefined;
  // Without Git's account, any tracked file may be shown.
  const possible = paths ?? (showsText(usage) ? await trackedFiles([], top, signal) : undefined) ?? [];
  const shown = [...new Set(possible)].map((path) => fileAt(join(top, path)));
  return { files: [...named, ...shown], isCertain: paths !== undefined };
}
