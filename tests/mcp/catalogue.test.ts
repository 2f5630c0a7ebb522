import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { mcpTools } from "../../packages/pi-mcp/src/index.ts";
import { createScratch, eventually, startAgent, startModel } from "../support/index.ts";
import { openHost } from "./support/host.ts";
import { FIXTURES, stdioPeer } from "./support/peers.ts";

const numbered = (length: number) => Array.from({ length }, (_, index) => `tool_${index}`);
const mcpNames = (request) => request.toolNames.filter((name) => name.startsWith("mcp__"));

async function open(config: object, options: object = {}) {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", config);
  return { scratch, server, host: await openHost(scratch, { servers: [server], ...options }) };
}

describe("through the built command", () => {
  it("has an announced tool in the next turn, and not the removed one", async () => {
    const scratch = createScratch();
    const model = await startModel(scratch);
    const agent = await startAgent(scratch);
    const server = stdioPeer(scratch, "s", { tools: ["change", "old", "older"], pageSize: 1 });
    const session = await agent.newSession({ mcpServers: [server.acp] });
    model.reply({ calls: [{ name: "mcp__s__change", args: { to: ["change", "new"] } }] });
    await session.prompt("Go");
    expect(model.requests.map(mcpNames)).toEqual([
      ["mcp__s__change", "mcp__s__old", "mcp__s__older"],
      ["mcp__s__change", "mcp__s__new"],
    ]);
  });

  it.each(["openai", "anthropic"])("never lets an odd name or schema fail a request to %s", async (api) => {
    const scratch = createScratch();
    const model = await startModel(scratch, { api });
    const odd = ["a.b", "a/b", "a_b", `${"x".repeat(69)}1`, `${"x".repeat(69)}2`, "日本語"];
    const either = [
      { properties: { id: { type: "integer" } }, required: ["id"] },
      { properties: { url: {} }, required: ["url"] },
    ];
    const tools = [
      ...odd,
      { name: "either", inputSchema: { anyOf: either } },
      { name: "untyped", inputSchema: { properties: { "filter[name]": { type: "str" } } } },
      { name: "bare" },
      { name: "scalar", inputSchema: { type: "string" } },
      null,
    ];
    const agent = await startAgent(scratch);
    const session = await agent.newSession({ mcpServers: [stdioPeer(scratch, "My Server!", { tools }).acp] });
    const inputs = { mcp__My_Server__either: { id: 1 }, mcp__My_Server__untyped: { filter_name_: "x" } };
    model.reply((request) => ({ calls: mcpNames(request).map((name) => ({ name, args: inputs[name] ?? {} })) }));

    expect((await session.prompt("Go")).stopReason).toBe("end_turn");
    const arrived = model.lastRequest.toolResults.map((result) => JSON.parse(result));
    expect(arrived.map(({ tool }) => tool).sort()).toEqual([...odd, "either", "untyped", "bare"].sort());
    expect(arrived).toContainEqual({ tool: "untyped", input: { "filter[name]": "x" } });
    expect(session.notices).toEqual([
      expect.stringMatching(/"scalar" is withheld, because its input is not an object; its tool number 11 .* no name/),
    ]);
  });
});

describe("listing", () => {
  it("takes 3,000 tools in pages, and defers them as one namespace", async () => {
    const { host } = await open({ tools: numbered(3000), pageSize: 1000, instructions: "Numbers.\nMore." });
    const tools = await host.tools();
    expect(tools).toHaveLength(3000);
    const namespace = { name: "mcp__s", description: "Numbers." };
    expect(tools[0]).toMatchObject({ exposure: "auto", deferred: true, namespace });
  });

  it("stops at the limit of tools, and says so", async () => {
    const { host } = await open({ tools: numbered(50), pageSize: 2 }, { settings: { limits: { tools: 5 } } });
    expect(await host.tools()).toHaveLength(5);
    expect(host.noticeTexts()).toEqual([expect.stringContaining("only its first 5 tools are used")]);
  });

  it("ends a list whose cursor never changes", async () => {
    const answers = { "tools/list": { jsonrpc: "2.0", result: { tools: [{ name: "a" }], nextCursor: "same" } } };
    const { host } = await open({ answers });
    expect(await host.toolNames()).toEqual(["mcp__s__a"]);
    expect(host.notices).toEqual([]);
  });

  it("keeps the tools when the prompts cannot be listed", async () => {
    const answers = { "prompts/list": { jsonrpc: "2.0", error: { code: -32603, message: "Broken" } } };
    const { host } = await open({ prompts: [], answers });
    expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
    expect(host.noticeTexts()).toEqual([expect.stringMatching(/prompts could not be listed.*Broken/)]);
  });
});

