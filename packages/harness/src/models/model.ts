import type {
  Api,
  Model,
  Models,
  ModelsSimpleStreamOptions,
  AssistantMessage as ProviderAnswer,
} from "@earendil-works/pi-ai";
import { clampThinkingLevel, getSupportedThinkingLevels } from "@earendil-works/pi-ai/models";
import { type AssistantMessage, errorMessage, type Message, type ModelInfo, type StreamStep } from "@pi-host/core";
import { MAX_TIMER_MS } from "@pi-host/support/waiting";
import type { ThinkingLevel } from "../contract.ts";
import type { Briefing, ToolDeclaration } from "../log/briefing.ts";
import type { ContextWindow } from "./context-window.ts";
import { fitContext, isSelfHosted, signForeignCalls } from "./fit-request.ts";
import type { Habit, Habits } from "./habits.ts";
import { withoutRelay } from "./late/relay.ts";
import { type LateTools, lateToolsOf, toContext } from "./late/render.ts";
import { blankAnswer } from "./messages.ts";
import { HOW_TO_RAISE_WINDOW } from "./servers/kinds.ts";
import { Exchange } from "./wire/exchange.ts";
import { explainFailure, type Failure } from "./wire/failure.ts";
import { ThinkTags } from "./wire/think-tags.ts";
import { FETCH_SILENCE_MS, patient } from "./wire/transport.ts";
import { preloadWireFormat, takesFetch } from "./wire-formats.ts";

/** Keep-alives alone hold a request open for no longer than this. */
const MAX_KEPT_ALIVE_MS = 3_600_000;
/** pi-ai keeps this much of the window unused when it sets the output limit, however small the window is. */
const PI_AI_MARGIN_TOKENS = 4_096;

export interface ModelRequest {
  readonly systemPrompt: string;
  readonly messages: readonly Message[];
  readonly tools: readonly ToolDeclaration[];
  /** How the conversation came to that prompt and those tools. It is sent in their place, so that a cache holds. */
  readonly briefing?: Briefing;
  readonly thinkingLevel: ThinkingLevel;
  readonly maxTokens?: number;
  readonly sessionId: string;
  /** No later request will begin like this one, so a write to the provider's cache would be paid for nothing. */
  readonly isOneOff?: boolean;
  readonly cacheRetention?: "short" | "long";
  readonly silenceMs: number;
  readonly signal: AbortSignal;
  /** Look at, or change, what passes between pi-ai and the provider. */
  readonly taps: Pick<
    ModelsSimpleStreamOptions,
    "onPayload" | "onResponse" | "onProviderStreamEvent" | "transformHeaders"
  >;
  onStart?(partial: AssistantMessage): void;
  onStep?(step: StreamStep, partial: AssistantMessage): void;
}

/** `failure` is there when `stopReason` is `error`. */
export type Answer = AssistantMessage & { readonly failure?: Failure };

interface Progress {
  onBytes(): void;
  onPart(partial: AssistantMessage): void;
}

export interface ModelParts {
  readonly window: ContextWindow;
  readonly habits: Habits;
  readonly models: Models;
  headers(signal: AbortSignal): Promise<Record<string, string>>;
}

/** A model that can be asked. The rest of the harness knows pi-ai only through this. */
export class ChatModel {
  /** `PROVIDER/ID`. */
  readonly id: string;
  readonly info: ModelInfo;
  /** pi-ai's own record, for Pi's extensions. */
  readonly native: Model<Api>;
  readonly window: ContextWindow;
  readonly #parts: ModelParts;

  constructor(native: Model<Api>, parts: ModelParts) {
    const { provider, id, name, reasoning, input, contextWindow, maxTokens } = native;
    this.id = `${provider}/${id}`;
    this.info = Object.freeze({
      provider,
      id,
      name,
      reasoning,
      input: Object.freeze([...input]),
      contextWindow,
      maxTokens,
    });
    this.native = native;
    this.window = parts.window;
    this.#parts = parts;
  }

  /** Whether it is known to run on a server that the user can set up otherwise. */
  get hasOwnServer(): boolean {
    return this.#parts.habits.server !== undefined;
  }

