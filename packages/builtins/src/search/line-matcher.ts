const ESCAPE_OR_CLASS = /\\.|\[(?:\\.|[^\\\]])*\]/g;

/** The same pattern for a whole text. Were `[^x]*` to run on past a line's end, it would take quadratic time. */
function forWholeText({ source, flags }: RegExp): RegExp {
  const withinLines = source.replace(ESCAPE_OR_CLASS, (part) =>
    /^\[\^|\\[sWDnr]/.test(part) ? `(?:(?!\\r?\\n)${part})` : part,
  );
  return new RegExp(withinLines, `${flags}m`);
}

/** Finds the lines of a text that match a pattern, and writes them as grep does. */
export class LineMatcher {
  readonly #pattern: RegExp;
  readonly #anywhere: RegExp;
  readonly #context: number;
  readonly #width: number;

  constructor(pattern: RegExp, context: number, width: number) {
    this.#pattern = pattern;
    this.#context = context;
    this.#width = width;
    // Most files have no match, and one pass over the whole text shows that sooner than a pass over each line.
    this.#anywhere = forWholeText(pattern);
  }

  /** Writes the first `limit` matches. `count` is one more than `limit` when there are further ones. */
  search(path: string, text: string, limit: number): { output: string[]; count: number } {
    const output: string[] = [];
    let count = 0;
    if (text === "" || !this.#anywhere.test(text)) return { output, count };

    const lines = text.split(/\r?\n/);
    if (text.endsWith("\n")) lines.pop();
    let written = 0;
    let contextUntil = 0;
    for (const [index, line] of lines.entries()) {
      const column = line.search(this.#pattern);
      if (column >= 0) {
        if (++count > limit) break;
        for (let before = Math.max(written, index - this.#context); before < index; before++) {
          output.push(`${path}-${before + 1}- ${this.#excerpt(lines[before] ?? "", 0)}`);
        }
        contextUntil = index + 1 + this.#context;
      }
      if (index < contextUntil) {
        const mark = column >= 0 ? ":" : "-";
        output.push(`${path}${mark}${index + 1}${mark} ${this.#excerpt(line, column)}`);
        written = index + 1;
      }
    }
    return { output, count };
  }

  #excerpt(line: string, column: number): string {
    if (line.length <= this.#width) return line;
    const start = Math.max(0, column - Math.floor(this.#width / 4));
    const end = start + this.#width;
    const before = start > 0 ? `[from column ${start + 1}] …` : "";
    return `${before}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
  }
}
