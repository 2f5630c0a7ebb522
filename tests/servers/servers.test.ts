import { expect, test } from "vitest";
import { createScratch, PNG, runCommand, startAgent, startSession, TestModel } from "../support/index.ts";
import { llamaServer, lmStudio, ollama } from "../support/model/servers.ts";
import { awkwardDay } from "./awkward-day.ts";

/** A server that no file names yet. */
async function running(server) {
  const scratch = createScratch();
  const model = await new TestModel(server).listen();
  scratch.defer(() => model.close());
  const provide = (config: object) => scratch.writeHome("models.json", { providers: { mine: config } });
  const run = (args: string[], options = {}) => runCommand(scratch, args, options);
  return { scratch, model, provide, run };
}

test.each(["mistral", "llama3"])(
  "a %s template takes a day of cancels, steering, images and notes",
  async (template) => {
    const { model } = await awkwardDay({ server: llamaServer({ template }) });
    expect(model.lastRequest.sent.messages.flatMap(({ images }) => images)).toHaveLength(1);
  },
);

test("login finds the server that runs, and a prompt then needs no file", async () => {
  const { scratch, model, run } = await running(ollama({ window: 65_536 }));
  const env = { PI_HOST_SERVERS: model.url };
  const login = await run(["login"], { env, input: "ollama\n" });
  expect(login.stderr).toMatch(/Which provider\? \(ollama, .*has 1 model: ollama\/tiny:latest/s);
  expect(scratch.exists(`${scratch.home}/models.json`)).toBe(false);

  expect(await run(["run", "--thinking", "minimal", "Hello"])).toMatchObject({ code: 0, stdout: "ok\n" });
  expect(model.lastRequest.body).toMatchObject({ model: "tiny:latest", max_tokens: 16_384, reasoning_effort: "low" });
  expect((await run(["run", "--model", "ollama/tiny", "Hello"])).code).toBe(0);

  await run(["logout", "ollama"]);
  expect((await run(["run", "Hello"])).stderr).toContain("No model is configured");
});

test("login asks for the address and the key of a server that it does not find", async () => {
  const key = "a-key-of-the-server";
  const { model, run } = await running(llamaServer({ key }));
  const address = model.url.replace("http://", "");
  const refused = await run(["login", "llama-server"], { input: `${address}\nnot-the-key\n` });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("401 Invalid API Key") });
  expect((await run(["login", "llama-server"], { input: `${address}\n${key}\n` })).code).toBe(0);
  expect(await run(["run", "Hello"])).toMatchObject({ code: 0, stdout: "ok\n" });
});

test.each([
  ["llama-server", llamaServer({ window: 32_768 }), [{ id: "mine/tiny.gguf", contextWindow: 32_768 }]],
  ["LM Studio", lmStudio(), [{ id: "mine/seer", contextWindow: 8_192, input: ["text", "image"] }, { id: "mine/idle" }]],
])("a provider with only an address has the models and windows of %s", async (_name, server, expected) => {
  const { model, provide, run } = await running(server);
  provide({ baseUrl: model.url });
  const { models } = JSON.parse((await run(["models", "--json", "mine/"])).stdout);
  expect(models).toMatchObject(expected);
  expect(models[0].isDefault).toBe(true);
});

test("while the user's server is down, nothing goes to a hosted provider", async () => {
  const { scratch, model, run } = await running(undefined);
  const down = await new TestModel().listen();
  down.close();
  scratch.writeHome("models.json", { providers: { mine: { baseUrl: down.url }, anthropic: { baseUrl: model.url } } });
  const { code, stderr } = await run(["run", "Hello"], { env: { ANTHROPIC_API_KEY: "sk-ant-0123456789" } });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/The server of mine did not list.*ECONNREFUSED/)]);
  expect(model.requests).toEqual([]);
});

test("ollama's small window is told and shown, and no answer comes from a conversation that it has cut", async () => {
  const server = ollama({ window: 6_000 });
  const { model, session } = await startSession({
    server,
    models: [{ id: "tiny", contextWindow: undefined }],
    files: { "a.txt": "line of text\n".repeat(250) },
  });
  model.fallback = (request) => (request.tools.length === 0 ? "A summary." : "Done.");
  model.reply("An answer that nobody sees.");
  const refused = await session.prompt(`Rename every widget. ${"word ".repeat(9_000)}`).catch((error) => error);
  expect(refused.message).toMatch(/6,000 tokens.*OLLAMA_CONTEXT_LENGTH/);
  expect(session.notices).toContainEqual(expect.stringMatching(/holds only 6,000 tokens.*OLLAMA_CONTEXT_LENGTH/));
  expect(JSON.stringify(session.updates)).not.toContain("nobody sees");

  for (let prompt = 0; prompt < 5; prompt++) {
    model.reply({ calls: [{ name: "read", args: { path: "a.txt" } }], usage: { input: 10, output: 10 } });
    expect((await session.prompt(`Task ${prompt}`)).stopReason).toBe("end_turn");
  }
  expect(server.cut).toEqual([]);
  expect(session.updates.findLast(({ sessionUpdate }) => sessionUpdate === "usage_update").size).toBe(6_000);
});

