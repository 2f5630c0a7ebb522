import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, eventually, startAgent, startModel, startSession } from "../support/index.ts";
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
