import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createScratch, REPOSITORY, startAgent, startModel, stdioServer } from "../support/index.ts";

const TWIN = join(REPOSITORY, "packages/pi-twin");
const SERVER = join(TWIN, "test/fixtures/server.mjs");
const PACKAGE = join(TWIN, "test/fixtures/pi-package.mjs");
const installed = (path) => realpathSync(join(REPOSITORY, "tests/node_modules", path));
const EVERYTHING = installed("@modelcontextprotocol/server-everything/dist/index.js");

const entry = (env = {}, more = {}) => ({ command: process.execPath, args: [SERVER], env, ...more });
const setServers = (scratch, mcpServers) => scratch.write(join(scratch.piDir, "mcp.json"), { mcpServers });
const call = (name, args = {}) => ({ calls: [{ name, args }] });

async function start(scratch, { twin = TWIN, extensions = [], unguardedExtensions = [], env = {} } = {}) {
  scratch.settings({ twin: { extensions, unguardedExtensions, waitSeconds: 40 } });
  const model = await startModel(scratch);
  const agent = await startAgent(scratch, {
    args: ["-e", twin],
    capabilities: "all",
    env: { PI_OFFLINE: "1", ...env },
  });
  return { model, agent };
}

test("one script calls the editor's MCP server, one of Pi's and a Pi package", async () => {
  const scratch = createScratch();
  setServers(scratch, { everything: { command: process.execPath, args: [EVERYTHING] } });
  const { model, agent } = await start(scratch, { extensions: [PACKAGE] });
  const session = await agent.newSession({ mcpServers: [stdioServer("editor", SERVER, { LABEL: "editor" })] });
  const code = `
    const [who, weather] = await Promise.all([
      tools.mcp__editor__whoami({}),
      tools.mcp__everything__get_structured_content({ location: "Chicago" }),
    ]);
    const said = await tools.say({ word: who.structuredContent.label });
    return [said.structuredContent.word, typeof weather.structuredContent.temperature].join("+");`;
  model.reply(call("codemode", { code }), call("mcp__everything__get_tiny_image"), call("talk", { word: "hello" }));

  const { toolCalls, notices } = await session.prompt("Go");
  expect(model.requests[0].system).toContain("mcp__everything");
  expect(model.requests[1].toolResults).toEqual([expect.stringContaining("editor+number")]);
  const nested = toolCalls.filter(({ _meta }) => _meta?.piAcp?.parentToolCallId === toolCalls[0].toolCallId);
  expect(nested.map(({ status }) => status)).toEqual(["completed", "completed", "completed"]);
  expect(notices).toContain("told hello");
  expect(model.lastRequest.text).toContain("user hello");
});

test("nothing that Pi offers or returns makes a provider refuse a request", async () => {
  const scratch = createScratch();
  setServers(scratch, { docs: entry({}, { exposure: "direct" }) });
  const { model, agent } = await start(scratch, { extensions: [PACKAGE] });
  const session = await agent.newSession();
  const odd = ({ toolNames }) => call(toolNames.find((name) => name.startsWith("odd_name")));
  model.reply(odd, call("mcp__docs__drawing"), call("mcp__docs__long"), "Done");

  expect((await session.prompt("Go")).text).toBe("Done");
  expect(model.requests[0].toolNames).toContain("mcp__docs__either");
  expect(model.lastRequest.toolResults.at(-1).length).toBeLessThan(60_000);
});

test("a server of the editor or of pi-mcp takes the place of Pi's, quietly", async () => {
  const scratch = createScratch();
  setServers(scratch, { docs: entry(), notes: entry() });
  scratch.writeHome("mcp.json", { mcpServers: { notes: entry({ LABEL: "pi-mcp" }) } });
  const { model, agent } = await start(scratch);
  const plain = await agent.newSession();
  const withEditors = await agent.newSession({ mcpServers: [stdioServer("docs", SERVER, { LABEL: "editor" })] });

  const answers = async (session) => {
    model.reply(call("mcp__docs__whoami"), call("mcp__notes__whoami"));
    await session.prompt("Who?");
    return model.lastRequest.toolResults.map((text) => text.split("\n")[0]);
  };
  expect(await answers(plain)).toEqual(["pi", "pi-mcp"]);
  expect(await answers(withEditors)).toEqual(["editor", "pi-mcp"]);
  expect([...plain.notices, ...withEditors.notices]).toEqual([]);
  await Promise.all([plain.close(), withEditors.close()]);
  expect(agent.children().filter(({ command }) => command.includes(SERVER))).toEqual([]);
});

