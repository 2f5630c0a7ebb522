import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { createScratch } from "../support/index.ts";
import { browser, openHost, remote } from "./support/host.ts";
import { oauthPeer } from "./support/oauth-server.ts";
import { httpPeer, listen, stdioPeer } from "./support/peers.ts";

describe("a sign-in", () => {
  async function signIn(oauth: object | ((server) => object), behaviour = {}) {
    const scratch = createScratch();
    const server = await oauthPeer(scratch);
    Object.assign(server.behaviour, behaviour);
    const entry = { type: "http", url: server.url, oauth: typeof oauth === "function" ? oauth(server) : oauth };
    scratch.write(".mcp.json", { mcpServers: { s: entry } });
    const host = await openHost(scratch, { trustProject: true, bridge: { dialogs: browser } });
    await host.nextTurn();
    host.notices.length = 0;
    return { server, host, answer: await host.mcp("login s") };
  }

  it("from Claude Code's file asks for its scopes alone, and comes back to localhost", async () => {
    const { port, stop } = await listen(createScratch(), () => {});
    stop();
    const { server, host } = await signIn({ scopes: "read", callbackPort: port });
    expect((await host.callTool("mcp__s__admin")).text).toContain("more access (admin) than oauth.scopes allows");
    expect(server.seen).toMatchObject({ scopes: ["read"], redirects: [`http://localhost:${port}/callback`] });
    expect(host.notices).toEqual([]);
  });

  it("uses the configured metadata where the server names the wrong authorization server", async () => {
    const wrong = await listen(createScratch(), (_, response) => response.writeHead(404).end());
    const oauth = ({ origin }) => ({ authServerMetadataUrl: `${origin}/.well-known/oauth-authorization-server` });
    expect((await signIn(oauth, { named: wrong.origin })).answer).toContain("Signed in.");
  });

  it("warns of an authorization server that does not promise PKCE, and refuses one without S256", async () => {
    const silent = await signIn({}, { pkce: undefined });
    expect([silent.answer, silent.host.noticeTexts()]).toEqual([
      expect.stringContaining("Signed in."),
      [expect.stringContaining("does not say that it supports PKCE")],
    ]);
    await expect(signIn({}, { pkce: ["plain"] })).rejects.toThrow("does not support code challenge method S256");
  });
});

it("runs the commands of Pi's file and of headersHelper, again after a refusal, and hides what they print", async () => {
  const scratch = createScratch();
  let valid = "first-token";
  const seen = [];
  const server = await httpPeer(scratch, {}, ({ headers }, response) => {
    seen.push(headers["x-who"]);
    return headers.authorization !== `Bearer ${valid}` && response.writeHead(401).end(`Not ${headers.authorization}`);
  });
  scratch.write("token", valid);
  const local = stdioPeer(scratch, "local", { tools: ["whoami"] }, { env: { A: "!echo printed", B: "$WHO" } });
  const headersHelper = `echo "{\\"x-who\\": \\"$CLAUDE_CODE_MCP_SERVER_NAME\\"}"`;
  scratch.write(".pi/mcp.json", {
    mcpServers: {
      s: { url: server.url, headers: { Authorization: "!echo Bearer $(cat token)" }, headersHelper },
      local: local.entry,
      broken: { ...local.entry, env: { A: "!echo hush; exit 3" } },
    },
  });
  const host = await openHost(scratch, { trustProject: true, env: { WHO: "me" } });
  await host.nextTurn();
  expect(JSON.parse((await host.callTool("mcp__local__whoami")).text).env).toMatchObject({ A: "printed", B: "me" });
  expect(host.noticeTexts()).toEqual([expect.stringContaining("the command for its variable A failed with code 3")]);

  valid = "second-token";
  expect((await host.callTool("mcp__s__echo")).text).toMatch(/HTTP 401: Not \[header Authorization\]/);
  scratch.write("token", valid);
  expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
  expect(new Set(seen)).toEqual(new Set(["s"]));
});

it("does not start a server that asks for a sandbox", async () => {
  const scratch = createScratch();
  const { entry } = stdioPeer(scratch, "s", { tools: ["a"] });
  const servers = { boxed: { ...entry, sandboxEnabled: true }, plain: { ...entry, sandboxEnabled: false } };
  scratch.writeHome("mcp.json", { servers });
  const host = await openHost(scratch);
  expect((await host.tools()).map(({ name }) => name)).toEqual(["mcp__plain__a"]);
  expect(host.noticeTexts()).toEqual([expect.stringMatching(/"boxed" .*asks for a sandbox.*remove "sandboxEnabled"/)]);
});

it("lets a project change the user's servers, filters tools, and names a field without effect", async () => {
  const scratch = createScratch();
  const { entry } = stdioPeer(scratch, "s", { tools: ["a", "b", "c"] });
  const filtered = { ...entry, includeTools: ["a", "b"], excludeTools: ["b"] };
  const own = { on: filtered, off: { ...filtered, enabled: false, authProviderType: "google_credentials" } };
  scratch.writeHome("mcp.json", { mcpServers: own });
  const changes = { on: { exposure: "deferred" }, off: { enabled: true }, gone: { exposure: "hidden" } };
  scratch.write(".pi/mcp.json", { mcpServers: changes });
  const host = await openHost(scratch, { trustProject: true });
  const tools = (await host.tools()).map(({ name, exposure }) => `${name} ${exposure}`);
  expect(tools.sort()).toEqual(["mcp__off__a auto", "mcp__on__a deferred"]);
  expect(host.noticeTexts()).toEqual([
    expect.stringMatching(/"gone" .*needs a "command" or a "url"/),
    'MCP server "off": "authProviderType" of its entry has no effect here.',
  ]);
});

it.each([
  ["is listed again when its ttlMs is over", { ttlMs: 1 }, ["mcp__s__v2"]],
  ["is listed again when it has no ttlMs", {}, ["mcp__s__v2"]],
  ["is kept while its ttlMs lasts", { ttlMs: 600_000 }, ["mcp__s__v1"]],
])("a 2026-07-28 list without listChanged %s", async (_, hint, expected) => {
  const scratch = createScratch();
  let name = "v1";
  const server = await httpPeer(scratch, {}, (_request, response, { id, method }) => {
    const results = {
      "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, ttlMs: 0 },
      "tools/list": { tools: [{ name, inputSchema: { type: "object" } }], ...hint },
    };
    const result = { resultType: "complete", cacheScope: "private", ...results[method] };
    return response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  const host = await openHost(scratch, { servers: [remote("s", server.url)], settings: { limits: { relistMs: 1 } } });
  expect(await host.toolNames()).toEqual(["mcp__s__v1"]);
  name = "v2";
  await sleep(2);
  expect(await host.toolNames()).toEqual(expected);
});
