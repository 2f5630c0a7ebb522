import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, createScratch, runCommand, startAgent, startModel } from "../support/index.ts";
import { spawnInTerminal } from "./terminal.ts";

const KEY = "sk-test-0123456789abcdef";
const authFile = (scratch) => join(scratch.home, "auth.json");
const stored = (scratch) => JSON.parse(scratch.read(authFile(scratch))).providers;

test("an editor's terminal sign-in gives an open session its key, and logout takes it away", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch, { api: "anthropic" });
  scratch.writeHome("models.json", { providers: { anthropic: { baseUrl: model.url, models: [{ id: "model" }] } } });
  scratch.settings({ model: "anthropic/model" });
  const agent = await startAgent(scratch, { capabilities: "all" });
  const session = await agent.newSession();
  await expect(session.prompt("Hello")).rejects.toMatchObject({ code: -32000 });

  const [method] = agent.initialized.authMethods;
  expect(method.type).toBe("terminal");
  const terminal = spawnInTerminal(scratch, ["acp", "--no-extensions", ...method.args]);
  await terminal.answer("Which provider?", "anthropic\r");
  await terminal.answer("How do you sign in", "\r");
  await terminal.answer("Enter ", `${KEY}\r`);
  const { code, stdout } = await terminal.finished;
  expect(code).toBe(0);
  expect(stdout).not.toContain(KEY);
  expect(statSync(authFile(scratch)).mode & 0o777).toBe(0o600);

  model.reply("Welcome.", { error: { status: 403, message: `The key ${KEY} may not do that` } });
  expect((await session.prompt("Hello")).text).toBe("Welcome.");
  expect(model.lastRequest.headers["x-api-key"]).toBe(KEY);
  await expect(session.prompt("More")).rejects.toThrow("may not do that");
  expect(JSON.stringify([agent.frames, scratch.entries(session.id), scratch.log()])).not.toContain(KEY);

  await agent.request("logout");
  await expect(session.prompt("Hello")).rejects.toMatchObject({ code: -32000 });
});

test("a client without terminal sign-in is offered none", async () => {
  expect((await startAgent(createScratch())).initialized.authMethods).toEqual([]);
});

test("scripts pipe keys in, side by side, and logout removes one", async () => {
  const scratch = createScratch();
  const results = await Promise.all(
    ["OpenAI", "anthropic", "groq"].map((name) => runCommand(scratch, ["login", name], { input: `\ufeff${KEY}\r\n` })),
  );
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect((await runCommand(scratch, ["logout", "groq"])).code).toBe(0);
  const credential = { type: "api_key", key: KEY };
  expect(stored(scratch)).toEqual({ openai: credential, anthropic: credential });
});

test("an OAuth sign-in shows the page, takes the code and stores the tokens", async () => {
  const scratch = createScratch();
  // The provider's address is fixed, so its token endpoint is played inside the process.
  const provider = scratch.write(
    "provider.mjs",
    `globalThis.fetch = async (_url, { body }) =>
      Response.json({ access_token: "for-" + JSON.parse(body).code, refresh_token: "again", expires_in: 3600 });`,
  );
  const command = [process.execPath, "--import", provider, COMMAND];
  const result = await runCommand(scratch, ["login", "anthropic", "--oauth"], { command, input: "copy_code\n4711\n" });
  expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(/^https:.*code_challenge=/m) });
  expect(stored(scratch).anthropic).toMatchObject({ type: "oauth", access: "for-4711", refresh: "again" });
});

test("a sign-in that is dismissed or gets no key stores nothing, and fails", async () => {
  const scratch = createScratch();
  const terminal = spawnInTerminal(scratch, ["login", "groq"]);
  await terminal.answer("Enter ", "\x03");
  expect((await terminal.finished).code).toBe(130);
  expect(await runCommand(scratch, ["login", "groq"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("stdin ended"),
  });
  expect(scratch.exists(authFile(scratch))).toBe(false);
});
