export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** `1 file`, `2 files`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${ms / 1000} s`;
}

/** `999 bytes`, `8.4 MB`. A size that was chosen as a multiple of 1,024 stays round: `16 MiB`. */
export function formatBytes(bytes: number): string {
  if (bytes < 1000) return count(bytes, "byte");
  const isBinary = bytes % 1024 === 0 && bytes % 1000 !== 0;
  const step = isBinary ? 1024 : 1000;
  const power = [3, 2].find((each) => bytes >= step ** each) ?? 1;
  return `${+(bytes / step ** power).toFixed(1)} ${"KMG"[power - 1]}${isBinary ? "iB" : "B"}`;
}

/** Ends a clause with a full stop, unless it has its own. */
export function sentence(clause: string): string {
  return /[.!?]$/.test(clause) ? clause : `${clause}.`;
}

/** Markdown that shows `text` as it is, whatever backticks it holds. */
export function code(text: string, form: "inline" | "block" = "inline"): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(Math.max(longest + 1, form === "block" ? 3 : 1));
  const padding = form === "block" ? "\n" : longest > 0 ? " " : "";
  return `${fence}${padding}${text}${padding}${fence}`;
}

/** What keys, tokens and addresses are made of. The start of a web address is a word of its own. */
const WORD = /https?:\/\/[\w.:-]+\/|[\w+/.~%:@!#$*^-]+=*/g;
/** How far past a cut the word is read. */
const LOOK_AHEAD = 64;

/**
 * At most the first `maxLength` characters. A word that the cut would split goes too, since no mask knows half a
 * secret. Only a first word with no digit is split, so that a long name still shows.
 */
export function startOf(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const words = [...text.slice(0, maxLength + LOOK_AHEAD).matchAll(WORD)];
  const split = words.find((word) => word.index + word[0].length > maxLength);
  const isName = split?.index === 0 && !/\d/.test(split[0]);
  const end = split && !isName ? Math.min(split.index, maxLength) : maxLength;
  return text.slice(0, end).toWellFormed();
}
