import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, eventually, runCommand, startAgent, startModel, startSession } from "../support/index.ts";
import { installed, OFFLINE, PI } from "./pi.ts";

const EVERYTHING = {
  command: process.execPath,
  args: [join(installed("@modelcontextprotocol/server-everything"), "dist/index.js"), "stdio"],
};

async function withPackage(name: string, prepare = (_scratch) => {}) {
  const scratch = createScratch();
  prepare(scratch);
  const args = ["--model", "offline/scripted", "--no-extensions", "-e", installed(name)];
  const agent = await startAgent(scratch, { env: OFFLINE, args });
  return { scratch, session: await agent.newSession() };
}

test("@aliou/pi-processes starts a real process, and brings its skill", { timeout: 180_000 }, async () => {
  const { scratch, session } = await withPackage("@aliou/pi-processes");
  const started = await session.call("process", {
    action: "start",
    name: "writer",
    command: "echo made > made.txt; sleep 600",
  });
  expect(started.status).toBe("completed");
  await eventually(() => expect(scratch.read("made.txt")).toBe("made\n"));
  expect((await session.call("process", { action: "list" })).output).toContain("writer");
  expect(session.commands).toContain("skill:pi-processes");
});

test("pi-mcp-adapter calls a real server", { timeout: 180_000 }, async () => {
  const { session } = await withPackage("pi-mcp-adapter", (scratch) => {
    scratch.write(join(scratch.piDir, "mcp.json"), { mcpServers: { everything: EVERYTHING } });
  });
  await session.call("mcp", { connect: "everything" });
  expect((await session.call("mcp", { tool: "everything_echo", args: '{"message":"native"}' })).output).toContain(
    "Echo: native",
  );
});

test("Pi's modules come from the home folder, and when they are missing the user is told what to install", async () => {
  const source = `import { getAgentDir } from "@mariozechner/pi-coding-agent";
    export default (pi) => pi.registerCommand("where", { handler: async (_, ctx) => ctx.ui.notify(getAgentDir()) });`;
  const { scratch, session } = await startSession({ extensions: { old: source }, env: OFFLINE });
  expect(await session.waitForNotice("old did not start")).toMatch(
    /npm install --prefix .*home.* @earendil-works\/pi-coding-agent/,
  );

  mkdirSync(join(scratch.home, "node_modules/@earendil-works"), { recursive: true });
  symlinkSync(PI, join(scratch.home, "node_modules/@earendil-works/pi-coding-agent"));
  await session.prompt("/reload");
  expect((await session.prompt("/where")).notices).toEqual([scratch.piDir]);
});

test("a registered MCP server reaches the next turn through pi-mcp, and leaves again", async () => {
  const source = `export default (pi) => {
    pi.registerCommand("add", { handler: async () => pi.registerMcpServer("extra", ${JSON.stringify(EVERYTHING)}) });
    pi.registerCommand("drop", { handler: async () => pi.unregisterMcpServer("extra") });
  }`;
  const { session, model } = await startSession({ extensions: { servers: source } });
  for (const [command, present] of [
    ["/add", true],
    ["/drop", false],
  ]) {
    await session.prompt(command);
    await session.prompt("hi");
    expect(model.lastRequest.toolNames.includes("mcp__extra__echo")).toBe(present);
  }
});

test("a registered provider can be the model, and handlers change headers and context in place", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  const provider = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "k", models: [{ id: "theirs" }] };
  scratch.extension(
    "provider.mjs",
    `export default (pi) => {
      pi.registerProvider("added", ${JSON.stringify(provider)});
      pi.on("before_provider_headers", (event) => { event.headers["x-team"] = "blue"; });
      pi.on("context", (event) => { event.messages[0].content[0].text += "!"; });
      pi.on("session_info_changed", (event, ctx) => ctx.ui.notify("named " + event.name));
    }`,
  );
  const session = await (await startAgent(scratch, { args: ["--model", "added/theirs"] })).newSession();
  await session.prompt("hi");
  expect(model.lastRequest).toMatchObject({ model: "theirs", text: "hi!", headers: { "x-team": "blue" } });
  await session.waitForNotice("named hi");
});

