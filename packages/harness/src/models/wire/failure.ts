import type { Api, Model, AssistantMessage as ProviderAnswer } from "@earendil-works/pi-ai";
import { isContextOverflow } from "@earendil-works/pi-ai/utils/overflow";
import { isRetryableAssistantError } from "@earendil-works/pi-ai/utils/retry";
import { sentence } from "@pi-host/support/text";
import { reasonIn, statusIn, withoutJson } from "./error-reason.ts";
import type { Exchange } from "./exchange.ts";

/** Why a request failed, and so what to do about it. */
export interface Failure {
  /**
   * `overflow`: the context is too long. `loading`: the server is reading the model. `refusal`: the provider will not
   * answer this conversation.
   */
  readonly kind: "overflow" | "transient" | "loading" | "unauthorized" | "refusal" | "permanent";
  /** The HTTP status, where the provider gave one. */
  readonly status?: number;
  /** How long the provider asked us to wait. */
  readonly retryAfterMs?: number;
  /** How many tokens the server says that it holds. */
  readonly contextWindow?: number;
}

/** A timeout, a conflict, too early, and a rate limit. */
const TRANSIENT_CLIENT_ERRORS = [408, 409, 425, 429];
/** Not implemented, a wrong HTTP version, a bad certificate behind Cloudflare, and a network's sign-in page. */
const PERMANENT_SERVER_ERRORS = [501, 505, 511, 526];

const REFUSAL =
  /\b(?:refusal|sensitive|content_filter(?:ed)?|guardrail_intervened|(?:image_)?(?:safety|prohibited_content|recitation)|blocklist|spii)$/i;
/** A refusal of the prompt comes as an error, with no stop reason. */
const REFUSED_PROMPT = /prompt blocked:|"code"\s*:\s*"(?:content_filter|content_policy_violation)"/;
/** Google and xAI answer a wrong key with 400, and AWS with 403. */
const WRONG_KEY =
  /API key not valid|API key expired|Incorrect API key|security token .* is (?:invalid|expired)|^OAuth refresh failed/i;

const WINDOW = `(?:context[ _](?:size|length|window)|max(?:imum)?[ _](?:model|seq|sequence|allowed)[ _]len(?:gth)?|n_ctx)`;
/** The wordings of llama.cpp, vLLM, SGLang, LM Studio, Ollama, TabbyAPI and TGI that pi-ai lacks. */
const OVERFLOW = new RegExp(
  [
    `(?:exceed|longer than|greater than|larger than|too (?:long|large)|overflow|>=).{0,60}${WINDOW}`,
    `${WINDOW}.{0,30}(?:exceeded|is full|overflow)`,
    "`inputs` (?:tokens \\+ `max_new_tokens` must be|must have less than)",
  ].join("|"),
  "i",
);
const NAMED_WINDOW = [
  /n_ctx"?\s*[:=]?\s*(\d+)/,
  new RegExp(String.raw`${WINDOW}(?: is| of| only|[\s=:(])*(\d[\d,]*)`, "i"),
  /(?:> |must be <= |less than )(\d+)/,
];

const LOADING = /loading model|model is (?:currently |still )?loading/i;
/** What local servers say, often under 500, when no retry can help. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/image input is not supported/i, 'Give the server the model\'s mmproj file, or take "image" out of its "input"'],
  [/does not support tools/i, "Choose a model that can call tools"],
  [/does not support thinking/i, 'Take "reasoning" out of the model\'s entry in models.json'],
  [/requires --jinja/i, "Start llama-server with --jinja"],
  [
    /jinja|chat.?template|for this template|raise_exception|template: .*executing/i,
    "The model's chat template refuses this conversation. Give the server a template that takes tools, or choose another model",
  ],
  [/requires more system memory|model failed to load/i, "Choose a smaller model or context size"],
];

const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY|INVALID_CA|HOSTNAME_MISMATCH/;
const NOT_TLS = /ERR_SSL_(?:WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)/;
const PERMANENT_NETWORK_FAULT =
  /ERR_SSL_.*(?:PROTOCOL|HANDSHAKE)|ERR_INVALID_URL|bad port|HTTPS_PROXY is not|Proxy response \(4\d\d\)|\(407\)/;

/** The deepest cause, since `fetch` itself only says that it failed. */
export function describeCause(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const { code, message, cause } = error as NodeJS.ErrnoException;
  return describeCause(cause) || (code && !message.includes(code) ? `${message} (${code})` : message).trim();
}

