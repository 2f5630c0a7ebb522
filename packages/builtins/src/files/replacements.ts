import { byteOrderMarkOf, lineEndingAt, plainText } from "@pi-host/support/text-format";
import { countLineBreaks } from "../support/text.ts";
import { explainMiss } from "./near-miss.ts";

export interface Replacement {
  readonly oldText: string;
  readonly newText: string;
  readonly replaceAll?: boolean;
}

/** A text after its replacements, and how many places they changed. */
export interface Edited {
  readonly text: string;
  readonly places: number;
}

/** Where a replacement applies, in the plain form of the text. */
interface Located {
  readonly label: string;
  readonly start: number;
  readonly end: number;
  readonly newText: string;
}

const lineAt = (text: string, offset: number): number => countLineBreaks(text.slice(0, offset)) + 1;

const withoutTrailingSpaces = (lines: readonly string[]): string => lines.map((line) => line.trimEnd()).join("\n");

/** The place of the one text that differs from `oldText` only in the spaces at the ends of its lines. */
function locateLeniently(text: string, oldText: string): { start: number; end: number } | undefined {
  const lines = text.split("\n");
  const trimmed = `${withoutTrailingSpaces(lines)}\n`;
  const wanted = withoutTrailingSpaces(oldText.split("\n"));
  // Spaces that end `oldText` are trailing only where the line ends too.
  const endsLine = /[^\S\n]/.test(oldText.slice(-1));
  const sought = endsLine ? `${wanted}\n` : wanted;
  const found = trimmed.indexOf(sought);
  if (wanted.trim() === "" || found < 0 || trimmed.includes(sought, found + 1)) return undefined;
  if (found + wanted.length === trimmed.length) return undefined;

  // Trimming moves no character to another line or column.
  const inText = (offset: number): number => {
    const linesBefore = trimmed.slice(0, offset).split("\n");
    const column = linesBefore.pop()?.length ?? 0;
    return lines.slice(0, linesBefore.length).reduce((sum, line) => sum + line.length + 1, column);
  };
  const end = inText(found + wanted.length);
  return { start: inText(found), end: endsLine ? `${text}\n`.indexOf("\n", end) : end };
}

function locate(text: string, replacement: Replacement, label: string, mayQuote: boolean): Located[] {
  const oldText = plainText(replacement.oldText);
  if (oldText === "") throw new Error(`${label}.oldText is empty. To create or replace a whole file, use write.`);
  const newText = plainText(replacement.newText);
  const places: Located[] = [];
  for (let start = text.indexOf(oldText); start >= 0; start = text.indexOf(oldText, start + oldText.length)) {
    places.push({ label, start, end: start + oldText.length, newText });
    if (replacement.replaceAll) continue;
    const again = text.indexOf(oldText, start + 1);
    if (again < 0) break;
    const lines = `first at lines ${lineAt(text, start)} and ${lineAt(text, again)}`;
    throw new Error(
      `${label}.oldText occurs more than once, ${lines}. Add some of the text around it, or set replaceAll.`,
    );
  }
  if (places.length > 0) return places;
  const place = locateLeniently(text, oldText);
  if (place) return [{ label, ...place, newText }];
  throw new Error(`${label}.oldText is not in the file. ${explainMiss(text, oldText, mayQuote)}`);
}

/** Looks for the line's end only when it must, since a minified file is one line with many matches. */
function withEndingAt(original: string, offset: number, text: string): string {
  return text.includes("\n") ? text.replaceAll("\n", lineEndingAt(original, offset)) : text;
}

/**
 * Applies every replacement to the original text, or throws. Matching ignores line endings and the byte order mark;
 * whatever is not replaced stays byte for byte, and new lines end as the lines that they replace did.
 */
export function applyReplacements(
  original: string,
  replacements: readonly Replacement[],
  { mayQuote = false } = {},
): Edited {
  const plain = plainText(original);
  const places = replacements
    .flatMap((replacement, index) => locate(plain, replacement, `edits[${index}]`, mayQuote))
    .sort((a, b) => a.start - b.start);

  let plainOffset = 0;
  let offset = byteOrderMarkOf(original).length;
  const advanceTo = (target: number): number => {
    for (; plainOffset < target; plainOffset++) offset += original.startsWith("\r\n", offset) ? 2 : 1;
    return offset;
  };

  let result = "";
  let copied = 0;
  for (const [index, { label, start, end, newText }] of places.entries()) {
    if (start < plainOffset) throw new Error(`${places[index - 1]?.label} and ${label} overlap. Join them into one.`);
    const from = advanceTo(start);
    result += original.slice(copied, from) + withEndingAt(original, from, newText);
    copied = advanceTo(end);
  }
  return { text: result + original.slice(copied), places: places.length };
}
