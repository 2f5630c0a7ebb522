import { HERE, type ShellWord } from "./parse-line.ts";
import { COPIERS, OUTPUT_OPTIONS, WRITERS } from "./programs.ts";
import { isOption, programIn, type Words } from "./wrappers.ts";

/** What a command changes, as far as its words say. */
export interface Written {
  readonly words: Words;
  /** Those of them in which, if they are folders, all is changed. */
  readonly trees?: Words;
  /** In such a folder, only the files whose names fit this pattern are. */
  readonly named?: string;
}

const moved = (words: Words): Written => ({ words, trees: words.slice(0, -1) });

function byFind(args: Words): Written {
  const values = args.map(({ value }) => value);
  const runs = values.findIndex((value) => /^-(?:exec|ok)/.test(value));
  const isChanging = values.includes("-delete") || (runs >= 0 && writtenBy(args.slice(runs + 1)).words.length > 0);
  if (!isChanging) return { words: [] };
  const paths = args.filter(({ value }) => !/^-[HLP]$/.test(value));
  const roots = paths.slice(
    0,
    paths.findIndex(({ value }) => /^[-(!]/.test(value)),
  );
  const isNarrowed = values.includes("-name") && !values.some((value) => /^(?:!|,|-not|-or?)$/.test(value));
  const named = isNarrowed ? values[values.indexOf("-name") + 1] : undefined;
  return { words: roots, trees: roots.length > 0 ? roots : [HERE], named };
}

/** `git rm a` is among the readings of `git -C . rm a`, so the subcommand comes first. */
function byGit([subcommand, ...args]: Words): Written {
  // Git expands a quoted star itself.
  const words = args.flatMap((word) =>
    isOption(word) ? [] : { ...word, isGlob: word.isGlob || word.value.includes("*") },
  );
  const has = (option: RegExp): boolean => args.some(({ value }) => option.test(value));
  if (has(/^(?:--cached|--dry-run|-[a-z]*n[a-z]*)$/)) return { words: [] };
  switch (subcommand?.value) {
    case "rm":
      return { words, trees: words };
    case "mv":
      return moved(words);
    case "restore":
      return { words: has(/^(?:--staged|-S)$/) && !has(/^(?:--worktree|-W)$/) ? [] : words };
    case "checkout":
      return { words: has(/^-[bB]$/) ? [] : words };
    case "clean":
      return { words };
    default:
      return { words: [] };
  }
}

/** The values of options such as `-o FILE`, `--output=FILE` and `of=FILE`. */
function outputsOf(program: string, args: Words): ShellWord[] {
  const options = OUTPUT_OPTIONS.get(program) ?? [];
  return args.flatMap((word, at) => {
    if (options.includes(args[at - 1]?.value ?? "")) return word;
    const option = options.find((each) => word.value.startsWith(`${each}=`));
    return option ? { ...word, value: word.value.slice(option.length + 1) } : [];
  });
}

export function writtenBy(words: Words): Written {
  const program = programIn(words);
  const args = words.slice(1);
  if (program === "find") return byFind(args);
  if (program === "git") return byGit(args);
  const outputs = outputsOf(program, args);
  if (outputs.length > 0) return { words: outputs };
  const operands = args.filter((word) => !isOption(word));
  if (COPIERS.has(program)) return { words: operands.slice(-1) };
  const has = (option: RegExp): boolean => args.some(({ value }) => option.test(value));
  if (program === "mv") return moved(operands);
  if (WRITERS.has(program)) {
    return { words: operands, trees: has(/^-[a-z]*r|^--r[ecursiv]*$/i) ? operands : [] };
  }
  const editsInPlace = /^(?:g?sed|perl)$/.test(program) && has(/^-\w*i|^--in-place/);
  return { words: editsInPlace || has(/^--(?:write|fix)$/) ? operands : [] };
}
