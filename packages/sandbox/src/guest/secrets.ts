import { errorMessage } from "@pi-host/core";
import type { WireError } from "../protocol.ts";

const MIN_SECRET_LENGTH = 4;
const secrets = new Set<string>();

export function addSecret(secret: string): void {
  if (secret.length >= MIN_SECRET_LENGTH) secrets.add(secret);
}

/** Text for the user or the log. Longer secrets go first, because one may hold another. */
export function masked<Value>(text: Value): Value | string {
  if (typeof text !== "string") return text;
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return longestFirst.reduce<string>((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
}

export function errorForHost(error: unknown): WireError {
  const { name, code, stack } = error instanceof Error ? (error as Error & { code?: string }) : ({} as WireError);
  // The engine's message for a syntax error does not say where it is.
  const place = name === "SyntaxError" ? /^\s*at (\.\/\S+)/.exec(stack ?? "")?.[1] : undefined;
  return { name, code, stack: masked(stack), message: masked(errorMessage(error)) + (place ? ` at ${place}` : "") };
}
