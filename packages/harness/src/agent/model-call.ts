import { setTimeout as delay } from "node:timers/promises";
import { type HookPayload, type Message, errorMessage as messageOf, oneLine } from "@pi-host/core";
import type { Answer, ChatModel, ModelRequest } from "../models/model.ts";
import type { HookWatch } from "./cache/hook-watch.ts";
import { learnWindow } from "./overflow.ts";
import type { AgentParts } from "./parts.ts";

const MAX_RETRY_DELAY_MS = 60_000;
const LOADING_POLL_MS = 500;
const MAX_REASON_LENGTH = 2_000;

export type ModelCall = Pick<
  ModelRequest,
  "systemPrompt" | "messages" | "tools" | "thinkingLevel" | "maxTokens" | "isOneOff" | "signal" | "onStart" | "onStep"
> &
  Pick<ModelRequest, "briefing"> & { readonly watch?: HookWatch };

/** The messages as the `context` hook wants the model to see them. */
export async function contextFor(
  { host }: AgentParts,
  messages: Message[],
  signal: AbortSignal,
  watch?: HookWatch,
): Promise<Message[]> {
  const onChange = host.hasHandlers("context") ? watch?.watch("context", { messages }) : undefined;
  return (await host.transform("context", { messages }, signal, onChange)).messages;
}

/** Only the taps that some handler wants, since each costs something on every request. */
function tapsFor({ host }: AgentParts, { signal, watch }: ModelCall): ModelRequest["taps"] {
  const taps: ModelRequest["taps"] = {};
  if (host.hasHandlers("before_provider_request")) {
    taps.onPayload = async (payload) => {
      const onChange = watch?.watch("before_provider_request", { payload });
      return (await host.transform("before_provider_request", { payload }, signal, onChange)).payload;
    };
  }
  if (host.hasHandlers("before_provider_headers")) {
    taps.transformHeaders = async (headers) =>
      (await host.transform("before_provider_headers", { headers }, signal)).headers;
  }
  if (host.hasHandlers("after_provider_response")) {
    taps.onResponse = (response) => host.observe("after_provider_response", response, signal);
  }
  if (host.hasHandlers("provider_stream_event")) {
    taps.onProviderStreamEvent = (data, { provider, api, id }) =>
      void host.observe("provider_stream_event", { provider, api, model: id, data });
  }
  return taps;
}

/** A server that is still reading its model is waited for as long as a silent one. */
async function askOnceLoaded({ output }: AgentParts, model: ChatModel, request: ModelRequest): Promise<Answer> {
  const deadline = performance.now() + request.silenceMs;
  let answer = await model.ask(request);
  if (answer.failure?.kind === "loading") output.notify(`The server of ${model.id} is loading the model.`, "info");
  while (answer.failure?.kind === "loading" && performance.now() < deadline) {
    await delay(LOADING_POLL_MS, undefined, { signal: request.signal }).catch(() => {});
    answer = await model.ask(request);
  }
  return answer;
}

/** The model that a handler of `model_error` wants asked. None is asked twice, so that two cannot send a request in circles. */
async function fallbackFor(
  { host, model, output, redact }: AgentParts,
  failed: HookPayload<"model_error">,
  asked: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<ChatModel | undefined> {
  if (!host.hasHandlers("model_error")) return undefined;
  try {
    const { fallback } = await host.transform("model_error", failed, signal);
    const next = fallback === undefined ? undefined : await model.find(fallback);
    return next && !asked.has(next.id) ? next : undefined;
  } catch (error) {
    if (!signal.aborted) output.notify(`No other model takes the request. ${redact(messageOf(error))}`, "warning");
    return undefined;
  }
}

/**
 * Asks the model, again after a transient error, and another where `model_error` says so. The answer may still be a
 * failure, whose text holds no secret. `asked` has the models that have failed this request.
 */
export async function askModel(
  parts: AgentParts,
  model: ChatModel,
  call: ModelCall,
  asked: Set<string> = new Set(),
): Promise<Answer> {
  const { signal } = call;
  const { maxRetries, baseDelayMs } = parts.settings.retry;
  const taps = tapsFor(parts, call);

  const request = {
    ...call,
    taps,
    sessionId: parts.cacheKey,
    cacheRetention: parts.settings.cacheRetention,
    silenceMs: parts.limits.modelSilenceMs,
  };

  for (let attempt = 0; ; attempt++) {
    const answer = await askOnceLoaded(parts, model, request);
    learnWindow(parts, model, answer, call);
    if (answer.stopReason !== "error") return answer;
    const errorMessage = oneLine(parts.redact(answer.errorMessage ?? "no reason was given"), MAX_REASON_LENGTH);
    const failed = { model: model.info, status: answer.failure?.status, message: errorMessage, attempt: attempt + 1 };
    const next = answer.failure?.kind !== "overflow" && (await fallbackFor(parts, failed, asked.add(model.id), signal));
    if (signal.aborted) return { ...answer, stopReason: "aborted", errorMessage };
    if (next) {
      parts.output.notify(`${model.id} failed: ${oneLine(errorMessage, 200)}. Asking ${next.id}.`, "warning");
      // A briefing continues the first model's cache, in that model's format.
      return askModel(parts, next, { ...call, briefing: undefined }, asked);
    }
    if (attempt >= maxRetries || answer.failure?.kind !== "transient") return { ...answer, errorMessage };

    const waitMs = Math.min(Math.max(baseDelayMs * 2 ** attempt, answer.failure.retryAfterMs ?? 0), MAX_RETRY_DELAY_MS);
    parts.output.notify(
      `${model.id} failed: ${oneLine(errorMessage, 200)}. Retry ${attempt + 1} of ${maxRetries} in ${waitMs / 1000} s.`,
      "warning",
    );
    await delay(waitMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return { ...answer, stopReason: "aborted", errorMessage };
  }
}
