import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { describe, expect, onTestFinished, test } from "vitest";
import { answerTo, ask, delta, providerAt, registryOf, responding, serve, streaming } from "./support.ts";

const error = (message: string, more = {}) => ({ error: { message, ...more } });
const FORMATS = [
  "openai-completions",
  "openai-responses",
  "anthropic-messages",
  "google-generative-ai",
  "mistral-conversations",
  "openai-codex-responses",
];

describe.each(FORMATS)("over %s", (api) => {
  test("the status and Retry-After decide, and the reason is in words", async () => {
    const cases = [
      [429, { "retry-after": "7" }, { kind: "transient", retryAfterMs: 7_000 }],
      [408, {}, { kind: "transient" }],
      [522, {}, { kind: "transient" }],
      [529, { "retry-after-ms": "1500" }, { kind: "transient", retryAfterMs: 1_500 }],
      [400, { "retry-after": "7" }, { kind: "permanent" }],
      [501, {}, { kind: "permanent" }],
      [401, {}, { kind: "unauthorized" }],
    ];
    for (const [status, headers, failure] of cases) {
      const answer = await answerTo(responding(status, error("Not now"), headers), api);
      expect([status, answer.failure]).toEqual([status, { ...failure, status }]);
      expect(answer.errorMessage).toMatch(/^[^{}]*(?:Not now|usage limit)[^{}]*$/);
    }
  });

  test("an error under HTTP 200 gives its reason", async () => {
    const answer = await answerTo(responding(200, error("No model is loaded")), api);
    expect(answer).toMatchObject({ errorMessage: "No model is loaded", failure: { kind: "permanent" } });
  });
});

test.each([
  [200, { error: "Unexpected endpoint" }, "Unexpected endpoint", "permanent"],
  [200, error("Later", { code: 503 }), "Later", "transient"],
  [200, { base_resp: { status_code: 1008, status_msg: "No balance" } }, "No balance", "permanent"],
  [200, "<!doctype html><title>Hotel Wi-Fi</title>", "A web page came in place of an answer: Hotel Wi-Fi", "permanent"],
  [422, { detail: [{ msg: "Field required" }] }, "422 Field required", "permanent"],
  [404, { error: "Not Found", message: "No such model" }, "404 No such model", "permanent"],
  [
    400,
    error("Provider returned error", { metadata: { raw: JSON.stringify(error("Bad tool")) } }),
    "(Bad tool)",
    "permanent",
  ],
  [429, error("Pay up", { code: "insufficient_quota" }), "Pay up", "permanent"],
  [429, error("Check your billing", { details: [{ retryDelay: "34s" }] }), "Check your billing", "transient"],
  [429, error("Too many tokens this minute"), "Too many tokens", "transient"],
  [400, error("API key not valid."), "API key not valid.", "unauthorized"],
  [400, error("Filtered", { code: "content_filter" }), "Filtered", "refusal"],
])("HTTP %d with %j", async (status, body, reason, kind) => {
  const answer = await answerTo(responding(status, body));
  expect(answer).toMatchObject({ errorMessage: expect.stringContaining(reason), failure: { kind } });
  expect(answer.errorMessage).not.toContain("{");
});

test.each([
  [error("Out of memory"), "Out of memory"],
  [{ object: "error", message: "Bad template" }, "Bad template"],
])("%j within a stream gives its reason", async (event, errorMessage) => {
  expect(await answerTo(streaming(delta({ content: "So" }), event, "[DONE]"))).toMatchObject({ errorMessage });
});

test.each([
  [500, error("Context size has been exceeded."), undefined],
  [400, error("the request exceeds the available context size", { n_prompt_tokens: 9000, n_ctx: 8192 }), 8192],
  [
    400,
    { object: "error", message: "The prompt (length 9000) is longer than the maximum model length of 8000." },
    8000,
  ],
  [400, error("This model's maximum context length is 4,096 tokens, and the request is too long for n_ctx"), 4096],
  [400, error("max_tokens=16384 cannot be greater than max_model_len=8000"), 8000],
  [
    400,
    {
      error:
        "Trying to keep the first 9000 tokens when context the overflows. However, the model is loaded with context length of only 4096 tokens",
    },
    4096,
  ],
  [400, error("the input length exceeds the context length"), undefined],
  [400, error("Requested tokens (9000) exceed context window of 2048"), 2048],
  [400, { detail: "Prompt length 9000 is greater than max_seq_len 8192" }, 8192],
  [422, { error: "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096. Given: 9000" }, 4096],
  [400, error("prompt is too long: 250000 tokens > 200000 maximum"), 200_000],
  [413, "<html><title>413</title></html>", undefined],
  [200, error("Context size has been exceeded."), undefined],
])("HTTP %d with %j is an overflow", async (status, body, contextWindow) => {
  expect((await answerTo(responding(status, body))).failure).toEqual({
    kind: "overflow",
    contextWindow,
    status: status === 200 ? undefined : status,
  });
});

test("a certificate that is refused, and TLS to a plain port, are permanent; a broken connection is not", async () => {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout -";
  const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
  const server = createServer({ key: pem, cert: pem });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const failureAt = (url, api) => ask(registryOf(providerAt(url, api)), "local/m");

  for (const api of FORMATS) {
    expect(await failureAt(`https://127.0.0.1:${server.address().port}`, api)).toMatchObject({
      errorMessage: expect.stringMatching(/self.signed.*NODE_EXTRA_CA_CERTS/),
      failure: { kind: "permanent" },
    });
  }
  const { url } = await serve((response) => response.destroy());
  expect((await failureAt(url.replace("http", "https"))).errorMessage).toContain("does not speak TLS");
  expect((await failureAt(url)).failure).toEqual({ kind: "transient" });
});
