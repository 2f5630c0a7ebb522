import { isUtf8 } from "node:buffer";
import { code } from "@pi-host/support/text";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Limits } from "../limits.ts";
import type { Miss } from "./changes.ts";
import { type FileState, isFolder } from "./file-state.ts";
import { Pace } from "./pace.ts";
import { byPath, isAboutFile, type Plan, type Route, stateAfter } from "./plan.ts";
import type { Report } from "./report.ts";

/** A file that is quite different takes long to compare, and its diff says little. */
const COMPARE_MS = 250;
/** Once so many files have not fitted, no further one is tried. */
const SKIPPED_FILES = 20;

const isText = (state: FileState | undefined): boolean =>
  !state || (!state.stamp && isUtf8(state.bytes) && !state.bytes.includes(0));

const unlessFolder = (state: FileState | undefined): FileState | undefined =>
  state && !isFolder(state.mode) ? state : undefined;

/** Nothing when it cannot be shown as text. */
function patchOf(route: Route, plan: Plan, name: string): string | undefined {
  const current = plan.currentState(route.path);
  const first = stateAfter(route, current);
  if (route.target && !first) return undefined;
  const [old, now] = [unlessFolder(first), unlessFolder(current)];
  if (!isText(old) || !isText(now)) return undefined;
  const [from, to] = [old ? `a/${name}` : "/dev/null", now ? `b/${name}` : "/dev/null"];
  const options = { context: 3, timeout: COMPARE_MS, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    from,
    to,
    String(old?.bytes ?? ""),
    String(now?.bytes ?? ""),
    undefined,
    undefined,
    options,
  );
}

/** What recorded changes add up to, as Markdown: a diff, and the files that it leaves out. */
export async function describeChanges(
  { plan, misses }: { plan: Plan; misses: readonly Miss[] },
  { report, limits, signal }: { report: Report; limits: Limits; signal: AbortSignal },
): Promise<string> {
  const pace = new Pace(signal);
  const routes = plan.wholeRoutes.filter(isAboutFile).sort(byPath);
  const [notText, tooLong]: [string[], string[]] = [[], []];
  let patches = "";
  for (const route of routes) {
    if (pace.isDue) await pace.rest();
    const isFull = tooLong.length >= SKIPPED_FILES;
    const patch = isFull ? undefined : patchOf(route, plan, report.nameOf(route.path));
    if (isFull || (patch && patches.length + patch.length > limits.diffCharacters)) tooLong.push(route.path);
    else if (patch) patches += patch;
    else notText.push(route.path);
  }
  const leftFor = (reason: string): string[] =>
    [...plan.left].filter(([, why]) => why === reason).map(([path]) => path);
  const lines = [
    ...report.line("Not shown, because the diff is too long", tooLong),
    ...report.line("Not shown, because they cannot be compared as text", notText),
    ...report.line("Not shown, because they have changed since", leftFor("changed")),
    ...report.line("Not shown, because their content is not kept", [
      ...leftFor("private"),
      ...misses.map(({ path }) => path),
    ]),
  ];
  const parts = [
    patches && code(patches.slice(0, -1), "block").replace("\n", "diff\n"),
    lines.map((line) => `- ${line}`).join("\n"),
  ];
  return parts.filter((part) => part !== "").join("\n\n") || "No file has changed.";
}
