import { errorMessage } from "@pi-host/core";

/** JavaScript would silently read `[[:digit:]]` as a set of letters and colons. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-\\/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};

/** JavaScript would read these as letters. */
const ANCHORS: Readonly<Record<string, string>> = { "\\A": "^", "\\z": "$", "\\Z": "$" };

/** Compiles a `grep` pattern. Beyond JavaScript's syntax it takes what models know from other tools. */
export function compilePattern(pattern: string, options: { literal?: boolean; ignoreCase?: boolean }): RegExp {
  if (pattern.includes("\n")) throw new Error("The pattern is matched against single lines, so it cannot span two.");
  const caseless = options.ignoreCase || (!options.literal && pattern.startsWith("(?i)")) ? "i" : "";
  if (options.literal) return new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), caseless);

  const source = pattern
    .replace(/^\(\?i\)/, "")
    .replace(/\[:(\w+):\]/g, (all, name) => POSIX_CLASSES[name] ?? all)
    .replace(/\\./g, (sequence) => ANCHORS[sequence] ?? sequence);
  // Only on need, because Unicode mode refuses harmless forms such as `\"` and a lone `{`.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source) ? "u" : "";
  try {
    return new RegExp(source, caseless + unicode);
  } catch (error) {
    throw new Error(`${errorMessage(error)}. To search for this very text, set literal to true.`);
  }
}
