import { expect, test } from "vitest";
import { FORMATS } from "./formats.ts";
import { ask, providerAt, registryOf, responding, serve } from "./support.ts";

const user = (content: string, timestamp: number) => ({ role: "user", content, timestamp });
const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, totalTokens: 2, cost: {} };
const answer = (from: object, content: object[], timestamp: number) => ({
  role: "assistant",
  provider: "local",
  stopReason: "stop",
  usage,
  ...from,
  content,
  timestamp,
});
const ok = (api: string) => (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(FORMATS[api].answer("id").join(""));

function thoughtful(model: string) {
  const said = (signature: string, timestamp: number) =>
    answer(
      { api: "anthropic-messages", model },
      [
        { type: "thinking", thinking: "Hm.", thinkingSignature: signature },
        { type: "text", text: "Yes." },
      ],
      timestamp,
    );
  const opening = { model, systemPrompt: "", tools: [], hasRelay: false, timestamp: new Date(2_500).toISOString() };
  const messages = [
    user("One", 1_000),
    said("early", 2_000),
    user("Two", 3_000),
    said("late", 4_000),
    user("Three", 5_000),
  ];
  return { messages, briefing: { opening, changes: [] } };
}

const signaturesIn = ({ body }) => [...body.matchAll(/"signature":"(\w+)"/g)].map(([, signature]) => signature);

test("Claude is not sent the thinking that it signed before the requests began anew", async () => {
  const { url, requests } = await serve(ok("anthropic-messages"));
  const registry = registryOf(providerAt(url, "anthropic-messages", { id: "claude-x", reasoning: true }));
  await ask(registry, "local/claude-x", thoughtful("claude-x"));
  expect(requests.map(signaturesIn)).toEqual([["late"]]);
});

test("a refused signature is recovered from, and stays out of later requests", async () => {
  const message =
    "messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.";
  const refuse = responding(400, { type: "error", error: { message } });
  const { url, requests } = await serve((response) =>
    (signaturesIn(requests.at(-1)).length > 0 ? refuse : ok("anthropic-messages"))(response),
  );
  const registry = registryOf(providerAt(url, "anthropic-messages", { reasoning: true }));
  expect((await ask(registry, "local/m", thoughtful("m"))).stopReason).toBe("stop");
  await ask(registry, "local/m", thoughtful("m"));
  expect(requests.map(signaturesIn)).toEqual([["early", "late"], [], []]);
});

test("a refusal that the other form does not mend is asked only once more", async () => {
  const { url, requests } = await serve(
    responding(500, { error: { message: "This model only supports single tool-calls at once!" } }),
  );
  expect((await ask(registryOf(providerAt(url)), "local/m")).stopReason).toBe("error");
  expect(requests).toHaveLength(2);
});

test.each([
  ["gemini-4-argon", ["skip_thought_signature_validator", undefined]],
  ["gemini-2.5-pro", [undefined, undefined]],
])("%s gets another model's calls as its documentation asks", async (id, signatures) => {
  const { url, requests } = await serve(responding(400, { error: { message: "Enough." } }));
  const calls = ["a", "b"].map((name) => ({ type: "toolCall", id: name, name, arguments: {} }));
  const messages = [user("Go", 0), answer({ api: "openai-completions", model: "other" }, calls, 1)];
  await ask(registryOf(providerAt(url, "google-generative-ai", { id })), `local/${id}`, { messages });
  expect(JSON.parse(requests[0].body).contents[1].parts.map((part) => part.thoughtSignature)).toEqual(signatures);
});

test("a Responses provider of one's own is told that tools are not strict", async () => {
  const { url, requests } = await serve(responding(400, { error: { message: "Enough." } }));
  const tools = [
    { name: "a", description: "a", parameters: { type: "object", properties: { b: { type: "string" } } } },
  ];
  await ask(registryOf(providerAt(url, "openai-responses")), "local/m", { tools });
  expect(JSON.parse(requests[0].body).tools).toMatchObject([{ strict: false }]);
});

test("a longer silence than fetch allows by itself is ours alone to end", async () => {
  const { Agent, getGlobalDispatcher, setGlobalDispatcher } = await import("undici");
  const before = getGlobalDispatcher();
  // In place of its 300 s. It looks at its clocks twice a second.
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  try {
    const gaveUp = Promise.withResolvers();
    const { url } = await serve((response) => gaveUp.promise.then(() => ok("openai-completions")(response)));
    const registry = registryOf(providerAt(url));
    const patient = ask(registry, "local/m", { silenceMs: 600_000 });
    for (const _ of [1, 2]) expect((await ask(registry, "local/m")).errorMessage).toContain("Headers Timeout");
    gaveUp.resolve();
    expect((await patient).stopReason).toBe("stop");
  } finally {
    setGlobalDispatcher(before);
  }
});
