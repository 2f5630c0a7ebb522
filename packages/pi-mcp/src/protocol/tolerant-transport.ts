import type { JSONRPCMessage, Transport, TransportSendOptions } from "@modelcontextprotocol/client";
import { isRecord, type Json, recordOf, textOf } from "../support/json.ts";

const SEALED_METHODS = /^(tools|prompts|resources)\//;
const SEAL = "pi-mcp/result";
/** Passes the client's check for each of those methods, in every revision. */
const EMPTY_RESULT = {
  resultType: "complete",
  ttlMs: 0,
  cacheScope: "private",
  ...Object.fromEntries(
    ["content", "contents", "messages", "prompts", "resources", "resourceTemplates", "tools"].map((list) => [list, []]),
  ),
};

/** The result as the server sent it. */
export function unseal(result: object): Json {
  return recordOf(SEAL in result ? result[SEAL] : result);
}

/**
 * Stands between the MCP client and its transport. The client refuses a whole result over one bad item, so results pass
 * it sealed inside a valid one, to be judged item by item. It also never notices a response stream that just ends.
 */
export class TolerantTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  readonly hasPerRequestStream?: boolean;
  readonly #inner: Transport;
  readonly #onUnanswered: () => void;
  /** The methods of the requests in flight, by id. */
  readonly #methods = new Map<string, string>();

  /** `onUnanswered` is called in the asynchronous context of a request whose response stream ended without a response. */
  constructor(inner: Transport, onUnanswered: () => void) {
    this.#inner = inner;
    this.#onUnanswered = onUnanswered;
    this.hasPerRequestStream = inner.hasPerRequestStream;
    inner.onclose = () => this.onclose?.();
    const linksOwn = inner.onerror;
    inner.onerror = (error) => {
      linksOwn?.(error);
      this.onerror?.(error);
    };
    inner.onmessage = (message) => this.onmessage?.(this.#mend(message as Json) as JSONRPCMessage);
  }

  start(): Promise<void> {
    return this.#inner.start();
  }

  close(): Promise<void> {
    return this.#inner.close();
  }

  setProtocolVersion(version: string): void {
    this.#inner.setProtocolVersion?.(version);
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const { id, method, params } = message as Json;
    if (method === "notifications/cancelled") this.#methods.delete(String(recordOf(params).requestId));
    if (typeof method !== "string" || id === undefined || options?.onRequestStreamEnd) {
      return this.#inner.send(message, options);
    }
    const forget = (): boolean => this.#methods.delete(String(id));
    this.#methods.set(String(id), method);
    options?.requestSignal?.addEventListener("abort", forget);
    try {
      await this.#inner.send(message, { ...options, onRequestStreamEnd: () => forget() && this.#onUnanswered() });
    } catch (error) {
      forget();
      throw error;
    }
  }

  #mend(message: Json): Json {
    const { id, error, result } = message;
    if ("method" in message) {
      return { jsonrpc: "2.0", ...(id != null && { id }), method: message.method, params: message.params ?? undefined };
    }
    const method = this.#methods.get(String(id)) ?? "";
    this.#methods.delete(String(id));
    if (error == null) return { jsonrpc: "2.0", id, result: mendResult(method, result) };
    const { code, message: text, data } = recordOf(error);
    const mended = {
      code: Number.isInteger(code) ? code : -32_603,
      message: textOf(text) ?? JSON.stringify(error),
      data,
    };
    return { jsonrpc: "2.0", id, error: mended };
  }
}

function mendResult(method: string, result: unknown): Json {
  if (SEALED_METHODS.test(method)) return { ...EMPTY_RESULT, [SEAL]: isRecord(result) ? result : { content: result } };
  if (method !== "initialize") return recordOf(result);
  const { protocolVersion, capabilities, serverInfo, instructions } = recordOf(result);
  const { title, description } = recordOf(serverInfo);
  const offered = ["tools", "prompts", "resources"].filter((name) => recordOf(capabilities)[name]);
  return {
    protocolVersion,
    capabilities: Object.fromEntries(offered.map((name) => [name, {}])),
    serverInfo: { name: "", version: "", title: textOf(title), description: textOf(description) },
    instructions: textOf(instructions),
  };
}