function networkFailure(cause: string): { reason: string; failure: Failure } {
  const permanent = (reason: string) => ({ reason, failure: { kind: "permanent" } as const });
  if (BAD_CERTIFICATE.test(cause)) {
    return permanent(`The server's certificate is refused: ${cause}. NODE_EXTRA_CA_CERTS can name a private authority`);
  }
  if (NOT_TLS.test(cause)) return permanent("The server does not speak TLS. Its baseUrl may need http:// for https://");
  const reason = `Connection error: ${cause}`;
  return PERMANENT_NETWORK_FAULT.test(cause) ? permanent(reason) : { reason, failure: { kind: "transient" } };
}

function retryAfterMs(headers: Headers | undefined, text: string): number | undefined {
  const after = headers?.get("retry-after") ?? /"retryDelay\\*"\s*:\s*\\*"([\d.]+)s/.exec(text)?.[1] ?? "";
  const waitMs = Number(headers?.get("retry-after-ms")) || Number(after) * 1000 || Date.parse(after) - Date.now();
  return waitMs > 0 ? Math.ceil(waitMs) : undefined;
}

function namedWindow(text: string): number | undefined {
  const sizes = NAMED_WINDOW.map((pattern) => Number(pattern.exec(text)?.[1]?.replaceAll(",", "")));
  return sizes.find((size) => size >= 512);
}

const adviceFor = (text: string): string | undefined => ADVICE.find(([words]) => words.test(text))?.[1];

/** The status decides. The text does only where there is none, or where one status stands for several things. */
function classify(answer: ProviderAnswer, text: string, status: number | undefined, headers?: Headers): Failure {
  const saying = (errorMessage: string): ProviderAnswer => ({ ...answer, errorMessage });
  if (REFUSAL.test(answer.rawStopReason ?? "") || REFUSED_PROMPT.test(text)) return { kind: "refusal" };
  if (status === 401) return { kind: "unauthorized" };
  if (status !== 429 && (status === 413 || isContextOverflow(saying(text)) || OVERFLOW.test(text))) {
    return { kind: "overflow", contextWindow: namedWindow(text) };
  }

  if (status === 503 && LOADING.test(text)) return { kind: "loading" };
  if (adviceFor(text)) return { kind: "permanent" };

  const wait = retryAfterMs(headers, text);
  let isTransient: boolean;
  if (status === undefined) isTransient = isRetryableAssistantError(saying(text));
  // A 429 is also how providers say that the money has run out, and pi-ai knows their words for that.
  else if (status === 429) isTransient = wait !== undefined || isRetryableAssistantError(saying(`429 ${text}`));
  else
    isTransient = status < 500 ? TRANSIENT_CLIENT_ERRORS.includes(status) : !PERMANENT_SERVER_ERRORS.includes(status);
  if (isTransient) return { kind: "transient", retryAfterMs: wait };
  return { kind: WRONG_KEY.test(text) ? "unauthorized" : "permanent" };
}

/** What a failed answer means, and its reason in the provider's own words, with what to do where that is known. */
export function explainFailure(
  answer: ProviderAnswer,
  exchange: Exchange,
  { api, baseUrl }: Pick<Model<Api>, "api" | "baseUrl">,
): { reason: string; failure: Failure } {
  const { reason, failure } = readFailure(answer, exchange);
  if (failure.kind !== "permanent") return { reason, failure };
  const lacksPath = exchange.response?.status === 404 && api.startsWith("openai") && !/\/v\d/.test(baseUrl);
  const advice = lacksPath ? "Its baseUrl in models.json may need /v1 at the end" : adviceFor(reason);
  return { reason: advice ? `${sentence(reason)} ${advice}.` : reason, failure };
}

function readFailure(answer: ProviderAnswer, exchange: Exchange): { reason: string; failure: Failure } {
  const { response, networkError, document } = exchange;
  if (!response && networkError) return networkFailure(describeCause(networkError));

  const given = answer.errorMessage ?? "no reason was given";
  const httpStatus = response && response.status >= 400 ? response.status : undefined;
  if (document && !httpStatus) {
    // pi-ai says only that the stream ended, which is worth a retry. The body says what happened.
    const reason = reasonIn(document);
    const status = statusIn(document);
    return { reason, failure: { ...classify(answer, document, status, response?.headers), status } };
  }
  const status = httpStatus ?? statusIn(given);
  const failure = { ...classify(answer, `${given} ${document}`, httpStatus, response?.headers), status };
  const isRaw = document !== "" && /["{<]|\(no body\)/.test(given);
  return { reason: isRaw ? `${httpStatus} ${reasonIn(document)}` : withoutJson(given), failure };
}
