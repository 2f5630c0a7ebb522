import { hash, timingSafeEqual } from "node:crypto";
import { oneLine } from "@pi-host/core";
import { readSettings, resolveHome } from "@pi-host/harness/internal";
import * as z from "zod";

// Strict, because a key that is misspelt and ignored would leave the server open.
const apiSchema = z.strictObject({
  token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "A token is printable ASCII without spaces")
    .optional(),
});

function tokenIn(api: unknown, place: string): string | undefined {
  const parsed = apiSchema.safeParse(api ?? {});
  if (!parsed.success) throw new Error(`${place}: ${oneLine(z.prettifyError(parsed.error))}`);
  return parsed.data.token;
}

/** The bearer token that HTTP clients must send, if the user has set one. */
export function readToken(): string | undefined {
  const token = process.env.PI_HOST_API_TOKEN;
  if (token) return tokenIn({ token }, "PI_HOST_API_TOKEN");
  const api = Object.entries(readSettings(resolveHome())).find(([key]) => key.toLowerCase() === "api");
  return tokenIn(api?.[1], 'settings.json, under "api"');
}

/** Compares digests, so that the time taken tells nothing of the token or its length. */
export function carriesToken(authorization: string | undefined, expected: string): boolean {
  const given = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
