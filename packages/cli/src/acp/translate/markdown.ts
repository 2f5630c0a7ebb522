// Editors render message chunks and card text as Markdown. These keep plain text plain.

/** A code block that `text` cannot end. */
export function asCodeBlock(text: string, language = ""): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A closed block whose lines keep its indentation and hold no fence, or a span on one line and in one table cell. */
const CODE =
  /^(?<indent> {0,3})```[^`\n]*\n(?:\k<indent>(?!.*```).+\n|\n)*?\k<indent>``` *$|(?<![\\`])`[^`|\n]+`(?!`)/m;
/** What could hide text, load an address, or begin code that `CODE` does not know of. */
const ACTIVE = /\\(?=[\\<(:`])|<(?=[a-z/!?])|(?<=\])[(:]|`|~(?=~~)/i;
const LINE_BREAK = /(?<=[^\n])\n(?=[^\n])/;
const SPECIAL = new RegExp(`(${CODE.source})|${ACTIVE.source}|${LINE_BREAK.source}`, "gim");

/** Escapes as little as it can, since some clients show the escapes. Code stays as it is. */
export function asParagraphs(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(SPECIAL, (found, code: string | undefined) => code ?? (found === "\n" ? "  \n" : `\\${found}`));
}

/** For a title, in which `__init__.py` must not turn bold. */
export function asPlainLine(text: string): string {
  return text.replace(/[\\`*_~<[&]|^[#>+-]/g, "\\$&");
}

/** Sets text apart from the model's words. */
export function asQuote(label: string, text: string): string {
  const start = text.startsWith("```") ? "\n" : " ";
  return `**${label}:**${start}${asParagraphs(text)}`.replace(/^/gm, "> ");
}
