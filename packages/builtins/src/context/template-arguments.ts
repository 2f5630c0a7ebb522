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
  // A template that takes no arguments must not swallow what the user typed after its name.
  if (template.search(PLACEHOLDER) < 0) return `${template}\n\n${input}`.trim();

  const all = splitArguments(input);
  return template.replace(PLACEHOLDER, (_, bare?: string, braced?: string, fallback = "", from = "", count = "") => {
    const name = bare ?? braced;
    if (name === undefined) {
      const start = Math.max(0, Number(from) - 1);
      return join(all.slice(start, count === "" ? undefined : start + Number(count)));
    }
    return (/^\d/.test(name) ? all[Number(name) - 1]?.text : join(all)) || fallback;
  });
}
