import { errorMessage, PiHostError } from "@pi-host/core";
import { startOf } from "@pi-host/support/text";
import * as z from "zod";
import { fromWire, type WireError } from "../protocol.ts";

/** The codes that only a sandboxed extension meets. */
export type SandboxErrorCode = "permission_denied" | "limit_exceeded" | "sandbox_stopped";

export class SandboxError extends PiHostError<SandboxErrorCode> {
  override readonly name: string = "SandboxError";
}

/** An error as the guest gets it: without the stack, which is the host's business. */
export function errorForGuest(error: unknown): WireError {
  if (error instanceof z.ZodError) {
    const message = error.issues.map((issue) => [...issue.path, issue.message].join(": ")).join("; ");
    return { name: "TypeError", code: "invalid_argument", message };
  }
  const { name, code, cause } = Object(error);
  // All that Node's fetch says of a failure is in its cause.
  const message = errorMessage(error) + (error instanceof TypeError && cause ? `: ${errorMessage(cause)}` : "");
  return { name, message, ...(typeof code === "string" && { code }) };
}

/** Each field is cut to `maxLength`, because errors reach the log. */
export function errorFromGuest(error: unknown, maxLength: number): Error {
  const { message, name = "Error", code, stack = "" } = Object(error);
  const text = (value: unknown): string => startOf(String(value), maxLength);
  return fromWire({
    name: text(name),
    message: text(message),
    stack: text(`${name}: ${message}\n${stack}`).trimEnd(),
    ...(typeof code === "string" && { code: text(code) }),
  });
}
