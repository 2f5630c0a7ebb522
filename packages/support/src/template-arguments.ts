/** White space, then a quoted run that ends the word, or else a bare word. No shell's syntax: `it's` and `a;b` are words. */
const ARGUMENT = /^(\s*)(?:(["'])((?:\\\2|(?!\2)[^\\]|\\(?!\2))*)\2(?!\S)|(\S+))/;

/** `name` is the pattern of what may follow the `$`, bare or in braces. */
function placeholders(name: string, ...more: string[]): RegExp {
  const forms = [
    String.raw`(?<!\\)\\(?<escaped>\$)(?=\{?(?:${name}))`,
    String.raw`\$ARGUMENTS\[(?<index>\d+)\]`,
    // `$0`, `$9.99`, `$1,000` and `$5k` are no arguments.
    String.raw`\$(?!0|\d+(?:[.,]\d|[kKMB]\b))(?<bare>${name})`,
    String.raw`\$\{(?<braced>${name})(?::-(?<fallback>[^}]*))?\}`,
  ];
  return new RegExp([...forms, ...more].join("|"), "g");
}

const IN_TEMPLATE = placeholders(String.raw`\d+|@|ARGUMENTS\b`, String.raw`\$\{@:(?<from>\d+)(?::(?<count>\d+))?\}`);
/** Skills are full of shell code, where `$1` and `$@` are the script's. */
const IN_SKILL = placeholders(String.raw`ARGUMENTS\b`);

export interface Argument {
  readonly text: string;
  /** What goes before it when arguments are joined. Pasted lines keep their breaks and indentation. */
  readonly separator: string;
  /** The name in `name=value`. */
  readonly name?: string;
  /** As it was typed, with the white space before it. */
  readonly typed: string;
}

/** A text with its placeholders filled in, and what was typed beyond them. That must not be swallowed. */
export interface Filled {
  readonly text: string;
  readonly rest: string;
}

/** The arguments of a slash command. One of `names` may stand before a value, as in `note="a b"`. */
export function splitArguments(input: string, names: readonly string[] = []): Argument[] {
  const found: Argument[] = [];
  let rest = input;
  while (true) {
    const name = names.find((each) => rest.trimStart().startsWith(`${each}=`));
    const start = name === undefined ? 0 : rest.indexOf(`${name}=`) + name.length + 1;
    const isEmpty = name !== undefined && /^\s?$/.test(rest.charAt(start));
    const match = isEmpty ? [""] : ARGUMENT.exec(rest.slice(start));
    if (!match) return found;
    const [whole = "", space = "", quote, quoted = "", word] = match;
    const text = word ?? quoted.replaceAll(`\\${quote}`, quote ?? "");
    found.push({
      text,
      name,
      separator: space.includes("\n") ? space : " ",
      typed: rest.slice(0, start + whole.length),
    });
    rest = rest.slice(start + whole.length);
  }
}

function join(parts: readonly Argument[]): string {
  return parts.map(({ text, separator }, index) => (index === 0 ? text : separator + text)).join("");
}

/** In one pass, so that a `$` in the arguments stays as typed. `whole` is the text for all arguments together. */
function fill(source: string, pattern: RegExp, input: string, whole?: string): Filled {
  const all = splitArguments(input);
  let used = 0;
  const take = (start: number, count: number): string => {
    if (start < all.length) used = Math.max(used, start + count);
    return join(all.slice(start, start + count));
  };
  // `$20` is a price, unless the text takes its arguments one by one and has been given that many.
  const lastPosition = /\$\{?(?:@|ARGUMENTS)/.test(source) ? 9 : Math.max(9, Math.min(all.length, 99));

  const text = source.replace(pattern, (written, ...details) => {
    const {
      escaped,
      index,
      bare,
      braced,
      fallback = "",
      from,
      count,
    }: Partial<Record<string, string>> = details.at(-1);
    const position = Number(bare ?? braced);
    if (escaped) return escaped;
    if (index) return take(Number(index), 1);
    if (from) return take(Math.max(0, Number(from) - 1), count ? Number(count) : all.length);
    if (bare && position > lastPosition) return written;
    if (position >= 0) return (position > 0 && take(position - 1, 1)) || fallback;
    const joined = take(0, all.length);
    return (whole ?? joined) || fallback;
  });
  return { text, rest: used === 0 ? input : join(all.slice(used)) };
}

/** Fills in `$1`, `$@`, `$ARGUMENTS`, `$ARGUMENTS[0]`, `${1:-default}` and `${@:FROM:COUNT}`. `\$1` gives `$1`. */
export function expandTemplate(template: string, input: string): string {
  const { text, rest } = fill(template, IN_TEMPLATE, input);
  return rest ? `${text}\n\n${rest}`.trim() : text;
}

/** Fills in the forms of `$ARGUMENTS`. The request keeps its quotes. */
export function fillSkill(body: string, input: string): Filled {
  return fill(body, IN_SKILL, input, input);
}
