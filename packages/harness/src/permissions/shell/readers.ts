// Commands that read whole folders, and are not in the table of those that only look.

import { matchesWildcard } from "@pi-host/support/wildcard";
import { HERE } from "./parse-line.ts";
import { names } from "./programs.ts";
import { fits, type Walk } from "./walks.ts";
import { isOption, programIn, unwrapped, type Words } from "./wrappers.ts";

const SHOW_TEXT = names("cat grep egrep fgrep rg head tail sed awk sort cut nl jq");
const NEGATION = /^(?:!|-not)$/;

/** The folders that a command goes through, and which of their files it opens. */
export interface Trees {
  readonly roots: Words;
  readonly how: Walk;
}

/** Whether the command gives the names that it finds, or is sent, to a program that shows the files. */
export function showsNamedFiles(words: Words): boolean {
  return (
    /^(?:xargs|find)$/.test(programIn(words)) && [...unwrapped(words)].some((each) => SHOW_TEXT.has(programIn(each)))
  );
}

/** The files that `find` may name. A test that is not understood here narrows nothing. */
export function foundBy([, ...args]: Words): Trees {
  const paths = args.filter(({ value }) => !/^-[HLP]$/.test(value));
  const firstTest = paths.findIndex(({ value }) => /^[-(!]/.test(value));
  const roots = firstTest < 0 ? paths : paths.slice(0, firstTest);
  const values = args.map(({ value }) => value);
  const tests = values.flatMap((test, at) => {
    const excludes = NEGATION.test(values[at - 1] ?? "") || values[at + 2] === "-prune";
    return /^-i?(?:name|path)$/.test(test)
      ? { isName: test.endsWith("name"), excludes, text: values[at + 1] ?? "" }
      : [];
  });
  const wanted = tests.filter(({ isName, excludes }) => isName && !excludes);
  // `./vendor` and `*/vendor/*` leave out what has that name.
  const left = tests.flatMap(({ excludes, text }) => (excludes ? text.replace(/^[.*]\/|\/\*$/g, "") : []));
  const isKept = (name: string): boolean => !left.some((pattern) => fits(pattern, name));
  const isWanted = (name: string): boolean =>
    wanted.length === 0 || wanted.some(({ text }) => fits(text.toLowerCase(), name.toLowerCase()) !== false);
  const depth = values.includes("-maxdepth") ? Number(values[values.indexOf("-maxdepth") + 1]) : Number.NaN;
  return {
    roots: roots.length > 0 ? roots : [HERE],
    how: { maxDepth: depth >= 0 ? depth : undefined, enters: isKept, opens: (name) => isKept(name) && isWanted(name) },
  };
}

/** What a command copies or packs. */
export function copiedBy(words: Words): Trees | undefined {
  const program = programIn(words);
  const args = words.slice(1);
  const has = (option: RegExp): boolean => args.some(({ value }) => option.test(value));
  const copies = /^(?:cp|scp|rsync)$/.test(program) && has(/^-[a-z]*[ra]|^--(?:recursive|archive)$/i);
  const packs =
    (program === "zip" && has(/^-[a-z]*r/i)) ||
    (program === "tar" && (/^[a-z]*c[a-z]*$/i.test(args[0]?.value ?? "") || has(/^-[a-zA-Z]*c|^--create$/)));
  if (!copies && !packs) return undefined;

  const isExcluded = (at: number): boolean => /^(?:--exclude|-x)$/.test(args[at - 1]?.value ?? "");
  const patterns = args.flatMap(({ value }, at) =>
    isExcluded(at) ? value : (/^--exclude=(.*)/.exec(value)?.[1] ?? []),
  );
  const excluded = patterns.map((pattern) => pattern.replace(/^[.*]?\/|\/\*?$/g, "").split("*"));
  const isKept = (name: string): boolean => !excluded.some((pattern) => matchesWildcard(pattern, name));
  const operands = args.filter((word, at) => !isOption(word) && !isExcluded(at));
  return { roots: copies ? operands.slice(0, -1) : operands, how: { enters: isKept, opens: isKept } };
}
