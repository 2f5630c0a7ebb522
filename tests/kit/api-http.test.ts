import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createScratch, REPOSITORY, runCommand, Scratch } from "../support/index.ts";
import { connectOverHttp, serveHttp, writeExtension } from "./support.ts";

const CONFORMANCE = join(REPOSITORY, "tests/node_modules/@modelcontextprotocol/conformance/dist/index.js");
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

/** Not fetch, which cannot set Host. */
async function statusOf(url, headers = {}, body = PING) {
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const sent = request(url, { method: "POST", headers: { ...json, ...headers }, agent: false });
  const [response] = await once(sent.end(body), "response");
  sent.on("error", () => {}).destroy();
  return response.statusCode;
}

describe("without a token", () => {
  const scratch = new Scratch();
  let server: Awaited<ReturnType<typeof serveHttp>>;
  beforeAll(async () => {
    server = await serveHttp(scratch);
  });
  afterAll(() => scratch.dispose());

  test.each([
    ["server-initialize", 1],
    ["tools-list", 1],
    ["resources-list", 1],
    ["prompts-list", 1],
    ["dns-rebinding-protection", 2],
  ])("it passes the conformance scenario %s", async (scenario, fewestChecks) => {
    const args = ["server", "--url", server.url, "--scenario", scenario];
    const { code, stdout } = await runCommand(scratch, args, { command: [process.execPath, CONFORMANCE] });
    const [, passed, all] = /Passed: (\d+)\/(\d+), 0 failed/.exec(stdout) ?? [];
    expect({ code, passed }, stdout).toEqual({ code: 0, passed: all });
    expect(Number(passed)).toBeGreaterThanOrEqual(fewestChecks);
  });

  test.each(["legacy", "auto"])("a client with %s negotiation can look things up, and cannot install", async (mode) => {
    const { ask, toolNames } = await connectOverHttp(scratch, server.url, { versionNegotiation: { mode } });
    expect(await ask("get_api", { name: "notify" })).toContain("## pi.notify");
    expect(await toolNames()).not.toContain("install_extension");
    await expect(ask("install_extension", { path: scratch.project })).rejects.toThrow(/not found/);
  });

  test("it refuses a foreign Host or Origin, another path and a huge message, and goes on", async () => {
    expect(new URL(server.url).hostname).toBe("127.0.0.1");
    expect(await statusOf(server.url, { host: "localhost.example.com" })).toBe(403);
    expect(await statusOf(server.url, { origin: "https://example.com" })).toBe(403);
    expect(await statusOf(server.url, { origin: "null" })).toBe(403);
    expect(await statusOf(new URL("/", server.url))).toBe(404);
    expect(await statusOf(server.url, { "content-length": 2 ** 20 + 1 })).toBe(413);
    expect(await statusOf(server.url, {}, "{ broken")).toBe(400);
    expect(await statusOf(server.url, { origin: "http://localhost:3000" })).toBe(200);
  });

  test("a second server on its port says what to do", async () => {
    const second = await runCommand(scratch, ["api", "serve", "--http", "--port", new URL(server.url).port]);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("in use. Choose another with --port") });
  });
});

test("the token in the settings is required, unlocks installing and is never printed", async () => {
  const scratch = createScratch();
  scratch.writeHome(
    "settings.json",
    '\uFEFF{\r\n  // For the API server\r\n  "api": { "token": "from-settings" },\r\n}',
  );
  const server = await serveHttp(scratch);

  expect(await statusOf(server.url)).toBe(401);
  expect(await statusOf(server.url, { authorization: "Bearer from-setting" })).toBe(401);
  const { ask } = await connectOverHttp(scratch, server.url, { token: "from-settings" });
  const path = writeExtension(scratch, "quiet", "", { permissions: [] });
  expect(await ask("install_extension", { path })).toContain("Installed quiet");

  const config = await runCommand(scratch, ["api", "config", "--port", new URL(server.url).port]);
  expect(config.stdout).toContain(server.url);
  expect(config.stdout).toContain("Bearer YOUR_TOKEN");
  server.child.kill("SIGTERM");
  const ended = await server.finished;
  expect(ended.code).toBe(0);
  expect(JSON.stringify([config, ended])).not.toContain("from-settings");
});

test("the token in the environment wins over the settings", async () => {
  const scratch = createScratch();
  scratch.settings({ api: { token: "from-settings" } });
  const { url } = await serveHttp(scratch, { PI_HOST_API_TOKEN: "from-env" });

  expect(await statusOf(url, { authorization: "Bearer from-settings" })).toBe(401);
  expect(await statusOf(url, { authorization: "bearer from-env" })).toBe(200);
});

test.each([
  [{ api: { Token: "a-secret" } }, '"Token"'],
  [{ API: "a-secret" }, 'under "api"'],
  [{ api: { token: "" } }, "A token is"],
])("the settings %j stop the server instead of leaving it open", async (settings, cause) => {
  const scratch = createScratch();
  scratch.settings(settings);
  const { code, stderr } = await runCommand(scratch, ["api", "serve", "--http", "--port", "0"]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(cause) });
  expect(stderr).not.toContain("a-secret");
});