test("an extension that runs Pi's own agent starts only if the settings name it, and then gets our models", async () => {
  const source = `import { createAgentSession, ModelRuntime, SessionManager } from "@earendil-works/pi-coding-agent";
    export default (pi) => pi.registerCommand("own", { async handler(_, { model, modelRegistry, sessionManager, reply }) {
      const made = await ModelRuntime.create();
      for (const id of modelRegistry.getRegisteredProviderIds()) made.registerNativeProvider(modelRegistry.getRegisteredNativeProvider(id));
      for (const modelRuntime of [modelRegistry.runtime, made]) {
        const { session } = await createAgentSession({ model, modelRuntime, sessionManager: SessionManager.inMemory() });
        await session.prompt("after " + sessionManager.buildSessionContext().messages.length);
        reply(session.getLastAssistantText());
        session.dispose();
      }
    } });`;
  const scratch = createScratch();
  const model = await startModel(scratch, { models: [{ headers: { "x-team": "blue" } }] });
  mkdirSync(join(scratch.home, "node_modules/@earendil-works"), { recursive: true });
  symlinkSync(PI, join(scratch.home, "node_modules/@earendil-works/pi-coding-agent"));
  scratch.extension("own.mjs", source);
  const agent = await startAgent(scratch, { env: OFFLINE });
  const guarded = await agent.newSession();
  await guarded.waitForNotice("Extension own is not started");
  expect((await guarded.prompt("/own")).text).not.toContain("first");
  expect(model.requests).toEqual([]);
  scratch.settings({ unguardedExtensions: ["own"] });
  const session = await agent.newSession();
  model.reply("hello", "first", "second");
  await session.prompt("hi");

  expect((await session.prompt("/own")).text).toBe("first\n\nsecond");

  const asked = { text: "after 2", headers: { authorization: "Bearer test-key", "x-team": "blue" } };
  expect(model.requests.slice(1)).toMatchObject([asked, asked]);
  expect(session.notices).toEqual([]);
});

test("statuses, text widgets, usage and guidelines reach the user, the totals and the model", async () => {
  const source = `export default (pi) => {
    pi.registerTool({ name: "terse", description: "Says.", promptGuidelines: ["Say little."], parameters: { type: "object" }, execute() {} });
    pi.registerCommand("show", { handler(_, { ui, reply }) {
      ui.setStatus("branch", "\\x1b[32mon main\\x1b[0m");
      ui.setStatus("gone", "soon");
      ui.setStatus("gone", undefined);
      ui.setWidget("jobs", ["1 running", "2 done"]);
      pi.appendUsage({ kind: "subagent", provider: "p", model: "m", usage: { input: 7, cost: { total: 1.5 } } });
      reply(pi.getAllTools().find(({ name }) => name === "terse").description);
    } });
  }`;
  const { session, model } = await startSession({ extensions: { shows: source } });

  expect((await session.prompt("/show")).text).toBe("Says.");
  expect((await session.prompt("/status")).text.split(/\n+ */)).toEqual([
    "Status:",
    "shows",
    "on main",
    "1 running",
    "2 done",
  ]);
  expect((await session.prompt("/session")).text).toMatch(/7 in.*Cost: \$1\.5000/s);
  await session.prompt("hi");
  expect(model.lastRequest.tools.find(({ name }) => name === "terse").description).toBe("Says.\nSay little.");
});

test("a package with no manifest loads once, and installs without its .env files", async () => {
  const { scratch, agent } = await startSession();
  const code = `export default (pi) => pi.on("session_start", (_, ctx) => ctx.ui.notify("started"));`;
  scratch.write("plain/package.json", { name: "plain", type: "module", main: "./dist/index.js" });
  for (const file of ["dist/index.js", "src/index.ts"]) scratch.write(`plain/${file}`, code);
  for (const file of [".env", "src/.ENV.local", ".env.example"]) scratch.write(`plain/${file}`, "KEY=1");
  const noticesWith = async (paths: string[]) => {
    scratch.settings({ extensionPaths: paths });
    const session = await agent.newSession();
    await session.prompt("/session");
    return session.notices;
  };
  expect(await noticesWith([scratch.path("plain")])).toEqual(["started"]);

  const { stdout, code: exit } = await runCommand(scratch, ["ext", "install", "./plain"]);

  expect([exit, stdout]).toEqual([0, expect.stringContaining("were not copied: .env, src/.ENV.local")]);
  const stored = readdirSync(join(scratch.home, "store"), { recursive: true, encoding: "utf8" });
  expect(stored.filter((path) => /\.env/i.test(path)).map((path) => basename(path))).toEqual([".env.example"]);
  expect(await noticesWith([])).toEqual(["started"]);
});
