import { expandBraces } from "./globs.ts";
import { LOOKERS, type Looker } from "./lookers.ts";
import type { ShellWord } from "./parse-line.ts";

export interface Option {
  readonly name: string;
  readonly value?: string;
}

/** A command of the table, taken apart as its program would. */
export interface Usage {
  /** Its key in the table. */
  readonly name: string;
  readonly options: readonly Option[];
  /** The operands that may name files. For Git they may be revisions too. */
  readonly files: readonly ShellWord[];
  /** How many of `files` stand before a `--`, if there is one. */
  readonly beforeDashes?: number;
  /** The values of options after an operand, which a BSD program takes for files. */
  readonly lateValues: readonly ShellWord[];
  /** Where `git -C` goes. */
  readonly folder?: ShellWord;
  /** The table explains every word. If not, the rest is a best guess. */
  readonly isKnown: boolean;
}

type Arity = "" | ":" | "?";

const arities = new Map<Looker, ReadonlyMap<string, Arity>>();

/** Each option of a command, and whether it takes a value. */
export function optionsOf(looker: Looker): ReadonlyMap<string, Arity> {
  const entry = (text: string): [string, Arity] => [
    text.replace(/[:?]$/, ""),
    (/[:?]$/.exec(text)?.[0] ?? "") as Arity,
  ];
  const apart = (text: string): string[] =>
    /^-\w+$/.test(text) ? [...text.slice(1)].map((each) => `-${each}`) : [text];
  const listed = (list = ""): string[] => list.split(/\s+/).filter(Boolean);
  const known =
    arities.get(looker) ?? new Map([...listed(looker.options).flatMap(apart), ...listed(looker.tests)].map(entry));
  arities.set(looker, known);
  return known;
}

/** The options in one word, such as `-rn`, `-A3` or `--color=never`. */
function optionsIn(text: string, known: ReadonlyMap<string, Arity>): Option[] {
  if (known.has(text)) return [{ name: text }];
  if (/^-\d+$/.test(text) && known.has("-#")) return [{ name: "-#", value: text.slice(1) }];
  if (text.startsWith("--")) {
    const [, name = text, value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    return [{ name, value }];
  }
  const options: Option[] = [];
  for (let at = 1; at < text.length; at++) {
    const name = `-${text[at]}`;
    if (known.get(name)) return [...options, { name, value: text.slice(at + 1) || undefined }];
    options.push({ name });
  }
  return options;
}

/** An option as one word that means the same. */
export function spelled({ name, value }: Option): string {
  if (value === undefined) return name;
  if (name === "-#") return `-${value}`;
  return name.startsWith("--") ? `${name}=${value}` : name + value;
}

/** `{a,b}` is two words. `--include=*.ts` stays as it is, unless a file's name starts with a dash. */
function asPassed(word: ShellWord): ShellWord[] {
  const values = word.isPlainGlob ? expandBraces(word.value) : undefined;
  if (!values) return [word];
  return values.map((value) => {
    const isGlob = value.includes("*") && !/^--[\w-]+=/.test(value);
    return { value, computed: isGlob, isGlob, isPlainGlob: isGlob };
  });
}

const isExitStatus = ({ value, isGlob }: ShellWord): boolean => !isGlob && !/[$`<>]/.test(value.replaceAll("$?", ""));

function takeApart(name: string, looker: Looker, args: readonly ShellWord[]): Usage {
  const known = optionsOf(looker);
  const options: Option[] = [];
  const operands: ShellWord[] = [];
  const lateValues: ShellWord[] = [];
  let dashesAt: number | undefined;
  let isKnown = true;

  for (let at = 0; at < args.length; at++) {
    const word = args[at] as ShellWord;
    const mayBeOption = dashesAt === undefined && looker.operands !== "words";
    if (mayBeOption && word.value === "--") {
      dashesAt = operands.length;
    } else if (mayBeOption && (/^-./s.test(word.value) || known.has(word.value))) {
      if (word.computed || (operands.length > 0 && looker.maxOperands !== undefined)) isKnown = false;
      for (const option of optionsIn(word.value, known)) {
        const arity = known.get(option.name);
        const next = arity === ":" && option.value === undefined ? args[++at] : undefined;
        // Git and find look for some options before they take values.
        const isDoubtful = next && (next.computed || (/^(?:-\D|$)/.test(next.value) && option.name !== "-e"));
        if (arity === undefined || (arity === "" && option.value !== undefined) || isDoubtful) isKnown = false;
        if (next && operands.length > 0 && !looker.tests && !name.startsWith("git ")) lateValues.push(next);
        options.push({ name: option.name, value: option.value ?? next?.value });
      }
    } else {
      operands.push(word);
    }
  }

  const has = (list: string): boolean => options.some((option) => list.split(" ").includes(option.name));
  const maxOperands = looker.listsWith && !has(looker.listsWith) ? 0 : (looker.maxOperands ?? operands.length);
  const script = looker.script && !has("-e --files") ? operands[0] : undefined;
  const rest = operands.slice(script ? 1 : 0);
  const isPlain = (word: ShellWord): boolean => {
    if (looker.operands === "words") return !word.computed || isExitStatus(word);
    const mayBeGlob = !looker.operands && looker.maxOperands === undefined && !name.startsWith("git ");
    return !/^-./s.test(word.value) && (!word.computed || (mayBeGlob && word.isPlainGlob === true));
  };
  if (script && (script.computed || !looker.script?.test(script.value))) isKnown = false;
  if (operands.length > maxOperands || !rest.every(isPlain)) isKnown = false;
  const beforeDashes = dashesAt === undefined ? undefined : Math.max(0, dashesAt - (script ? 1 : 0));
  return { name, options, files: looker.operands ? [] : rest, beforeDashes, lateValues, isKnown };
}

function gitUsage(args: readonly ShellWord[]): Usage | undefined {
  let folder: ShellWord | undefined;
  let isKnown = true;
  let at = 0;
  for (; args[at]?.value.startsWith("-"); at++) {
    const option = args[at]?.value;
    if (option === "-C" && !folder) folder = args[++at];
    else if (option !== "--no-pager" && option !== "-P") isKnown = false;
    if (option === "-c") at++;
  }
  for (const length of [1, 2]) {
    const subcommand = args.slice(at, at + length).map(({ value }) => value);
    const name = ["git", ...subcommand].join(" ");
    const looker = LOOKERS.get(name);
    if (!looker || subcommand.some((word) => word.includes(" "))) continue;
    const usage = takeApart(name, looker, args.slice(at + length));
    // These formats check signatures, with another program.
    const verifies = usage.options.some(({ value = "" }) => /%[-+ ]?G|signature/.test(value));
    return { ...usage, folder, isKnown: isKnown && usage.isKnown && !verifies && !folder?.computed };
  }
  return undefined;
}

/** Nothing for a command that the table does not have. */
export function usageOf([program, ...written]: readonly ShellWord[]): Usage | undefined {
  if (!program || program.computed || program.value.includes(" ")) return undefined;
  if (program.value === "git") return gitUsage(written.flatMap(asPassed));
  const looker = LOOKERS.get(program.value);
  return looker && takeApart(program.value, looker, written.flatMap(asPassed));
}

export function valuesOf({ options }: Usage, ...names: string[]): string[] {
  return options.flatMap(({ name, value = "" }) => (names.includes(name) ? value : []));
}

export function hasOption(usage: Usage, ...names: string[]): boolean {
  return valuesOf(usage, ...names).length > 0;
}
