// Editors render message chunks and card text as Markdown. These keep plain text plain.

/** A code block that `text` cannot end. */
export function asCodeBlock(text: string, language = ""): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Escapes only what could hide text or load an address, since some clients show the escapes. */
export function asParagraphs(text: string): string {
  return text.replace(/\\(?=[\\<(:])|<(?=[a-z/!?])|(?<=\])[(:]/gi, "\\$&").replace(/(?<=[^\n])\n(?=[^\n])/g, "  \n");
}
