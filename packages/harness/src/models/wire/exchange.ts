import type { ServerKind } from "../servers/kinds.ts";
import { ChatStreamRepair } from "./chat-stream.ts";

/** Enough of a body to find an error's reason in. */
const KEPT_BYTES = 16 * 1024;
const EVENT_STREAM = /^(?::|data:|event:)/m;
/** ollama names itself in each chunk, and has its own words for a thinking level that it lacks. */
const OLLAMA = /"system_fingerprint":\s*"fp_ollama"|"invalid reasoning value: /;

export interface ExchangeOptions {
  readonly api: string;
  readonly send: typeof fetch;
  /** Whether the server's kind is yet to be found. */
  readonly watchesServer: boolean;
  /** It also hears of keep-alive comments and pings, which the SDKs swallow. */
  onBytes(): void;
}

/** The HTTP side of one model request, of which pi-ai keeps only an error text. */
export class Exchange {
  /** The latest response. */
  response?: Pick<Response, "status" | "headers">;
  /** Why `fetch` gave none. */
  networkError?: unknown;
  /** What the server turned out to be, if it was watched for. */
  revealed?: ServerKind;
  #head: Uint8Array[] = [];
  readonly #options: ExchangeOptions;

  constructor(options: ExchangeOptions) {
    this.#options = options;
  }

  /** The start of the response's body, unless that is an event stream. */
  get document(): string {
    const text = Buffer.concat(this.#head).toString().trim();
    return EVENT_STREAM.test(text) ? "" : text;
  }

  readonly fetch: typeof fetch = async (...request) => {
    this.response = undefined;
    this.#head = [];
    const response = await this.#options.send(...request).catch((error: unknown) => {
      this.networkError = error;
      throw error;
    });
    this.response = response;
    this.#options.onBytes();
    if (this.#options.watchesServer && response.headers.get("server") === "llama.cpp") this.revealed = "llama-server";
    if (!response.body) return response;
    const repair = response.ok && this.#options.api === "openai-completions" ? new ChatStreamRepair() : undefined;
    return new Response(this.#watch(response.body, repair), response);
  };

  #watch(body: ReadableStream<Uint8Array>, repair: ChatStreamRepair | undefined): ReadableStream<Uint8Array> {
    const reader = body.getReader();
    let received = 0;
    return new ReadableStream({
      pull: async (controller) => {
        for (;;) {
          const { done, value } = await reader.read();
          if (done) break;
          this.#options.onBytes();
          if (received === 0 && this.#options.watchesServer && OLLAMA.test(Buffer.from(value).toString())) {
            this.revealed = "ollama";
            // It may have cut the request, so nothing of this answer is used.
            void reader.cancel().catch(() => {});
            throw new Error("The server is ollama");
          }
          if (received < KEPT_BYTES) this.#head.push(value);
          received += value.length;
          const bytes = repair ? Buffer.from(repair.push(value)) : value;
          if (bytes.length > 0) return controller.enqueue(bytes);
        }
        if (repair) controller.enqueue(Buffer.from(repair.end()));
        controller.close();
      },
      cancel: (reason) => reader.cancel(reason),
    });
  }
}
