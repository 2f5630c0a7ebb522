import { oneLine, PiHostError } from "@pi-host/core";
import { formatBytes } from "@pi-host/support/text";
import type PQueue from "p-queue";
import * as z from "zod";
import type { WireRequest, WireResponse } from "../../protocol.ts";
import { SandboxError } from "../errors.ts";
import type { GuestExtension, Operations } from "../operation.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const CREDENTIAL_HEADERS = ["authorization", "cookie", "proxy-authorization"];
const BODY_HEADERS = ["content-type", "content-length", "content-encoding", "content-language", "content-location"];

const requestSchema: z.ZodType<WireRequest> = z.object({
  method: z.string().optional(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.string().optional(),
  redirect: z.enum(["follow", "manual", "error"]).optional(),
});

export function webUrl(address: unknown, base?: URL): URL {
  const url = URL.parse(String(address), base?.href);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new PiHostError("invalid_argument", `${oneLine(String(address), 100)} is not an http or https URL`);
}

async function readBody(response: Response, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes)
      throw new SandboxError("limit_exceeded", `The response is larger than ${formatBytes(maxBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString("base64");
}

export function networkOperations({ pi, limits, grants }: GuestExtension, queue: PQueue): Operations {
  /** Follows redirects by the standard's rules, but one at a time, so that each host is checked before it is reached. */
  async function fetchGranted(first: URL, request: WireRequest, signal: AbortSignal): Promise<WireResponse> {
    let url = first;
    let method = request.method ?? "GET";
    let body = request.body === undefined ? undefined : Buffer.from(request.body, "base64");
    const headers = new Headers(request.headers);
    // One server can hold many sites, and the permission names one.
    headers.delete("host");

    for (let hops = 0; hops <= limits.redirects; hops++) {
      const response = await pi.fetch(url, { method, headers: [...headers], body, signal, redirect: "manual" });
      const { status, statusText } = response;
      const location = REDIRECTS.includes(status) ? response.headers.get("location") : null;
      if (location === null || request.redirect === "manual") {
        const body = await readBody(response, limits.transferBytes);
        return { status, statusText, headers: [...response.headers], url: url.href, redirected: hops > 0, body };
      }

      await response.body?.cancel();
      if (request.redirect === "error") throw new TypeError(`${url.host} answered with a redirect`);
      const next = webUrl(location, url);
      grants.demandPermission("net", `The redirect from ${url.host}`, next);
      if (next.origin !== url.origin) for (const name of CREDENTIAL_HEADERS) headers.delete(name);
      if (status === 303 ? !/^HEAD$/i.test(method) : status < 303 && /^POST$/i.test(method)) {
        [method, body] = ["GET", undefined];
        for (const name of BODY_HEADERS) headers.delete(name);
      }
      url = next;
    }
    throw new SandboxError("limit_exceeded", `${first.host} redirected more than ${limits.redirects} times`);
  }

  return {
    fetch: {
      checksTarget: true,
      task({ args, signal }) {
        const url = webUrl(args[0]);
        grants.demand("fetch", url);
        const request = requestSchema.parse(args[1]);
        return queue.add(() => fetchGranted(url, request, signal));
      },
    },
  };
}
