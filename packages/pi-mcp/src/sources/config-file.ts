import { readFile } from "node:fs/promises";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";

/** Reads JSON with comments and trailing commas. An error gives the line and column, and none of the text. */
export async function readConfigFile(path: string): Promise<unknown> {
  const text = new TextDecoder().decode(await readFile(path));
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value ?? {};
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Error(`${problem} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`);
}
