import { type Json, parseJson, recordOf } from "@pi-host/support/json";
import { reasonIn } from "../wire/error-reason.ts";

/** How to reach a model server, beside its address. */
export type Access = Pick<RequestInit, "headers" | "signal" | "dispatcher">;

export class ServerRefusal extends Error {
  readonly status: number;

  constructor(status: number, body: string) {
    super(`${status} ${reasonIn(body.trim())}`);
    this.status = status;
  }
}

/** Asks a server about itself. With a `body` it is a POST. A key does not follow a redirect. */
export async function askServer(url: string | URL, access: Access, body?: Json): Promise<Json> {
  const { headers, signal, dispatcher } = access;
  const posted = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(url, { headers, signal, dispatcher, redirect: "error", ...posted });
  const text = await response.text();
  if (!response.ok) throw new ServerRefusal(response.status, text);
  return recordOf(parseJson(text));
}

export const tokensIn = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 1 ? Math.floor(value) : undefined;
