import { PiHostError } from "@pi-host/core";
import type { StandardSchemaV1 } from "@standard-schema/spec";

export interface Issue {
  readonly message: string;
  readonly path: string[];
}

export function expectFunction(value: unknown, message: string): void {
  if (typeof value !== "function") throw new PiHostError("invalid_argument", message);
}

/** A bound in a form that JSON can hold, which `Infinity` is not. */
export function finite(bound: number | undefined): number | undefined {
  return bound === Number.POSITIVE_INFINITY ? Number.MAX_SAFE_INTEGER : bound;
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

export function isSchema(value: unknown): value is StandardSchemaV1 {
  return typeof (value as Partial<StandardSchemaV1> | undefined)?.["~standard"]?.validate === "function";
}

export function plainIssues(issues: readonly StandardSchemaV1.Issue[]): Issue[] {
  return issues.map(({ message, path = [] }) => ({
    message,
    path: path.map((segment) => String(typeof segment === "object" ? segment.key : segment)),
  }));
}

export function describeIssues(issues: readonly Issue[]): string {
  return issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message)).join("; ");
}

/** Returns the checked value, or what `refuse` makes of the issues. */
export function check(schema: StandardSchemaV1, value: unknown, refuse: (issues: Issue[]) => never): unknown {
  const verdict = schema["~standard"].validate(value);
  if (verdict instanceof Promise) throw new PiHostError("invalid_argument", "This schema must not be async");
  return verdict.issues ? refuse(plainIssues(verdict.issues)) : verdict.value;
}
