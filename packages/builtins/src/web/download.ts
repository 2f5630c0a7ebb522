import { MIMEType } from "node:util";
import type { ExtensionAPI } from "@pi-host/core";
import { formatBytes } from "@pi-host/support/text";
import { inWorker } from "@pi-host/support/worker";
import sniffEncoding from "html-encoding-sniffer";
import { ASSETS } from "../assets.ts";
import { looksBinary } from "../files/file-type.ts";
import type { Limits } from "../limits.ts";
import { webAddress } from "./address.ts";

const HEADERS = { accept: "text/markdown, text/html;q=0.9, */*;q=0.8", "user-agent": "pi-host" };
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];
/** How much of a page with no type is looked at, to see whether it is HTML. */
const SNIFFED_BYTES = 1_024;
const NOT_TEXT = /^(?:image|audio|video|font)\/(?!svg)|^application\/pdf$/;

/** What an address gave. */
export type Download =
  | { readonly status: number; readonly text: string }
  /** It leads to another host, about which nothing has been decided. */
  | { readonly movedTo: string };

/** The same origin, or its step up to https. */
function isSameSite(from: URL, to: URL): boolean {
  return to.origin === from.origin || (to.protocol === "https:" && to.host === from.host);
}

async function bodyOf(response: Response, { fetchBytes }: Limits): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > fetchBytes) throw new Error(`The page has more than ${formatBytes(fetchBytes)}. Download it with bash.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function typeOf(response: Response): MIMEType | undefined {
  try {
    return new MIMEType(response.headers.get("content-type") ?? "");
  } catch {
    return undefined;
  }
}

async function textOf(response: Response, url: URL, limits: Limits, signal: AbortSignal): Promise<string> {
  const type = typeOf(response);
  const notText = new Error(`That is ${type?.essence ?? "binary"}, not text. Download it with bash.`);
  if (NOT_TEXT.test(type?.essence ?? "")) {
    await response.body?.cancel();
    throw notText;
  }
  const bytes = await bodyOf(response, limits);
  const isHtml = type
    ? /html/.test(type.subtype)
    : /^\s*<(?:!doctype )?html/i.test(bytes.toString("utf8", 0, SNIFFED_BYTES));
  // As XML, other text is not searched for a `meta` element.
  const hints = {
    xml: !isHtml,
    transportLayerEncodingLabel: type?.params.get("charset") ?? undefined,
    defaultEncoding: "UTF-8",
  };
  const encoding = sniffEncoding(bytes, hints);
  if (looksBinary(bytes) && !encoding.startsWith("UTF-16")) throw notText;
  const text = new TextDecoder(encoding).decode(bytes);
  // In a thread, since some pages take minutes to convert.
  return isHtml ? inWorker(ASSETS.htmlWorker, { html: text, url: url.href }, signal) : text;
}

async function follow(pi: ExtensionAPI, first: URL, limits: Limits, signal: AbortSignal): Promise<Download> {
  let url = first;
  for (let redirects = 0; redirects <= limits.fetchRedirects; redirects++) {
    const response = await pi.fetch(url, { headers: HEADERS, redirect: "manual", signal });
    const location = response.headers.get("location");
    if (!REDIRECTS.includes(response.status) || location === null) {
      return { status: response.status, text: await textOf(response, url, limits, signal) };
    }
    await response.body?.cancel();
    // Each character of a header stands for one byte.
    const next = webAddress(Buffer.from(location, "latin1").toString(), url);
    if (!isSameSite(url, next)) return { movedTo: next.href };
    url = next;
  }
  throw new Error(`The address redirects more than ${limits.fetchRedirects} times.`);
}

/** Fetches a page as text, and HTML as Markdown. */
export async function download(pi: ExtensionAPI, url: URL, limits: Limits, cancel: AbortSignal): Promise<Download> {
  const deadline = AbortSignal.timeout(limits.fetchSeconds * 1000);
  try {
    return await follow(pi, url, limits, AbortSignal.any([cancel, deadline]));
  } catch (error) {
    if (deadline.aborted) throw new Error(`${url.host} did not give the page within ${limits.fetchSeconds} s.`);
    // `fetch` says only that it failed.
    const cause = error instanceof TypeError && (error.cause as NodeJS.ErrnoException | undefined);
    throw cause ? new Error(`${url.host} could not be reached: ${cause.message || cause.code}`) : error;
  }
}
