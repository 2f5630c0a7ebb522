import type { StandardSchemaV1 } from "@standard-schema/spec";
import { type ErrorCode, PiHostError } from "../errors.ts";
import { isThenable } from "./plain-data.ts";

const MAX_ISSUES_SHOWN = 5;

/** Schemas are known by the Standard Schema interface, because an extension may hold its own copy of zod. */
export function isStandardSchema(value: unknown): value is StandardSchemaV1 {
  return typeof (value as Partial<StandardSchemaV1> | null | undefined)?.["~standard"]?.validate === "function";
}

/** Says what is wrong and where, in one line. */
export function describeIssues(issues: readonly StandardSchemaV1.Issue[]): string {
  const shown = issues.slice(0, MAX_ISSUES_SHOWN).map(({ path = [], message }) => {
    const where = path.map((segment) => String(typeof segment === "object" ? segment.key : segment)).join(".");
    return where ? `${where}: ${message}` : message;
  });
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`);
  return shown.join("; ");
}

/** Returns the checked value, or throws an error that starts with `subject`. */
export function check<Output>(
  schema: StandardSchemaV1<unknown, Output>,
  value: unknown,
  code: ErrorCode,
  subject: string,
): Output {
  const verdict = schema["~standard"].validate(value);
  if (isThenable(verdict)) throw new PiHostError("invalid_argument", `${subject}: this schema must not be async`);
  if (verdict.issues) throw new PiHostError(code, `${subject}: ${describeIssues(verdict.issues)}`);
  return verdict.value;
}

/** Guards the API against callers that no compiler checked. */
export function expectArgument(condition: boolean, message: string): asserts condition {
  if (!condition) throw new PiHostError("invalid_argument", message);
}
