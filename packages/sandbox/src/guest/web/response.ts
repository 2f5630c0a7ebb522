import type { WireRequest, WireResponse } from "../../protocol.ts";

// QuickJS has these, and the language level that we check against does not.
const Base64Array = Uint8Array as unknown as { fromBase64(text: string): Uint8Array };
const toBase64 = (bytes: Uint8Array): string => (bytes as unknown as { toBase64(): string }).toBase64();

/** A body's bytes. It sets the content type that the standard implies. */
function encodeBody(body: unknown, headers: Headers): Uint8Array {
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  const type = body instanceof URLSearchParams ? "application/x-www-form-urlencoded" : "text/plain";
  if (!headers.has("content-type")) headers.set("content-type", `${type};charset=UTF-8`);
  return new TextEncoder().encode(String(body));
}

export function encodeRequest({ method, redirect, ...init }: RequestInit): WireRequest {
  const headers = new Headers(init.headers ?? {});
  const body = init.body == null ? undefined : toBase64(encodeBody(init.body, headers));
  return { method, redirect, body, headers: [...headers] };
}

/** The standard's `Response`, for a body that has arrived whole. */
export class Response {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  readonly url: string = "";
  readonly redirected: boolean = false;
  #bytes?: Uint8Array;

  constructor(body?: unknown, { status = 200, statusText = "", headers = {} }: ResponseInit = {}) {
    this.status = status;
    this.statusText = statusText;
    this.headers = new Headers(headers);
    this.#bytes = body == null ? new Uint8Array() : encodeBody(body, this.headers);
  }

  static fromWire({ body, url, redirected, ...init }: WireResponse): Response {
    return Object.assign(new Response(Base64Array.fromBase64(body), init), { url, redirected });
  }

  static json(data: unknown, init: ResponseInit = {}): Response {
    const headers = new Headers(init.headers ?? {});
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(data), { ...init, headers });
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get bodyUsed(): boolean {
    return this.#bytes === undefined;
  }

  get body(): never {
    throw new TypeError("A sandboxed extension has no streams. Read the response with text(), json() or bytes()");
  }

  async bytes(): Promise<Uint8Array> {
    const bytes = this.#unread();
    this.#bytes = undefined;
    return bytes;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).slice().buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  clone(): Response {
    return Object.assign(new Response(this.#unread().slice(), this), { url: this.url, redirected: this.redirected });
  }

  #unread(): Uint8Array {
    if (!this.#bytes) throw new TypeError("The body has already been read");
    return this.#bytes;
  }
}
