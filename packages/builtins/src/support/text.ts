import type { ToolResult } from "@pi-host/core";

/** A tool's result that is one run of text. */
export function textResult(text: string): ToolResult {
  return { content: [{ type: "text", text }] };
}

/** `1 file`, `2,000 files`. */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** Thousands separators, without loading the locale data behind `toLocaleString`. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
