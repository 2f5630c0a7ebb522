import type { Limits } from "../limits.ts";
import { countLineBreaks } from "../support/text.ts";

/** A place in a text. Both numbers start at 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A part of a text that fits one tool result. */
export interface Page {
  readonly text: string;
  /** Where the next page starts, unless this is the last. */
  readonly next?: Position;
}

type Chunks = AsyncIterable<string> | Iterable<string>;

/** How many characters come before a place that the text has. */
export function offsetOf(text: string, { line, column }: Position): number {
  let offset = 0;
  for (let passed = 1; passed < line; passed++) offset = text.indexOf("\n", offset) + 1;
  return offset + column - 1;
}

/** Skips to `start` and collects more than `size` characters, so that a huge file or line is never held whole. */
async function collect(chunks: Chunks, start: Position, size: number): Promise<string> {
  let line = 1;
  let column = 1;
  let text = "";
  let endsInLineBreak = true;
  for await (const chunk of chunks) {
    let at = 0;
    while (line < start.line && at < chunk.length) {
      const lineBreak = chunk.indexOf("\n", at);
      endsInLineBreak = lineBreak >= 0;
      at = endsInLineBreak ? lineBreak + 1 : chunk.length;
      if (endsInLineBreak) line++;
    }
    const skipped = chunk.slice(at, at + start.column - column);
    if (skipped.includes("\n")) throw new Error(`Line ${line} ends before column ${start.column}.`);
    column += skipped.length;
    text += chunk.slice(at + skipped.length);
    if (text.length > size) break;
  }
  if (text === "" && column > 1) throw new Error(`Line ${line} ends before column ${start.column}.`);
  if (text === "" && start.line > 1) {
    throw new Error(`The file ends at line ${endsInLineBreak ? line - 1 : line}, before offset ${start.line}.`);
  }
  return text;
}

/** Reads whole lines from `start` on. Only a line that is too long for a page of its own is cut. */
export async function readPage(
  chunks: Chunks,
  start: Position,
  maxLines: number,
  limits: Pick<Limits, "pageBytes">,
): Promise<Page> {
  const available = await collect(chunks, start, limits.pageBytes);
  const fitting = available.slice(0, new TextEncoder().encodeInto(available, new Uint8Array(limits.pageBytes)).read);

  let end = 0;
  for (let taken = 0; taken < maxLines; taken++) {
    const lineBreak = fitting.indexOf("\n", end);
    if (lineBreak < 0) {
      if (end === 0 || fitting.length === available.length) end = fitting.length;
      break;
    }
    end = lineBreak + 1;
  }

  const text = available.slice(0, end);
  if (end === available.length) return { text };
  const lines = countLineBreaks(text);
  return { text, next: { line: start.line + lines, column: lines > 0 ? 1 : start.column + end } };
}
