import { stripVTControlCharacters } from "node:util";
import { startOf } from "@pi-host/support/text";

/** Removes what a terminal would obey rather than show, and keeps line breaks and tabs. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "");
}

/** One printable line of at most `maxLength` characters. It is cut between words, so as not to split a key. */
export function oneLine(text: string, maxLength: number = Number.POSITIVE_INFINITY): string {
  const line = printable(text.replace(/\s+/g, " ")).trim();
  return line.length <= maxLength ? line : `${startOf(line, maxLength - 1)}…`;
}
