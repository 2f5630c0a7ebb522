import { readFileSync, statSync } from "node:fs";
import { errorMessage, hasErrorCode } from "@pi-host/core";
import { type ParseError, parse, printParseErrorCode, visit } from "jsonc-parser";
import type * as z from "zod";
import { HarnessError } from "../errors.ts";

function repeatedKeyIn(text: string): number | undefined {
  const open: Set<string>[] = [];
  let found: number | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) found ??= offset;
      open.at(-1)?.add(key);
    },
  });
  return found;
}

/**
 * Reads a JSON file that people edit: a byte order mark, comments and trailing commas are fine.
 * Returns nothing for a missing or empty file.
 */
export function readJsonFile(path: string, { uniqueKeys = false }: { uniqueKeys?: boolean } = {}): unknown {
  let text: string;
  try {
    // Most of these files do not exist, and some are read at every turn. An exception costs far more than a look.
    if (!statSync(path, { throwIfNoEntry: false })) return undefined;
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    if (hasErrorCode(error, "ENOENT") || hasErrorCode(error, "ENOTDIR")) return undefined;
    const cause = error instanceof TypeError ? "it is not UTF-8 text; save it as UTF-8" : errorMessage(error);
    throw new HarnessError("invalid_config", `${path} cannot be read: ${cause}`);
  }
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  const offset = first?.offset ?? (uniqueKeys ? repeatedKeyIn(text) : undefined);
  if (offset === undefined) return value;
  // The place and the kind of error only: the text there may be a key.
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  const problem = (first ? printParseErrorCode(first.error) : "ThisKeyIsGivenTwice")
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new HarnessError("invalid_config", `${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${problem}`);
}

/** Checks what a file holds, and names the file and the key when it does not fit. */
export function checkConfig<Value>(schema: z.ZodType<Value>, value: unknown, path: string): Value {
  const verdict = schema.safeParse(value);
  if (verdict.success) return verdict.data;
  const problems = verdict.error.issues.map(({ path: keys, message }) =>
    [keys.join("."), message].filter(Boolean).join(": "),
  );
  throw new HarnessError("invalid_config", `${path}: ${problems.slice(0, 5).join("; ")}`);
}

/** For an object that also holds keys of others: refuses one of ours in another spelling, which would be ignored. */
export function spelledExactly(known: readonly string[]): (value: object, context: z.RefinementCtx) => void {
  const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");
  return (value, context) => {
    for (const key of Object.keys(value)) {
      const meant = known.find((each) => each !== key && fold(each) === fold(key));
      if (meant) context.addIssue({ code: "custom", path: [key], message: `write this key as "${meant}"` });
    }
  };
}
