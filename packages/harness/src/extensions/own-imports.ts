import jsTokens from "js-tokens";

const BLANK = /^(?:WhiteSpace|LineTerminatorSequence|.*Comment)$/;
const LITERAL = /^(?:StringLiteral|NoSubstitutionTemplate)$/;
const OWN_PATH = /^(?:#|\.\.?(?:[/\\]|$))/;
const ESCAPE = /\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2})|\r?\n|(.))/gi;

function textOf(literal: string): string {
  return literal.slice(1, -1).replace(ESCAPE, (_, braced, four, two, character = "") => {
    const digits = braced ?? four ?? two;
    return digits ? String.fromCodePoint(Math.min(Number.parseInt(digits, 16), 0x10ffff)) : character;
  });
}

/** A literal relative or `#` path in a file's code. */
export interface OwnImport {
  readonly specifier: string;
  /** False for the first argument of some other call, which may be `require` under another name, or start a worker. */
  readonly isCertain: boolean;
}

/** Reads JavaScript and TypeScript alike, since it needs only their tokens. */
export function ownImports(code: string, { jsx }: { readonly jsx: boolean }): OwnImport[] {
  const found: OwnImport[] = [];
  /** The last token that is not blank or an opening bracket. */
  let word = "";
  let isArgument = false;
  for (const { type, value } of jsx ? jsTokens(code, { jsx }) : jsTokens(code)) {
    if (BLANK.test(type)) continue;
    if (value === "(") {
      isArgument = true;
      continue;
    }
    const isCertain = word === "from" || word === "import" || word === "require";
    if ((isCertain || isArgument) && LITERAL.test(type)) {
      const specifier = textOf(value);
      if (OWN_PATH.test(specifier)) found.push({ specifier, isCertain });
    }
    word = value;
    isArgument = false;
  }
  return found;
}
