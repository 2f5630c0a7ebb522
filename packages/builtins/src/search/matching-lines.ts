import type { Limits } from "../limits.ts";
import { inBatches } from "./ripgrep.ts";
import type { Scope } from "./scope.ts";

/** `12:5:text` for a match, or `11-text` for its context. 5 is its first byte, which an empty match at a file's end lacks. */
const LINE = /^(\d+)([:-])(?:(?<=:)(\d+):)?(.*?)\r?$/s;

/** A line that matches, or one near it. */
export interface FoundLine {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly isMatch: boolean;
}

export interface LineQuery {
  readonly flags: readonly string[];
  readonly context: number;
  readonly limit: number;
  /** What goes before each path. */
  readonly prefix: string;
  readonly limits: Limits;
  readonly signal: AbortSignal;
}

function excerpt(line: string, byteOffset: number, width: number): string {
  if (line.length <= width) return line;
  const column = Buffer.from(line).toString("utf8", 0, byteOffset).length;
  const start = Math.max(0, column - Math.floor(width / 4));
  const end = start + width;
  const before = start > 0 ? `[from column ${start + 1}] …` : "";
  return `${before}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}

/** The first `limit` matches in these files, in their order. */
export async function matchingLines(scope: Scope, files: readonly string[], query: LineQuery): Promise<FoundLine[]> {
  const { context, limit, prefix, limits, signal } = query;
  const lines: FoundLine[] = [];
  let hasMore = false;
  let matches = 0;
  let characters = 0;
  let lastMatch = { path: "", number: 0 };
  let pathSoFar = "";

  function onRecord(record: string): boolean {
    const pathEnd = record.indexOf("\0");
    if (pathEnd < 0) {
      // A name may hold a line break.
      pathSoFar += `${record}\n`;
      return true;
    }
    const path = prefix + (pathSoFar + record.slice(0, pathEnd)).slice("./".length);
    pathSoFar = "";
    const [, digits, mark, byte = 1, text = ""] = LINE.exec(record.slice(pathEnd + 1)) ?? [];
    const number = Number(digits);
    const isMatch = mark === ":";
    if (isMatch) lastMatch = { path, number };
    const isPastLimit = isMatch ? ++matches > limit : path !== lastMatch.path || number > lastMatch.number + context;
    hasMore = (matches >= limit && isPastLimit) || characters > limits.searchOutputCharacters;
    if (hasMore) return false;

    const shown = excerpt(text, Number(byte) - 1, limits.matchCharacters);
    characters += shown.length + String(number).length + 2;
    lines.push({ path, line: number, text: shown, isMatch });
    return true;
  }

  const format = ["--with-filename", "--column", "--no-heading", "--no-context-separator", `--context=${context}`];
  const bounds = ["--threads=1", "--text", `--max-columns=${limits.searchedLineBytes}`, "--max-columns-preview"];
  for (const batch of inBatches(files)) {
    if (!hasMore)
      await scope.run([...query.flags, ...format, ...bounds, ...batch], { separator: "\n", onRecord, signal });
  }
  return lines;
}
