export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === Array.prototype || prototype === null;
}

/**
 * Copies arrays and plain objects, and shares everything else. Unlike `structuredClone` it does not copy strings, so it
 * stays cheap on long conversations, and it lets signals and functions through.
 */
export function copyData<Value>(value: Value): Value {
  if (!isPlain(value)) return value;
  if (Array.isArray(value)) return value.map(copyData) as Value;
  const copy: Record<string, unknown> = { ...(value as Record<string, unknown>) };
  for (const key of Object.keys(copy)) {
    if (typeof copy[key] === "object") copy[key] = copyData(copy[key]);
  }
  return copy as Value;
}

/** Freezes arrays and plain objects, all the way down. */
export function deepFreeze<Value>(value: Value): Value {
  if (!isPlain(value) || Object.isFrozen(value)) return value;
  for (const member of Object.values(Object.freeze(value))) deepFreeze(member);
  return value;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";
}