  /** What to tell a user whose model holds too little to work in. */
  get smallWindowWarning(): string | undefined {
    if (!this.window.isTooSmall) return undefined;
    const size = `${this.window.tokens.toLocaleString("en-US")} tokens`;
    const advice = HOW_TO_RAISE_WINDOW[this.#parts.habits.server ?? "other"];
    return `${this.id} holds only ${size}, which is too few to work in. ${advice}`;
  }

  /** Asks a server that someone runs how much the model holds. One that does not say changes nothing. */
  async measureWindow(signal: AbortSignal): Promise<void> {
    if (!isSelfHosted(this.native)) return;
    const { habits, models, headers } = this.#parts;
    try {
      const { measureWindow } = await import("./servers/own-server.ts");
      const apiKey = (await models.getAuth(this.native, { signal }))?.auth.apiKey;
      const access = { signal, headers: { authorization: `Bearer ${apiKey}`, ...(await headers(signal)) } };
      const { kind, tokens } = await measureWindow(this.native, habits.server, access);
      habits.server = kind;
      if (tokens) this.window.measured(tokens);
    } catch {
      signal.throwIfAborted();
    }
  }

  /** The largest image that the provider takes, as far as its entry says. `maxBytes` is in base64. */
  get imageLimits(): { maxWidth?: number; maxHeight?: number; maxBytes?: number } {
    return this.native.inputLimits?.images?.resize ?? {};
  }

  get hasPrices(): boolean {
    return this.native.cost.input > 0 || this.native.cost.output > 0;
  }

  get lateTools(): LateTools {
    return lateToolsOf(this.native);
  }

  get thinkingLevels(): ThinkingLevel[] {
    return getSupportedThinkingLevels(this.native);
  }

  nearestThinkingLevel(wanted: ThinkingLevel): ThinkingLevel {
    return clampThinkingLevel(this.native, wanted);
  }

  /** Starts to load the provider's SDK, so that this passes while the first turn waits for servers. */
  preload(): void {
    preloadWireFormat(this.native.api);
  }

  /** Never rejects: a failure or a cancel is the answer's `stopReason`. It answers at once on cancel. */
  ask(request: ModelRequest): Promise<Answer> {
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const controller = new AbortController();
    let partial: AssistantMessage = blankAnswer(this.native);
    let progressedAt = performance.now();
    const breakOff = (ending: Pick<Answer, "stopReason" | "errorMessage" | "failure">): void => {
      resolve(structuredClone({ ...partial, ...ending }));
      controller.abort();
    };
    const fail = (kind: Failure["kind"], cause: string): void =>
      breakOff({ stopReason: "error", errorMessage: cause, failure: { kind } });
    const cancel = (): void => breakOff({ stopReason: "aborted" });
    const silence = setTimeout(
      () =>
        fail(
          "transient",
          `The request timed out: nothing came for ${request.silenceMs / 1000} s (limits.modelSilenceMs)`,
        ),
      request.silenceMs,
    );
    request.signal.addEventListener("abort", cancel);
    if (request.signal.aborted) cancel();

    const progress: Progress = {
      onBytes() {
        if (performance.now() - progressedAt < MAX_KEPT_ALIVE_MS) silence.refresh();
      },
      onPart(message) {
        partial = message;
        progressedAt = performance.now();
        silence.refresh();
      },
    };
    this.#askInItsWay({ ...request, signal: controller.signal }, progress).then(resolve, (error: unknown) =>
      fail("permanent", errorMessage(error)),
    );

    return promise.finally(() => {
      clearTimeout(silence);
      request.signal.removeEventListener("abort", cancel);
    });
  }

