import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, runCommand, spawnCommand, startAgent, startSession } from "../../support/index.ts";
import { awkwardDay } from "../awkward-day.ts";
import { writeTinyModel } from "./tiny-model.ts";

/** Where `scripts/check-servers` has put the programs and the templates. */
const FETCHED = process.env.MODEL_SERVERS;
const ANSWER = "Done, as asked.";

const TEMPLATES = `Mistral-Small-3.2-24B-Instruct-2506 mistralai-Ministral-3-14B-Reasoning-2512
  mistralai-Mistral-Nemo-Instruct-2407 unsloth-mistral-Devstral-Small-2507 meta-llama-Llama-3.1-8B-Instruct
  meta-llama-Llama-3.3-70B-Instruct Qwen-Qwen2.5-7B-Instruct Qwen-Qwen3-0.6B Qwen3-Coder Qwen3.5-4B GLM-4.7-Flash
  openai-gpt-oss-120b google-gemma-4-31B-it deepseek-ai-DeepSeek-V3.1 moonshotai-Kimi-K2 MiniMax-M2
  ibm-granite-granite-4.0 NousResearch-Hermes-3-Llama-3.1-8B-tool_use NVIDIA-Nemotron-3-Nano-30B-A3B-BF16`.split(/\s+/);

async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return { port, url: `http://127.0.0.1:${port}` };
}

const answers = (url: string) => expect.poll(async () => (await fetch(url)).status, { timeout: 30_000 }).toBe(200);

async function startLlama(template: string, window = 65_536) {
  const scratch = createScratch();
  writeTinyModel(scratch.path("tiny.gguf"), ANSWER);
  const { port, url } = await freeAddress();
  const args = `-m tiny.gguf --offline --no-ui -c ${window} -np 1 -t 1 --port ${port} --jinja --chat-template-file`;
  const command = [join(FETCHED, "llama/bin/llama-server"), ...args.split(" ")];
  spawnCommand(scratch, [join(FETCHED, "templates", `${template}.jinja`)], { command });
  await answers(`${url}/health`);
  return url;
}

async function startOllama(window?: number) {
  const scratch = createScratch();
  writeTinyModel(scratch.path("tiny.gguf"), ANSWER);
  scratch.write("Modelfile", "FROM ./tiny.gguf\nRENDERER qwen3-coder\nPARSER qwen3-coder\nPARAMETER num_thread 1\n");
  const { url } = await freeAddress();
  const env = { OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1", ...(window && { OLLAMA_CONTEXT_LENGTH: String(window) }) };
  const options = { env, command: [join(FETCHED, "ollama/bin/ollama")] };
  const { child, exited } = spawnCommand(scratch, ["serve"], options);
  // Gently, so that it ends its runner.
  scratch.defer(() => child.kill() && exited);
  await answers(url);
  expect((await runCommand(scratch, ["create", "tiny", "-f", "Modelfile"], options)).code).toBe(0);
  return url;
}

async function signedIn(provider: string, url: string) {
  const scratch = createScratch();
  expect(await runCommand(scratch, ["login", provider], { env: { PI_HOST_SERVERS: url } })).toMatchObject({ code: 0 });
  return scratch;
}

/** The real server renders each request, and its refusal is the answer. The scripted model answers the others. */
const judgedBy = (url: string) => ({
  async answer(_path, body) {
    const response = await fetch(`${url}/apply-template`, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? undefined : { status: response.status, json: await response.json() };
  },
});

test.each(TEMPLATES)("llama-server takes a day of cancels, steering and notes with %s", async (template) => {
  await awkwardDay({ server: judgedBy(await startLlama(template)), models: [{ input: ["text"] }] });
});

test("a template without tools fails at once, with advice", async () => {
  const { model, session } = await startSession({ server: judgedBy(await startLlama("google-gemma-2-2b-it")) });
  model.reply({ calls: [{ name: "ls" }] });
  await expect(session.prompt("Go.")).rejects.toThrow("chat template refuses");
});

test("llama-server: from login to an answer, with its window", async () => {
  const scratch = await signedIn("llama-server", await startLlama("Qwen-Qwen2.5-7B-Instruct", 32_768));
  expect(await runCommand(scratch, ["run", "Hello"])).toMatchObject({ code: 0, stdout: `${ANSWER}\n` });
  const { models } = JSON.parse((await runCommand(scratch, ["models", "--json"])).stdout);
  expect(models[0]).toMatchObject({ id: "llama-server/tiny.gguf", contextWindow: 32_768, input: ["text"] });
});

test("ollama: from login to an answer", async () => {
  const scratch = await signedIn("ollama", await startOllama(32_768));
  expect(await runCommand(scratch, ["run", "Hello"])).toMatchObject({ code: 0, stdout: `${ANSWER}\n` });
  expect((await runCommand(scratch, ["doctor"])).stdout).not.toContain("holds only");
});

test("ollama's default window: a model listed by hand is not asked without its task", async () => {
  const scratch = createScratch();
  const mine = { baseUrl: `${await startOllama()}/v1`, api: "openai-completions", models: [{ id: "tiny" }] };
  scratch.writeHome("models.json", { providers: { mine } });
  const session = await (await startAgent(scratch)).newSession();
  await expect(session.prompt("Hello")).rejects.toThrow(/4,096 tokens.*OLLAMA_CONTEXT_LENGTH/);
  expect(JSON.stringify(session.updates)).not.toContain(ANSWER);
  expect((await runCommand(scratch, ["doctor"])).stdout).toContain("holds only 4,096 tokens");
});