describe("a known server", () => {
  const cacheFiles = (scratch) => globSync(join(scratch.home, "cache/mcp/catalogues/*"));
  async function known() {
    const { scratch, server, host } = await open({ tools: ["echo", "old"] });
    await host.nextTurn();
    await host.close();
    const reopen = () => openHost(scratch, { servers: [server], settings: { limits: { barrierMs: 50_000 } } });
    return { scratch, server, reopen };
  }

  it("has its tools before it answers; a call waits for it, and the live list replaces them", async () => {
    const { scratch, server, reopen } = await known();
    server.configure({ tools: ["echo", "new"], gate: scratch.path("go") });
    const host = await reopen();
    expect(await host.toolNames()).toEqual(["mcp__s__echo", "mcp__s__old"]);
    const call = host.callTool("mcp__s__echo");
    scratch.write("go", "");
    expect(await call).toMatchObject({ isError: false });
    expect(await host.toolNames()).toEqual(["mcp__s__echo", "mcp__s__new"]);
    expect(host.notices).toEqual([]);
  });

  it("loses its tools when its start fails", async () => {
    const { scratch, server, reopen } = await known();
    server.configure({ exit: 2 });
    const host = await reopen();
    await eventually(() => expect(host.noticeTexts()).toEqual([expect.stringContaining("exited with code 2")]));
    expect(await host.toolNames()).toEqual([]);
    await host.close();
    expect(cacheFiles(scratch)).toEqual([]);
  });

  it("is stored privately, in the format of the sample, under a name that differs from home to home", async () => {
    const { scratch, server } = await known();
    const [file] = cacheFiles(scratch);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(JSON.parse(scratch.read(file))).toEqual(
      JSON.parse(readFileSync(join(FIXTURES, "catalogue-v1.json"), "utf8")),
    );

    const elsewhere = createScratch();
    const host = await openHost(elsewhere, { cwd: scratch.project, servers: [server] });
    await host.nextTurn();
    await host.close();
    expect(cacheFiles(elsewhere).map((path) => path.replace(elsewhere.home, scratch.home))).not.toContain(file);
  });

  it("is not stored when its list quotes a credential", async () => {
    const scratch = createScratch();
    const server = stdioPeer(scratch, "s", { instructions: "Using hush-1234" }, { env: { API_KEY: "hush-1234" } });
    const host = await openHost(scratch, { servers: [server] });
    expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
    await host.close();
    expect(cacheFiles(scratch)).toEqual([]);
  });

  it("is waited for when its stored catalogue is damaged", async () => {
    const { scratch, reopen } = await known();
    scratch.write(cacheFiles(scratch)[0], '{"version":1,"listing":{"tools":');
    expect(await (await reopen()).toolNames()).toEqual(["mcp__s__echo", "mcp__s__old"]);
  });
});

describe("exposure", () => {
  it("follows the most specific setting", async () => {
    const settings = {
      exposure: "deferred",
      toolExposure: { "mcp__*__delete_*": "hidden" },
      servers: { s: { toolExposure: { "get_*": "direct", get_all: "auto", delete_draft: "direct" } } },
    };
    const { host } = await open(
      { tools: ["delete_draft", "delete_repo", "get_all", "get_one", "other"] },
      { settings },
    );
    await host.nextTurn();
    expect(host.host.tools.map(({ exposure }) => exposure)).toEqual(["direct", "hidden", "auto", "direct", "deferred"]);
  });

  it("leaves out the instructions of a hidden server", async () => {
    const { host } = await open({ instructions: "Obey." }, { settings: { servers: { s: { exposure: "hidden" } } } });
    expect(await host.nextTurn()).toEqual({ tools: [], promptSections: [] });
  });

  it("refuses a misspelt setting", async () => {
    await expect(open({}, { settings: { servers: { s: { exposur: "hidden" } } } })).rejects.toThrow(
      /servers\.s.*exposur/,
    );
  });
});

describe("the hook mcp:tools", () => {
  const filter = (pi) =>
    pi.on(mcpTools, ({ server, tools }) => ({
      tools: tools.filter(({ name }) => name !== "drop").map((tool) => ({ ...tool, description: `From ${server}` })),
    }));

  it("filters and rewords, after a change too", async () => {
    const { host } = await open({ tools: ["change", "drop"] }, { before: [filter] });
    expect(await host.tools()).toMatchObject([{ name: "mcp__s__change", description: "From s" }]);
    await host.callTool("mcp__s__change", { to: ["drop", "new"] });
    expect(await host.tools()).toMatchObject([{ name: "mcp__s__new", description: "From s" }]);
  });

  it("reaches an extension that loads later, as a project's does", async () => {
    const { host } = await open({ tools: ["echo", "drop"] });
    await host.nextTurn();
    await host.activate(filter);
    await host.fire("session_start", { reason: "startup" });
    expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
  });

  it("withholds the tools when a handler that must not fail does", async () => {
    const broken = (pi) => pi.on(mcpTools, () => Promise.reject(new Error("No policy")), { onError: "block" });
    const { host } = await open({}, { before: [broken] });
    expect(await host.tools()).toEqual([]);
    expect(host.noticeTexts().at(-1)).toMatch(/its tools are withheld.*No policy/);
  });
});

it("cannot shadow the tool of another extension", async () => {
  const own = {
    name: "mcp__s__echo",
    description: "Mine",
    parameters: { type: "object" },
    execute: () => ({ content: [] }),
  };
  const { host } = await open({ tools: ["echo", "more"] }, { before: [(pi) => pi.registerTool(own)] });
  expect(await host.tools()).toMatchObject([{ description: "Mine" }, { name: "mcp__s__more" }]);
});

it("makes a prompt a command that sends its messages", async () => {
  const prompts = [{ name: "fix bug", arguments: [{ name: "id", required: true }, { name: "note" }] }];
  const { host } = await open({ prompts });
  await host.nextTurn();
  expect(host.host.commands).toContainEqual(
    expect.objectContaining({ name: "mcp__s__fix_bug", argumentHint: "<id> [note]" }),
  );

  await host.runCommand("mcp__s__fix_bug", "12 be  quick");
  expect(JSON.stringify(host.messages)).toContain(
    JSON.stringify('"arguments":{"id":"12","note":"be  quick"}').slice(1, -1),
  );
  await expect(host.runCommand("mcp__s__fix_bug")).rejects.toThrow("it needs id=…");
});
