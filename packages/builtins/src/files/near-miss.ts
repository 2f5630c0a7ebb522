const MAX_QUOTED_CHARACTERS = 4_000;

/** Drops the differences that a model overlooks: white space, and typographic quotes and dashes. */
function loosely(text: string): string {
  return text.replace(/\s+/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐-―]/g, "-");
}

/** The index of the line that holds a character of the joined lines. */
function lineHolding(lines: readonly string[], offset: number): number {
  let end = 0;
  return lines.findIndex((line) => {
    end += line.length;
    return offset < end;
  });
}

/** Tells a model what the file has in place of the text that it looked for. */
export function explainMiss(text: string, oldText: string, mayQuote: boolean): string {
  const lines = text.split("\n");
  const looseLines = lines.map(loosely);
  function quote(first: number, last: number): string {
    const quoted = lines.slice(first, last + 1).join("\n");
    if (!mayQuote || quoted.length > MAX_QUOTED_CHARACTERS) return "Read it there, and copy it exactly.";
    return `The file has:\n${quoted}`;
  }

  const wanted = loosely(oldText);
  const near = wanted === "" ? -1 : looseLines.join("").indexOf(wanted);
  if (near >= 0) {
    const first = lineHolding(looseLines, near);
    const last = lineHolding(looseLines, near + wanted.length - 1);
    return `The text at line ${first + 1} differs only in white space, quotes or dashes. ${quote(first, last)}`;
  }

  const wantedLines = oldText.split("\n").map(loosely);
  for (const [index, line] of wantedLines.entries()) {
    const found = looseLines.indexOf(line);
    if (line === "" || found < 0 || looseLines.includes(line, found + 1)) continue;
    const first = Math.max(0, found - index);
    return `The nearest text is at line ${first + 1}. ${quote(first, first + wantedLines.length - 1)}`;
  }
  return "Read the file again and copy the text exactly.";
}
