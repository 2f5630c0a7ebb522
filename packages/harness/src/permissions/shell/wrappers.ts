import type { ShellWord } from "./parse-line.ts";
import { NAMES_A_PLACE, PRINTERS, programOf, RUNNING_SUBCOMMANDS, WRAPPERS } from "./programs.ts";

export type Words = readonly ShellWord[];

/** How many of a command's first words may start the command that it really runs. */
export const MAX_LEADING_WORDS = 24;

/** What changes only how long, how fast or how quietly the rest runs. */
const TRANSPARENT =
  /^(?:timeout (?:(?:-[ks] ?\w+|--(?:kill-after|signal)=\w+|--foreground|--preserve-status) )*[\d.]+[smhd]?|nice(?: -n ?\d+)?|nohup|stdbuf(?: -[ioe]\w+)+) (?!-)/;
const PAGED = /^(?:diff|log|show|status|blame|branch|tag|grep|shortlog)$/;

export const programIn = (words: Words): string => programOf(words[0]?.value ?? "");
export const isOption = (word: ShellWord | undefined): boolean => word?.value.startsWith("-") === true;

/** The command that an allow rule may name in this one's place: `npm test` for `timeout 60 npm test`. */
export function plainForm(words: Words): Words {
  let rest = words;
  for (let count = 0; count < MAX_LEADING_WORDS; count++) {
    const start = rest.slice(0, 10).map(({ value, computed }) => (computed || /\s/.test(value) ? "?" : value));
    const wrapper = TRANSPARENT.exec(start.join(" "))?.[0];
    if (wrapper) rest = rest.slice(wrapper.split(" ").length - 1);
    else if (start[0] === "git" && start[1] === "--no-pager" && PAGED.test(start[2] ?? "")) return rest.toSpliced(1, 1);
    else break;
  }
  return rest;
}

function wraps(words: Words): boolean {
  const program = programIn(words);
  if (program === "command") return !/^-v$/i.test(words[1]?.value ?? "");
  if (WRAPPERS.has(program)) return true;
  const takesText = PRINTERS.has(program) || /^(?:[ef]?grep|rg)$/.test(program);
  return !takesText && words.slice(1, 3).some(({ value }) => RUNNING_SUBCOMMANDS.has(value));
}

/** The command, and those that it may wrap. Which options take a value depends on the wrapper, so each may. */
export function* unwrapped(words: Words): Generator<Words> {
  yield words;
  if (!wraps(words)) return;
  /** How many more plain words may be the program. */
  const reachOf = (rest: Words): number => {
    if (/^(?:find|fd)$/.test(programIn(rest))) return 0;
    return NAMES_A_PLACE.has(programIn(rest)) || !WRAPPERS.has(programIn(rest)) ? 2 : 1;
  };
  let left = reachOf(words);
  let namesAPlace = NAMES_A_PLACE.has(programIn(words));
  for (let at = 1; at < words.length; at++) {
    const value = words[at]?.value ?? "";
    if (/^(?:--?exec.*|-ok(?:dir)?|-[xX]|--)$/.test(words[at - 1]?.value ?? "")) left = Math.max(left, 1);
    if (left <= 0) continue;
    const rest = words.slice(at);
    yield rest;
    if (RUNNING_SUBCOMMANDS.has(value)) left = namesAPlace ? 2 : 1;
    else if (wraps(rest)) [left, namesAPlace] = [reachOf(rest), NAMES_A_PLACE.has(programIn(rest))];
    else if (!/^[-\d]|=/.test(value) && !isOption(words[at - 1]) && !words[at]?.computed) left--;
  }
}
