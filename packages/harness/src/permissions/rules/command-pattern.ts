import { matchesWildcard, type Wildcard } from "@pi-host/support/wildcard";
import { remembering } from "../file-names.ts";

// Control characters, which no rule and no literal word holds.
/** Stands between words, so that one quoted word cannot pass for two. */
const GAP = "\0";
/** Stands for a word that the shell computes. Only a star matches it. */
const COMPUTED = "\x01";
const STAR = "\x02";

/** One word of a command. */
export interface CommandWord {
  /** Without its quotes. An expansion stands as it was written. */
  readonly value: string;
  /** The shell makes something else of it: it has a variable, a substitution, a glob or braces. */
  readonly computed: boolean;
  readonly isGlob?: boolean;
}

type Command = readonly CommandWord[];

/** What a deny or ask rule is matched against. */
export interface WrittenLine {
  /** Every command that the line may be read as running. */
  readonly readings: readonly Command[];
  /** The same for each stage of each pipe. */
  readonly pipes: readonly (readonly (readonly Command[])[])[];
  /** Each command as it is written, with its redirections and here-documents. */
  readonly commandTexts: readonly string[];
  /** Each pipe and list as it is written. */
  readonly listTexts: readonly string[];
}

/** For a deny or ask rule, a long option of these programs is its letter. */
const HAS_LONG_OPTIONS = /^(?:rm|cp|mv|chmod|chown|git)$/;
const LETTERS = Object.entries({ "--recursive": "-r", "--force": "-f", "--delete": "-d" });
const OPERATOR = /[|&;<>()`]/;

const TOKEN = /(?<space>\s+)|'(?<single>[^']*)'|"(?<double>(?:\\.|[^"\\])*)"|\\(?<escaped>.)|(?<plain>.)/gsy;

/** A star is a wildcard in quotes too, as users of other agents write it. */
const withStars = (text: string): string => text.replace(/\\?\*/g, (star) => (star === "*" ? STAR : "*"));

/** The words of each stage of a pipe, and the operators that stand outside quotes. */
function splitStages(text: string): { stages: string[][]; operators: string } {
  const stages: string[][] = [[]];
  let operators = "";
  let word: string | undefined;
  for (const { groups = {} } of `${text} `.matchAll(TOKEN)) {
    const { space, single, double, escaped, plain = "" } = groups;
    if (/['"]/.test(plain)) throw new Error("a quote is not closed");
    if (OPERATOR.test(plain)) operators += plain;
    if (space === undefined && plain !== "|") {
      word = (word ?? "") + (escaped ?? withStars(single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? plain));
      continue;
    }
    if (word !== undefined) stages.at(-1)?.push(word);
    if (plain === "|") stages.push([]);
    word = undefined;
  }
  return { stages, operators };
}

const isOption = (word: string): boolean => /^-./.test(word);
const piecesOf = (pattern: string): Wildcard => pattern.split(STAR);

/** Text in one letter case and one spacing. */
function evened(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?([|&;<>]) ?/g, "$1")
    .trim();
}

/** `--recursive`, and `--recur` too, as `-r`. */
function withLetters(words: readonly string[]): readonly string[] {
  if (!HAS_LONG_OPTIONS.test(words[0] ?? "")) return words;
  return words.map((word) => LETTERS.find(([long]) => word.length > 2 && long.startsWith(word))?.[1] ?? word);
}

// Hundreds of rules ask for the same forms of one command.
const exactTextOf = remembering((command: Command) =>
  command.map(({ value, computed }) => (computed ? COMPUTED : value)).join(GAP),
);
const looseFormOf = remembering((command: Command) => {
  const words = command.map(({ value }) => value.toLowerCase().replace(/\s+/g, " "));
  const options = [...new Set([...words, ...withLetters(words)])].filter(isOption);
  return { words, text: words.join(" "), operands: words.filter((word) => !isOption(word)).join(" "), options };
});
const evenedTexts = remembering((texts: readonly string[]) => texts.map(evened));

/** `-rf` is also `-fr`, `-r -f` and `-rfv`. A longer word is taken for one option, as `-delete` is. */
function hasOption(options: readonly string[], option: string): boolean {
  if (options.some((word) => matchesWildcard(piecesOf(option), word))) return true;
  const letters = options.filter((word) => /^-[a-z]{1,4}$/.test(word)).join("");
  const wanted = option.replace(STAR, "");
  return /^-[a-z]{1,3}$/.test(wanted) && [...wanted].every((letter) => letters.includes(letter));
}

/** A test of a text for these words, which more may follow if it is open. */
function matcher(words: readonly string[], isOpen: boolean, gap: string): (text: string) => boolean {
  const whole = piecesOf(words.join(gap));
  const start = piecesOf([...words, STAR].join(gap));
  return (text) => matchesWildcard(whole, text) || (isOpen && matchesWildcard(start, text));
}

/** Whether a glob could stand for a word of a rule. */
function mayGive({ value }: CommandWord, word: string): boolean {
  return word.includes(STAR) || matchesWildcard(value.toLowerCase().split(/[*?]|\[.*\]|\{.*\}/), word);
}

/** One command of a rule, as a deny or ask rule reads it: in any letter case, and with its options anywhere. */
class LoosePattern {
  readonly #words: readonly string[];
  readonly #isExact: boolean;
  /** What a command must start with. */
  readonly #start: string;
  readonly #options: readonly string[];
  readonly #asWritten: (text: string) => boolean;
  readonly #head: (text: string) => boolean;
  readonly #operands: (text: string) => boolean;

  constructor(written: readonly string[], isOpen: boolean) {
    const words = written.map((word) => word.toLowerCase());
    const end = Math.max(1, words.findLastIndex((word) => !isOption(word)) + 1);
    const goesOn = isOpen || words.slice(end).some((word) => word.endsWith(STAR));
    const head = goesOn ? words.slice(0, end) : words;
    const operands = words.filter((word) => !isOption(word));
    this.#words = words;
    this.#isExact = !isOpen && !words.some((word) => word.includes(STAR));
    this.#start = piecesOf(`${head.join(" ")} `)[0] ?? "";
    this.#options = withLetters(words).filter(isOption);
    this.#asWritten = matcher(words, isOpen, " ");
    this.#head = matcher(head, goesOn, " ");
    this.#operands = matcher(operands, goesOn, " ");
  }

  catches(command: Command): boolean {
    const { text, operands, options } = looseFormOf(command);
    if (this.#asWritten(text)) return true;
    if (this.#options.length === 0 || !(this.#head(text) || this.#operands(operands))) return false;
    return this.#options.every((option) => hasOption(options, option));
  }

  mayCatch(command: Command): boolean {
    // A glob gives names of files, so it matters only where it could give one of the rule's words.
    const matters = (word: CommandWord): boolean =>
      !word.isGlob ||
      /[$`]/.test(word.value) ||
      (this.#start !== "" && this.#words.slice(1).some((each) => mayGive(word, each)));
    const first = command.findIndex((word) => word.computed && matters(word));
    if (first < 0) return false;
    const known = `${looseFormOf(command).words.slice(0, first).join(" ")} `.trimStart();
    return this.#start.startsWith(known) || (!this.#isExact && known.startsWith(this.#start));
  }
}

