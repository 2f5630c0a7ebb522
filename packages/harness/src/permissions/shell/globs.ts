import { parse } from "node:path";
import { fromShellPath } from "@pi-host/support/paths";
import picomatch from "picomatch";
import { namesIn, type Places } from "../file-names.ts";
import type { ShellWord } from "./parse-line.ts";

/** A longer word is no file's name. */
export const MAX_PATH_LENGTH = 1_024;
/** Past this many paths to look at, a line is opaque. */
export const MAX_PATHS = 5_000;
/** A glob with more takes too long to match. */
const MAX_WILDCARDS = 12;
const MAX_ALTERNATIVES = 256;

const KNOWN_START = /^(?:~|\$(?:HOME|PWD|PI_HOST_HOME)|\$\{(?:HOME|PWD|PI_HOST_HOME)\})(?=\/|$)/;

/** The path that a word spells, if its text tells. */
export function pathOf({ value, computed, isGlob }: ShellWord, { userHome, home }: Places): string | undefined {
  const [start = ""] = KNOWN_START.exec(value) ?? [];
  const rest = value.slice(start.length);
  const isUnknown = computed && (/[$`]/.test(rest) || (rest === value && !isGlob));
  if (isUnknown || rest.startsWith("~") || value.length > MAX_PATH_LENGTH) return undefined;
  if (start.includes("PWD")) return `.${rest}`;
  if (start.includes("PI_HOST")) return home + rest;
  return start ? userHome + rest : fromShellPath(value);
}

/** The words that `{a,b}` makes. A range becomes a star. Nothing when they are too many. */
export function expandBraces(text: string): string[] | undefined {
  if (text.length > MAX_PATH_LENGTH) return undefined;
  const words = [text.replace(/\{\w+\.\.\w+(?:\.\.\d+)?\}/g, "*")];
  for (let at = 0; at < words.length; ) {
    const [, before, choices, after] = /^(.*?)(?<!\$)\{([^{},]*,[^{}]*)\}(.*)$/s.exec(words[at] ?? "") ?? [];
    if (choices === undefined) at++;
    else words.splice(at, 1, ...choices.split(",").map((choice) => before + choice + after));
    if (words.length > MAX_ALTERNATIVES) return undefined;
  }
  return words;
}

function matching(folder: string, glob: string): string[] {
  const matches = picomatch(glob, { noextglob: true, nobrace: true, nonegate: true, posix: true, flags: "s" });
  // Before bash 5.2, `.*` also gives the folder above.
  const above = /^\.+\*+$/.test(glob) ? [".."] : [];
  return [...above, ...namesIn(folder).filter((name) => name === glob || matches(name))];
}

function expandGlob(folder: string, glob: string): string[] | undefined {
  if (glob.split("*").length > MAX_WILDCARDS) return undefined;
  const { root } = parse(glob);
  let paths = [root ? root.slice(0, -1) : folder];
  for (const name of glob.slice(root.length).split("/").filter(Boolean)) {
    const below = (path: string): string[] => (/[*?[]/.test(name) ? matching(`${path}/`, name) : [name]);
    // Not `join`, which would drop the `..` after a link.
    paths = paths.flatMap((path) => below(path).map((each) => `${path}/${each}`));
    if (paths.length > MAX_PATHS) return undefined;
  }
  return paths;
}

/** The paths that a word stands for in `folder`: none if its text does not tell, and nothing if they are too many. */
export function pathsOf(word: ShellWord, folder: string, places: Places): string[] | undefined {
  const values = word.isGlob ? expandBraces(word.value) : [word.value];
  if (!values) return undefined;
  const paths: string[] = [];
  for (const value of values) {
    const path = pathOf({ ...word, value }, places);
    if (!path) continue;
    const found = word.isGlob && /[*?[]/.test(path) ? expandGlob(folder, path) : [path];
    if (!found || paths.push(...found) > MAX_PATHS) return undefined;
  }
  return paths;
}
