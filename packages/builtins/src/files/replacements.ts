import { countLineBreaks } from "../support/text.ts";
import { byteOrderMarkOf, lineEndingAt, plainText } from "./text-format.ts";

export interface Replacement {
  readonly oldText: string;
  readonly newText: string;
}

/** Where a replacement applies, in the plain form of the text. */
interface Located {
  readonly label: string;
  readonly start: number;
  readonly end: number;
  readonly newText: string;
}

const lineAt = (text: string, offset: number): number => countLineBreaks(text.slice(0, offset)) + 1;

/** Drops the differences that a model overlooks: the amount of white space, and typographic quotes and dashes. */
function loosely(text: string): string {
  return text
    .replace(/[^\S\n]+/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―]/g, "-");
}

function explainMiss(text: string, oldText: string): string {
  const looseText = loosely(text);
  const wanted = loosely(oldText).trim();
  const near = wanted === "" ? -1 : looseText.indexOf(wanted);
  return near < 0
    ? "Read the file again and copy the text exactly."
    : `The text at line ${lineAt(looseText, near)} differs only in white space, quotes or dashes; copy it exactly.`;
}

function locate(text: string, replacement: Replacement, label: string): Located {
  const oldText = plainText(replacement.oldText);
  if (oldText === "") throw new Error(`${label}.oldText is empty. To create or replace a whole file, use write.`);
  const start = text.indexOf(oldText);
  if (start < 0) throw new Error(`${label}.oldText is not in the file. ${explainMiss(text, oldText)}`);
  const again = text.indexOf(oldText, start + 1);
  if (again >= 0) {
    const lines = `first at lines ${lineAt(text, start)} and ${lineAt(text, again)}`;
    throw new Error(`${label}.oldText occurs more than once, ${lines}. Add some of the text around it.`);
  }
  return { label, start, end: start + oldText.length, newText: plainText(replacement.newText) };
}

/**
 * Applies every replacement to the original text, or throws. Matching ignores line endings and the byte order mark;
 * whatever is not replaced stays byte for byte, and new lines end as the lines that they replace did.
 */
export function applyReplacements(original: string, replacements: readonly Replacement[]): string {
  const plain = plainText(original);
  const places = replacements
    .map((replacement, index) => locate(plain, replacement, `edits[${index}]`))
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
    result += original.slice(copied, from) + newText.replaceAll("\n", lineEndingAt(original, from));
    copied = advanceTo(end);
  }
  return result + original.slice(copied);
}