/** What stands between the brackets of `Bash(…)`. */
export class CommandPattern {
  /** It has no wildcard. */
  readonly isExact: boolean;
  /** It has a pipe, a list or a redirection, so it can deny or ask, but not allow. */
  readonly isCompound: boolean;
  /** The words before a last `*`. */
  readonly #words: readonly string[];
  readonly #exact: readonly ((text: string) => boolean)[];
  /** For one command its spellings, and for a pipe its stages. */
  readonly #loose: readonly LoosePattern[];
  readonly #asText: (text: string) => boolean;

  /** Throws the reason why `text` is no pattern. */
  constructor(text: string) {
    if (/[^\P{Cc}\s]/u.test(text)) throw new Error("it holds a control character");
    // `npm test:*` is the older spelling of `npm test *`. It also means what it says: `npm run test:unit`.
    const spaced = text.replace(/:\*$/, " *");
    const { stages, operators } = splitStages(spaced);
    const closed = (words: string[]): string[] =>
      words.length > 1 && words.at(-1) === STAR ? words.slice(0, -1) : words;
    const [first = []] = stages;
    const isOpen = first.at(-1) === STAR;
    this.#words = closed(first);
    this.isExact = !first.some((word) => word.includes(STAR));
    this.isCompound = operators !== "";

    const spellings = [this.#words, ...(spaced === text ? [] : splitStages(text).stages)];
    this.#exact = this.isCompound ? [] : spellings.map((words) => matcher(words, isOpen, GAP));
    if (!this.isCompound) this.#loose = spellings.map((words) => new LoosePattern(words, isOpen));
    else if (/^\|+$/.test(operators)) this.#loose = stages.map((words) => new LoosePattern(closed(words), true));
    else this.#loose = [];
    this.#asText = matcher([evened(withStars(spaced.replace(/ \*$/, "")))], spaced.endsWith(" *"), " ");
  }

  names(option: string): boolean {
    return this.#words.some((word) => word.startsWith(option));
  }

  /** For an allow rule: the command is certainly one of this pattern's. */
  covers(command: Command): boolean {
    const text = exactTextOf(command);
    return this.#exact.some((matches) => matches(text));
  }

  /** For a deny or ask rule: some part of the line is one of this pattern's. */
  catches({ readings, pipes, commandTexts, listTexts }: WrittenLine): boolean {
    if (evenedTexts(commandTexts).some(this.#asText)) return true;
    if (this.isCompound) return evenedTexts(listTexts).some(this.#asText) || pipes.some((pipe) => this.#isPipe(pipe));
    return this.#loose.some((pattern) => readings.some((command) => pattern.catches(command)));
  }

  /** For a deny or ask rule: the line's computed words could turn out to make it one of this pattern's. */
  mayCatch({ readings }: WrittenLine): boolean {
    const [pattern] = this.#loose;
    return !this.isCompound && readings.some((command) => pattern?.mayCatch(command));
  }

  /** `curl * | sh` is also `curl x | tee y | sudo sh -s`. */
  #isPipe(stages: WrittenLine["pipes"][number]): boolean {
    let found = 0;
    for (const readings of stages) if (readings.some((command) => this.#loose[found]?.catches(command))) found++;
    return found > 0 && found === this.#loose.length;
  }
}

/** A word as a rule spells it, so that it matches only itself. */
export function quoteWord(word: string): string {
  if (/^[\w@%+=:,./~^{}-]+$/.test(word)) return word;
  return `'${word.replace(/['*]/g, "'\\$&'")}'`.replace(/(?<=\\['*])''|^''(?=\\)/g, "");
}
