import { stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type { ExtensionAPI, ToolResult } from "@pi-host/core";
import { displayPath, unlessMissing } from "../files/paths.ts";
import type { Limits } from "../limits.ts";
import { counted, textResult } from "../support/text.ts";
import { globFilter, namesOf } from "./glob.ts";
import { grep } from "./grep.ts";
import { firstInOrder, listByName, listEntries, type Selection, withFolders } from "./listing.ts";
import { type Found, type Search, type SearchQuery, someOf } from "./query.ts";
import { Scope, withSlashes } from "./scope.ts";
import { trackedButIgnored } from "./tracked.ts";

/** After the time limit, this share of it is left to fetch the lines of the files that were found. */
const GRACE = 0.2;

/** Judging a path costs a system call, so only the first few are judged, unless that leaves too few. */
async function listShown(
  { root, filter, selection }: Search,
  list: (selection: Selection) => Promise<string[]>,
): Promise<string[]> {
  const mayShow = (path: string): boolean => filter?.mayShow(join(root, path)) ?? true;
  const first = await list(selection);
  const shown = first.filter(mayShow);
  if (shown.length === first.length || first.length < selection.count || selection.signal.aborted) return shown;
  return list({ ...selection, accepts: (path) => selection.accepts(path) && mayShow(path) });
}

async function find(search: Search): Promise<Found> {
  const { scope, glob = "", prefix, limit } = search;
  const names = namesOf(glob);
  async function list(selection: Selection): Promise<string[]> {
    const walked = (names && (await listByName(scope, names, selection))) || (await listEntries(scope, selection));
    const tracked = (await search.tracked).flatMap(({ path }) => withFolders(path)).filter(selection.accepts);
    return firstInOrder([...walked, ...tracked], selection.count);
  }
  const found = await listShown(search, list);
  const paths = found.slice(0, limit).map((path) => prefix + path);
  const hasMore = found.length > limit;
  const notes = hasMore ? ["There are more results. Narrow the search, or raise limit."] : [];
  return { text: paths.join("\n"), data: { paths }, notes, hasMore };
}

function describeFailures({ scope, prefix }: Search): string {
  const failures = [...scope.failures].map(([path, reason]) => `${prefix}${path} (${reason})`).sort();
  return failures.length > 0 ? `${counted(failures.length, "path")} could not be searched: ${someOf(failures)}.` : "";
}

/** Runs `find` or `grep`. A search that passes its time limit gives what it has found. */
export async function search(
  pi: ExtensionAPI,
  limits: Limits,
  query: SearchQuery,
  cancel: AbortSignal,
): Promise<ToolResult> {
  const { root, glob, text, limit, filter } = query;
  const stats = await stat(root).catch(unlessMissing);
  if (!stats) throw new Error(`${root} does not exist.`);
  if (!stats.isDirectory() && !(text && stats.isFile())) throw new Error(`${root} is not a folder.`);

  // Not `pi.startDeadline`: the search goes on using the cores while the user answers a dialog.
  const within = (seconds: number): AbortSignal =>
    AbortSignal.any([cancel, AbortSignal.timeout(Math.ceil(seconds * 1000))]);
  const signal = within(limits.searchSeconds);
  const lastCall = within(limits.searchSeconds * (1 + GRACE));
  const scope = stats.isDirectory() ? await Scope.open(pi, root, signal) : new Scope(pi, dirname(root));
  const accepts = glob ? globFilter(glob, root) : () => true;
  const shownRoot = withSlashes(displayPath(pi, scope.root));
  const prefix = shownRoot === "." ? "" : shownRoot.replace(/\/?$/, "/");
  const selection = { accepts, count: limit + 1, signal };
  const tracked = stats.isDirectory() ? trackedButIgnored(pi, root, signal) : Promise.resolve([]);
  const job: Search = { ...query, scope, selection, tracked, prefix, limits, lastCall };

  const found = await (text ? grep(job, text) : find(job)).finally(() => tracked);
  cancel.throwIfAborted();
  const timedOut = signal.aborted;
  const notes = [
    ...found.notes,
    timedOut && `Stopped after ${limits.searchSeconds} s. Search a smaller folder, or simplify the pattern.`,
    describeFailures(job),
    filter?.note((path) => accepts(withSlashes(relative(root, path)) + (/[/\\]$/.test(path) ? "/" : ""))),
  ].filter(Boolean);
  if (found.hasMore && query.needsAll) throw new Error("There are too many results to give. Narrow the search.");
  const results = found.text || (timedOut ? "No matches so far." : "No matches.");
  return {
    ...textResult(notes.length > 0 ? `${results}\n\n[${notes.join(" ")}]` : results),
    ...(query.isForScript && { structuredContent: found.data }),
    isError: timedOut,
  };
}