  /** Asks again at once whenever the server has shown that it wants the request in another form. */
  async #askInItsWay(request: ModelRequest, progress: Progress): Promise<Answer> {
    const { habits } = this.#parts;
    const tried = new Set<Habit>();
    for (;;) {
      const exchange = new Exchange({
        api: this.native.api,
        send: this.#transport(request),
        watchesServer: habits.server === undefined && isSelfHosted(this.native),
        onBytes: progress.onBytes,
      });
      const answer = await this.#stream(request, exchange, progress.onPart);
      habits.server ??= exchange.revealed;
      if (exchange.revealed === "ollama") continue;
      if (answer.stopReason !== "error") {
        const canSay = habits.server === "llama-server" || habits.server === "lm-studio";
        // Before the window gets in the way, as the server may have been started again with more.
        const { isGuess, isTooSmall, tokens } = this.window;
        const matters = isGuess || isTooSmall || answer.usage.totalTokens > tokens / 2;
        if (canSay && matters) await this.measureWindow(request.signal);
        return answer;
      }
      const habit = habits.learnFrom(answer.errorMessage ?? "", request.sessionId);
      if (!habit || tried.has(habit)) return answer;
      tried.add(habit);
    }
  }

  #transport({ silenceMs }: ModelRequest): typeof fetch {
    let send: typeof fetch = fetch;
    if (this.#parts.habits.server === "ollama" && isSelfHosted(this.native)) {
      send = async (url, init = {}) => {
        const { fetchFromOllama } = await import("./servers/own-server.ts");
        return fetchFromOllama(this.native, this.window, String(url), init);
      };
    }
    return silenceMs > FETCH_SILENCE_MS ? patient(send) : send;
  }

  async #stream(request: ModelRequest, exchange: Exchange, onProgress: Progress["onPart"]): Promise<Answer> {
    const { habits, models } = this.#parts;
    const { signal, systemPrompt, tools, sessionId, taps } = request;
    const briefing: Briefing = request.briefing ?? {
      opening: { model: this.id, systemPrompt, tools, hasRelay: false },
      changes: [],
    };
    const level = this.nearestThinkingLevel(request.thinkingLevel);
    const headers = await this.#parts.headers(signal);
    signal.throwIfAborted();
    const { timestamp } = briefing.opening;
    const openedAt = timestamp ? Date.parse(timestamp) : Date.now();
    const fitting = { model: this.native, habits, conversation: sessionId, openedAt };
    const stream = models.streamSimple(
      withRoomToAnswer(this.native, this.window.tokens),
      fitContext(toContext(this.native, briefing, request.messages), fitting),
      {
        ...taps,
        onPayload(payload, model) {
          signForeignCalls(model, payload);
          return taps.onPayload?.(payload, model);
        },
        // The SDKs have a clock of their own too, of ten minutes.
        timeoutMs: request.silenceMs > FETCH_SILENCE_MS ? MAX_TIMER_MS : undefined,
        signal,
        sessionId,
        headers,
        fetch: takesFetch(this.native.api) ? exchange.fetch : undefined,
        maxRetries: 0,
        ...(request.maxTokens && { maxTokens: Math.min(request.maxTokens, this.info.maxTokens) }),
        cacheRetention: request.isOneOff ? "none" : request.cacheRetention,
        reasoning: level === "off" ? undefined : level,
      },
    );
    const thinkTags = new ThinkTags();
    for await (const event of stream) {
      signal.throwIfAborted();
      if (event.type === "done" || event.type === "error") break;
      const { partial, ...given } = event;
      const steps = given.type === "start" ? [] : thinkTags.translate(given);
      const message = thinkTags.apply(partial);
      onProgress(message);
      if (given.type === "start") request.onStart?.(message);
      for (const step of steps) request.onStep?.(step, message);
    }
    const answer: ProviderAnswer = thinkTags.apply(await stream.result());
    if (answer.stopReason !== "error") return briefing.opening.hasRelay ? withoutRelay(answer) : answer;
    const { reason, failure } = explainFailure(answer, exchange, this.native);
    return { ...answer, errorMessage: reason, failure };
  }
}

/** Without this, a model of 8,000 tokens is allowed one token of output once its context is half full. */
function withRoomToAnswer(model: Model<Api>, window: number): Model<Api> {
  return { ...model, contextWindow: window + Math.max(0, PI_AI_MARGIN_TOKENS - Math.ceil(window / 16)) };
}
