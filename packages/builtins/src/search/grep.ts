import { basename, join } from "node:path";
import { fileTypeOf } from "../files/file-type.ts";
import { counted, grouped } from "../support/text.ts";
import { namesOf } from "./glob.ts";
import { PLENTY } from "./listing.ts";
import { type MatchingFiles, matchingFiles } from "./matching-files.ts";
import { type FoundLine, matchingLines } from "./matching-lines.ts";
import { patternFlags } from "./pattern.ts";
import { type Found, type Search, someOf, type TextQuery } from "./query.ts";
import { PatternError } from "./scope.ts";

/** So many files are open at once, to see which are binary. */
const SNIFFED_AT_ONCE = 32;

function listMatching(flags: readonly string[], search: Search): Promise<MatchingFiles> {
  const { root, glob, scope, selection, filter, tracked } = search;
  if (root !== scope.root) {
    const named = Promise.resolve([basename(root)]);
    return matchingFiles(scope, flags, { ...selection, accepts: () => true }, { named, walks: false });
  }
  const names = namesOf(glob ?? "");
  // As a file type, because `--glob` would bring ignored files back.
  const onlyNames = names ? [`--type-add=wanted:${names}`, "--type=wanted"] : [];
  const accepts = (path: string): boolean => selection.accepts(path) && (filter?.mayShow(join(root, path)) ?? true);
  const named = tracked.then((entries) => entries.filter(({ isFile }) => isFile).map(({ path }) => path));
  return matchingFiles(scope, [...flags, ...onlyNames], { ...selection, accepts }, { named, walks: true });
}

async function binaryAmong(paths: readonly string[], folder: string): Promise<Set<string>> {
  const binary = new Set<string>();
  const sniff = async (path: string): Promise<void> => {
    const type = await fileTypeOf(join(folder, path)).catch(() => undefined);
    if (type && type.kind !== "text") binary.add(path);
  };
  for (let at = 0; at < paths.length; at += SNIFFED_AT_ONCE) {
    await Promise.all(paths.slice(at, at + SNIFFED_AT_ONCE).map(sniff));
  }
  return binary;
}

/** Nothing stands between a line's mark and its text, so that the text can be copied into `edit`. */
function underTheirFiles(lines: readonly FoundLine[]): string {
  const ofFile = (found: FoundLine[]): string =>
    found.map(({ line, isMatch, text }) => `${line}${isMatch ? ":" : "-"}${text}`).join("\n");
  return Array.from(
    Map.groupBy(lines, ({ path }) => path),
    ([path, found]) => `${path}\n${ofFile(found)}`,
  ).join("\n\n");
}

/** All cores look for the files that match. One then fetches the lines of the first few, so the order is always the same. */
async function grepWith(
  flags: readonly string[],
  search: Search,
  { context, output = "lines" }: TextQuery,
): Promise<Found> {
  const { scope, prefix, limit, lastCall } = search;
  const { counts, isComplete } = await listMatching(flags, search);
  const binary = await binaryAmong([...counts.keys()], scope.root);
  const files = [...counts].filter(([path]) => !binary.has(path));
  const matches = files.reduce((sum, [, count]) => sum + count, 0);

  let shown: { text: string; data: object; count: number };
  if (output === "lines") {
    const paths = files.slice(0, limit).map(([path]) => path);
    const lines = await matchingLines(scope, paths, { ...search, flags, context, signal: lastCall });
    shown = { text: underTheirFiles(lines), data: { lines }, count: lines.filter(({ isMatch }) => isMatch).length };
  } else {
    const first = files.slice(0, limit).map(([path, count]) => ({ path: prefix + path, count }));
    const rows = first.map(({ path, count }) => (output === "count" ? `${path}:${count}` : path));
    shown = { text: rows.join("\n"), data: { files: first }, count: first.length };
  }

  const hasMore = !isComplete || shown.count < (output === "lines" ? matches : files.length);
  const total = isComplete
    ? `${counted(matches, "matching line")} in ${counted(files.length, "file")}.`
    : `Over ${grouped(PLENTY)} files match.`;
  const skipped = [...binary].sort().map((path) => prefix + path);
  const notes = [
    files.length > 0 || !isComplete ? total : "",
    hasMore ? `These are the first ${grouped(shown.count)}. Narrow the search, or raise limit.` : "",
    skipped.length > 0
      ? `It matches in ${counted(skipped.length, "file")} skipped as binary, for a NUL byte: ${someOf(skipped)}. Use grep -a in bash.`
      : "",
  ];
  return { text: shown.text, data: shown.data, notes, hasMore };
}

export async function grep(search: Search, text: TextQuery): Promise<Found> {
  let refusal = "";
  for (const flags of patternFlags(text.pattern, text)) {
    try {
      return await grepWith(flags, search, text);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      refusal = error.message.replace(/^PCRE2: .*?: /, "");
    }
  }
  throw new Error(`Invalid regular expression: ${refusal}. To search for this very text, set literal to true.`);
}
