/** White space, then a quoted run that ends the word, or else a bare word. */
const ARGUMENT = /(\s*)(?:(["'])((?:\\\2|(?!\2)[^\\]|\\(?!\2))*)\2(?!\S)|(\S+))/gy;
const PLACEHOLDER = /\$(?:(\d+|@|ARGUMENTS\b)|\{(\d+|@|ARGUMENTS)(?::-([^}]*))?\}|\{@:(\d+)(?::(\d+))?\})/g;

interface Argument {
  readonly text: string;
  /** What goes before it when arguments are joined. Pasted lines keep their breaks and indentation. */
  readonly separator: string;
}

function splitArguments(input: string): Argument[] {
  return [...input.matchAll(ARGUMENT)].map(([, space = "", quote, quoted = "", word]) => ({
    text: word ?? quoted.replaceAll(`\\${quote}`, quote ?? ""),
    separator: space.includes("\n") ? space : " ",
  }));
}

function join(parts: readonly Argument[]): string {
  return parts.map(({ text, separator }, index) => (index === 0 ? text : separator + text)).join("");
}

/** Fills in `$1`, `$@`, `$ARGUMENTS`, `${1:-default}` and `${@:FROM:COUNT}`, in one pass, so arguments stay as typed. */
export function expandTemplate(template: string, input: string): string {
  const all = splitArguments(input);
  let used = 0;
  const take = (start: number, count: number): string => {
    if (start < all.length) used = Math.max(used, start + count);
    return join(all.slice(start, start + count));
  };
  const text = template.replace(
    PLACEHOLDER,
    (_, bare?: string, braced?: string, fallback = "", from = "", count = "") => {
      const name = bare ?? braced;
      if (name === undefined) return take(Math.max(0, Number(from) - 1), count === "" ? all.length : Number(count));
      return (/^\d/.test(name) ? (Number(name) > 0 ? take(Number(name) - 1, 1) : "") : take(0, all.length)) || fallback;
    },
  );
  // A template must not swallow what the user typed beyond its placeholders.
  const rest = used === 0 ? input : join(all.slice(used));
  return rest ? `${text}\n\n${rest}`.trim() : text;
}
