import { inert } from "./text.ts";

/** Rows in columns, a line each. The last cell of a row may have any length. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => inert(cell).replace(/[\n\t]+/g, " ")));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const lineOf = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return cells.map((row) => `${lineOf(row).trimEnd()}\n`).join("");
}

const FORMAT_VERSION = 1;

/** What `--json` prints for a command that lists things. */
export function jsonDocument(content: object): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, ...content }, null, 2)}\n`;
}

/** To the minute, in the user's time zone. */
export function localTime(timestamp: string): string {
  const time = new Date(timestamp);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}
