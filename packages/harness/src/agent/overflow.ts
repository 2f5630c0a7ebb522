import type { Message } from "@pi-host/core";
import { estimateTokens } from "../log/conversation.ts";
import { hasImage } from "../log/refused-images.ts";
import type { Answer, ChatModel, ModelRequest } from "../models/model.ts";
import type { AgentParts } from "./parts.ts";

/** An answer that ends above this share of the window was ended by the window. */
const FULL_SHARE = 0.9;
/** A compaction would not make room for an answer that has taken more of the context than this. */
const MAX_ANSWER_SHARE = 1 / 4;
const SMALL_REQUEST_TOKENS = 3_000;
/** A turn's results may fill the context up to the first share, and get at least the second, since it can be compacted. */
const RESULTS_FILL_SHARE = 3 / 4;
const RESULTS_MIN_SHARE = 0.4;
/** Fewer than in prose, because results are mostly code and data. */
const BYTES_PER_RESULT_TOKEN = 3;
const MIN_RESULT_BYTES = 1_000;

export const tokensIn = (messages: readonly Message[]): number =>
  messages.reduce((tokens, message) => tokens + estimateTokens(message), 0);

/** Servers that run out of context while they write say `length`, as they do at the output limit. */
export function withFullContextAsOverflow(answer: Answer, { window, info }: ChatModel): Answer {
  const { output, totalTokens } = answer.usage;
  if (answer.stopReason !== "length" || output >= Math.min(info.maxTokens, totalTokens * MAX_ANSWER_SHARE))
    return answer;
  // Where the window is not known, the count tells: a server's own limit on output is a round number.
  const looksFull = window.isGuess && totalTokens > SMALL_REQUEST_TOKENS && output % 50 !== 0 && output % 64 !== 0;
  if (!looksFull && totalTokens < window.tokens * FULL_SHARE) return answer;
  const errorMessage = `The context was full after ${output} tokens of the answer`;
  return {
    ...answer,
    stopReason: "error",
    errorMessage,
    failure: { kind: "overflow", ...(looksFull && { contextWindow: totalTokens }) },
  };
}

/** Takes the size of the window from an overflow. Tells the user when it is smaller than was thought, or too small. */
export function learnWindow(
  { output }: Pick<AgentParts, "output">,
  model: ChatModel,
  { failure }: Answer,
  { systemPrompt, tools, messages }: Pick<ModelRequest, "systemPrompt" | "tools" | "messages">,
): void {
  const { id, window } = model;
  const before = window.tokens;
  if (failure?.contextWindow) window.is(failure.contextWindow);
  // Images can overflow a request by their bytes, which says nothing of its tokens.
  else if (failure?.kind === "overflow" && !messages.some(hasImage)) {
    const content =
      systemPrompt + JSON.stringify(tools.map(({ description, parameters }) => [description, parameters]));
    window.isBelow(tokensIn([{ role: "user", content, timestamp: 0 }, ...messages]));
  }
  if (window.tokens === before) {
    const warning = model.hasOwnServer && window.told !== window.tokens && model.smallWindowWarning;
    if (!warning) return;
    window.told = window.tokens;
    output.notify(warning, "warning");
    return;
  }
  window.told = window.tokens;
  const size = `${window.isGuess ? "at most about" : "only"} ${window.tokens.toLocaleString("en-US")} tokens`;
  const news = `${id} holds ${size}. Give its contextWindow in models.json, so that this is known ahead.`;
  output.notify((model.hasOwnServer && model.smallWindowWarning) || news, "warning");
}

/** Shares out the room that the context has for the results of one turn. What one leaves goes to the later ones. */
export class ResultRoom {
  #bytes: number;
  #calls: number;

  constructor({ model, log }: AgentParts, calls: number) {
    const window = model.current?.window.tokens ?? Number.POSITIVE_INFINITY;
    const free = window * RESULTS_FILL_SHARE - log.conversation.contextTokens;
    this.#bytes = Math.max(free, window * RESULTS_MIN_SHARE) * BYTES_PER_RESULT_TOKEN;
    this.#calls = calls;
  }

  /** How much of a result of this size the model may see. */
  take(bytes: number): number {
    const share = Math.max(Math.floor(this.#bytes / Math.max(this.#calls--, 1)), MIN_RESULT_BYTES);
    this.#bytes -= Math.min(bytes, share);
    return Math.min(bytes, share);
  }
}