test("the twin outlasts /reload and a reopened session, and a removed tool stays out of reach", async () => {
  const scratch = createScratch();
  setServers(scratch, { docs: entry({ STARTS: scratch.path("starts") }, { exposure: "direct" }) });
  scratch.settings({ tools: { remove: ["mcp__docs__fail"] } });
  const { model, agent } = await start(scratch);
  const first = await agent.newSession();
  await first.prompt("One");
  await first.prompt("/reload");
  const session = await agent.loadSession(first.id);
  await session.prompt("Two");

  expect(model.lastRequest.toolNames).toEqual(model.requests[0].toolNames);
  expect(model.lastRequest.toolNames).toContain("mcp__docs__whoami");
  expect(model.lastRequest.toolNames).not.toContain("mcp__docs__fail");
  expect(scratch.read("starts").trim().split("\n")).toHaveLength(1);
  expect((await session.prompt("/twin")).text).toMatch(/is running.*mcp__docs__whoami/s);
});

test("pi-subagents loads once it is named as unguarded, and runs a child on Pi's own model", async () => {
  const scratch = createScratch();
  const extensions = [installed("pi-subagents")];
  const { model, agent } = await start(scratch, { extensions, unguardedExtensions: extensions });
  cpSync(join(scratch.home, "models.json"), join(scratch.piDir, "models.json"));
  const session = await agent.newSession();
  model.reply(call("subagent", { agent: "delegate", task: "Count sheep", async: false }), "Three sheep", "Done");

  expect((await session.prompt("Delegate")).text).toBe("Done");
  expect(model.requests).toHaveLength(3);
  expect(model.requests[1].text).toContain("Count sheep");
  expect(model.lastRequest.toolResults).toEqual([expect.stringContaining("Three sheep")]);
  expect(session.commands).toContain("subagents-doctor");
  expect(session.notices).toEqual([]);
});

test("Pi is imported only when it has work, and is found in the home folder once it is installed there", async () => {
  const scratch = createScratch();
  const twin = join(scratch.root, "pi-twin");
  for (const part of ["package.json", "dist"]) cpSync(join(TWIN, part), join(twin, part), { recursive: true });
  const spy = scratch.write(
    "spy.mjs",
    `import { writeFileSync } from "node:fs";
    import { registerHooks } from "node:module";
    registerHooks({ resolve(name, context, next) {
      if (name.includes("pi-coding-agent")) writeFileSync(${JSON.stringify(scratch.path("imported"))}, "");
      return next(name, context);
    } });`,
  );
  const { model, agent } = await start(scratch, { twin, env: { NODE_OPTIONS: `--import ${spy}` } });
  const session = await agent.newSession();
  const servers = { docs: entry({}, { exposure: "direct" }) };

  setServers(scratch, servers);
  await session.prompt("One");
  await session.prompt("Two");
  expect(session.notices).toEqual([
    expect.stringContaining(`npm install --prefix "${scratch.home}" @earendil-works/pi-coding-agent`),
  ]);

  setServers(scratch, {});
  mkdirSync(join(scratch.home, "node_modules/@earendil-works"), { recursive: true });
  const pi = "@earendil-works/pi-coding-agent";
  symlinkSync(installed(pi), join(scratch.home, "node_modules", pi));
  await session.prompt("Three");
  expect(scratch.exists("imported")).toBe(false);

  setServers(scratch, servers);
  await session.prompt("Four");
  expect(scratch.exists("imported")).toBe(true);
  expect(model.lastRequest.toolNames).toContain("mcp__docs__whoami");
});

describe("a server behind a shell that ignores EOF and SIGTERM", () => {
  test.concurrent.for(["EOF", "SIGTERM", "SIGKILL"])("is gone after %s", async (end, context) => {
    const scratch = createScratch(context);
    const args = ["-c", `"${process.execPath}" "${SERVER}"; true`];
    setServers(scratch, { stubborn: entry({ STUBBORN: "1" }, { command: "sh", args, exposure: "direct" }) });
    const { model, agent } = await start(scratch);
    await (await agent.newSession()).prompt("Hello");
    expect(model.lastRequest.toolNames).toContain("mcp__stubborn__whoami");

    if (end !== "EOF") await agent.kill(end);
    await agent.close();
    expect(agent.children()).toEqual([]);
  });
});
