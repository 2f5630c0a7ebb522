const QUOTED_FILE = /^Contents of ([^\n]+):\n(`{3,})\n(.*)\n\2$/s;

/** A file that the user mentioned, as one text part of their message. */
export interface QuotedFile {
  /** A path, perhaps with lines as in `#L3-9`, or a URI. */
  readonly place: string;
  readonly text: string;
}

export function quoteFile(place: string, text: string): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `Contents of ${place}:\n${fence}\n${text}\n${fence}`;
}

/** The reverse of `quoteFile`, or nothing for any other text. */
export function quotedFile(part: string): QuotedFile | undefined {
  const [, place, , text = ""] = QUOTED_FILE.exec(part) ?? [];
  return place === undefined ? undefined : { place, text };
}
