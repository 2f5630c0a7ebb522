import { hash } from "node:crypto";
import type { Answer, RequestBody, Usage } from "../rig/wire-formats.ts";

/** As shares of the price of an input token. They are Anthropic's. */
const READ_PRICE = 0.1;
const OUTPUT_PRICE = 5;
/** How long the cache keeps a prefix after its last use, and what a new token costs. A request may ask for the long one. */
const SHORT_CACHE = { ms: 5 * 60_000, writePrice: 1.25 };
const LONG_CACHE = { ms: 60 * 60_000, writePrice: 2 };
export const CHARACTERS_PER_TOKEN: number = 4;
const TITLE_REQUEST_LENGTH = 50_000;

type Block = Readonly<Record<string, unknown>>;

const tokensIn = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN);

function blocksOf(content: unknown): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : ((content ?? []) as Block[]);
}

/** What the provider puts before the model, block by block, in its order: tools, system prompt, messages. */
function promptOf({ tools = [], system, messages }: RequestBody): string[] {
  // Anthropic leaves a deferred tool out until a search refers to it, and puts its definition there.
  const deferred = new Map(tools.flatMap((tool) => (tool.defer_loading ? [[tool.name, tool]] : [])));
  const asRead = (key: string, value: Block | undefined): unknown => {
    if (key === "cache_control") return undefined;
    return value?.type === "tool_reference" ? (deferred.get(value.tool_name as string) ?? value) : value;
  };
  return [
    ...tools.filter((tool) => !tool.defer_loading),
    // Claude Code's header for the provider's accounts, which is no part of the prompt.
    ...blocksOf(system).filter(({ text }) => !String(text).startsWith("x-anthropic-billing-header")),
    ...messages.flatMap(({ content, ...fields }) => [fields, ...blocksOf(content)]),
  ].map((block) => JSON.stringify(block, asRead));
}

/** It is small, has no tools, and may go to a cheaper model, so it is free. */
export function isTitleRequest(body: RequestBody): boolean {
  return !body.tools?.length && JSON.stringify(body.messages).length < TITLE_REQUEST_LENGTH;
}

export const FREE: Usage = { input: 0, cached: 0, output: 0 };

/** A provider's accounts for one session. */
export class Ledger {
  /** In input tokens at the full price. */
  bill = 0;
  requests = 0;
  readTokens = 0;
  writtenTokens = 0;
  outputTokens = 0;
  /** Of the first request, and of the largest. */
  firstTokens = 0;
  mostTokens = 0;
  /** How many requests did not begin with the whole of the one before. */
  misses = 0;
  /** When each prefix leaves the cache. */
  readonly #expiries = new Map<string, number>();
  #lastPrompt?: string;

  charge(body: RequestBody, answer: Answer, now: number = 0): Usage {
    const cache = JSON.stringify(body).includes('"ttl":"1h"') ? LONG_CACHE : SHORT_CACHE;
    let prefix = "";
    let input = 0;
    let cached = 0;
    let continues = this.#lastPrompt === undefined;
    for (const block of promptOf(body)) {
      const tokens = tokensIn(block);
      prefix = hash("sha1", prefix + block);
      input += tokens;
      if ((this.#expiries.get(prefix) ?? -1) >= now) cached += tokens;
      this.#expiries.set(prefix, now + cache.ms);
      continues ||= prefix === this.#lastPrompt;
    }
    const output = tokensIn("chunks" in answer ? answer.chunks.join("") : JSON.stringify(answer.call.input));

    this.bill += cached * READ_PRICE + (input - cached) * cache.writePrice + output * OUTPUT_PRICE;
    this.requests++;
    this.readTokens += cached;
    this.writtenTokens += input - cached;
    this.outputTokens += output;
    this.firstTokens ||= input;
    this.mostTokens = Math.max(this.mostTokens, input);
    this.misses += continues ? 0 : 1;
    this.#lastPrompt = prefix;
    return { input, cached, output };
  }
}