test("a window with which another program has loaded ollama's model is not taken for ours", async () => {
  const server = ollama({ window: 6_000 });
  const { model, provide, run } = await running(server);
  provide({ baseUrl: model.url });
  server.loaded = 131_072;
  expect((await run(["run", "word ".repeat(9_000)])).stderr).toContain("6,000 tokens");
  expect(server.cut).toEqual([]);
});

test("a llama-server that is started again with a larger window is used with that", async () => {
  const server = llamaServer({ window: 8_192 });
  const { scratch, model, provide } = await running(server);
  provide({ baseUrl: model.url });
  const session = await (await startAgent(scratch)).newSession();
  await session.prompt("Hello");
  server.window = 65_536;
  await session.prompt("I have raised it.");
  expect(session.updates.findLast(({ sessionUpdate }) => sessionUpdate === "usage_update").size).toBe(65_536);
});

test("a bound that llama-server cannot read is not sent", async () => {
  const { model, session } = await startSession({
    server: llamaServer(),
    extensions: {
      big: `const properties = { id: { type: "integer", minimum: 1, maximum: 2 ** 64 } };
        pi.registerTool(tool("big", () => "", { parameters: { type: "object", properties } }));`,
    },
  });
  await session.prompt("Hello");
  const { schema } = model.lastRequest.tools.find(({ name }) => name === "big");
  expect(schema.properties.id).toEqual({ type: "integer", minimum: 1 });
});

test("doctor warns of a window that is too small to work in", async () => {
  const server = ollama();
  const { model, provide, run } = await running(server);
  provide({ baseUrl: `${model.url}/v1`, api: "openai-completions", models: [{ id: "tiny" }] });
  expect((await run(["doctor"])).stdout).toMatch(/warning +mine\/tiny holds only 4,096 tokens.*OLLAMA_CONTEXT_LENGTH/s);
  server.window = 65_536;
  expect((await run(["doctor"])).stdout).not.toContain("holds only");
  expect(model.requests).toEqual([]);
});

test("an ollama that is listed by hand gets its own words for the limit and the level", async () => {
  const { model, provide, run } = await running(ollama({ window: 65_536 }));
  const models = [{ id: "tiny", reasoning: true, maxTokens: 999 }];
  provide({ baseUrl: `${model.url}/v1`, api: "openai-completions", models });
  expect(await run(["run", "--thinking", "minimal", "Hello"])).toMatchObject({ code: 0, stdout: "ok\n" });
  expect(model.lastRequest.body).toMatchObject({ max_tokens: 999, reasoning_effort: "low" });

  provide({ baseUrl: model.url, api: "openai-completions", models });
  expect((await run(["run", "Hello"])).stderr).toContain("may need /v1");
});

test("a server that is loading is waited for, past the retries, and the user is told once", async () => {
  const { scratch, model, provide } = await running(llamaServer({ loading: 4, window: 20_000 }));
  provide({ baseUrl: `${model.url}/v1` });
  scratch.settings({ model: "mine/tiny.gguf", retry: { maxRetries: 0 } });
  const session = await (await startAgent(scratch)).newSession();
  expect((await session.prompt("Hello")).text).toContain("ok");
  expect(session.notices.filter((notice) => notice.includes("is loading the model"))).toHaveLength(1);
  expect(session.updates.findLast(({ sessionUpdate }) => sessionUpdate === "usage_update").size).toBe(20_000);
});

test.each([
  [{ template: "broken" }, "Hello", /Unexpected message role.*chat template refuses/],
  [{ vision: false }, [{ type: "image", mimeType: "image/png", data: PNG }], /not supported.*"image" out of/],
])("a 500 that no retry can mend fails at once, with advice: %j", async (profile, prompt, advice) => {
  const { session } = await startSession({ server: llamaServer(profile) });
  await expect(session.prompt(prompt)).rejects.toThrow(advice);
  expect(session.notices.join()).not.toContain("Retry");
});
