import { oneLine } from "@pi-host/core";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an element, or for an attribute in double quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** A Markdown code span that shows `text` as it is, on one line. Unlike escapes, it also reads well as plain text. */
export function inlineCode(text: string): string {
  const line = oneLine(text);
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** One line of text that Markdown shows as it is. */
export function plainText(text: string): string {
  return text.replace(/[\\`*[<]/g, "\\$&");
}
