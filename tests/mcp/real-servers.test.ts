import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { createScratch, eventually, REPOSITORY, remoteServer, startAgent, stdioServer } from "../support/index.ts";
import { createServer } from "./fixtures/sdk-server.mjs";
import { openHost, remote } from "./support/host.ts";
import { FIXTURES, listen } from "./support/peers.ts";

const EVERYTHING = join(REPOSITORY, "tests/node_modules/@modelcontextprotocol/server-everything/dist/index.js");

async function serveEverything(scratch, transport: "streamableHttp" | "sse", port = 0) {
  const child = fork(EVERYTHING, [transport], {
    execArgv: ["--import", join(FIXTURES, "loopback-only.mjs")],
    env: { ...scratch.env, PORT: String(port) },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;
  scratch.defer(stop);
  const [bound] = await once(child, "message");
  return { port: bound, stop, url: `http://127.0.0.1:${bound}/${transport === "sse" ? "sse" : "mcp"}` };
}

describe("server-everything", () => {
  it.each(["stdio", "http", "sse"])("works over %s through the built command", async (transport) => {
    const scratch = createScratch();
    scratch.settings({ mcp: { limits: { barrierMs: 50_000 } } });
    const entry =
      transport === "stdio"
        ? stdioServer("e", EVERYTHING)
        : remoteServer(
            "e",
            transport,
            (await serveEverything(scratch, transport === "sse" ? "sse" : "streamableHttp")).url,
          );
    const agent = await startAgent(scratch, { args: ["--model", "offline/scripted"], capabilities: "all" });
    agent.handle("elicitation/create", () => ({ action: "accept", content: { name: "Ada" } }));
    const session = await agent.newSession({ mcpServers: [entry] });
    const call = async (tool, args) => (await session.call(`mcp__e__${tool}`, args)).output;

    expect(await call("get-sum", { a: 2, b: 3 })).toContain("is 5");
    expect(JSON.stringify(await session.call("mcp__e__get-tiny-image"))).toContain('"mimeType":"image/png"');
    expect(await call("get-roots-list")).toContain(`file://${scratch.project}`);
    expect(await call("trigger-elicitation-request")).toContain("Ada");
    const { resources, templates } = JSON.parse(await call("list_resources"));
    expect(templates).not.toEqual([]);
    expect(await call("read_resource", { uri: resources[0].uri })).toContain(`Resource ${resources[0].uri}:\n#`);
    expect(session.commands).toContain("mcp__e__args-prompt");
    await session.prompt("/mcp__e__args-prompt Lisbon");
    expect(scratch.read(scratch.sessionFile(session.id))).toContain("weather in Lisbon");
    expect((await session.prompt("/mcp")).text).toMatch(/connected, \d+ tools, 4 prompts, revision 2025-11-25/);
    expect(session.notices).toEqual([]);
  });

  it("is found over SSE behind an http entry, runs a task, and is reconnected after a restart", async () => {
    const scratch = createScratch();
    const server = await serveEverything(scratch, "sse");
    const host = await openHost(scratch, { servers: [remote("e", server.url)] });
    await host.nextTurn();
    const report = await host.callTool("mcp__e__simulate-research-query", { topic: "tides" });
    expect(report).toMatchObject({ isError: false, text: expect.stringContaining("Research Report: tides") });

    await server.stop();
    await eventually(async () => expect(await host.mcp()).toContain("disconnected"));
    await serveEverything(scratch, "sse", server.port);
    expect((await host.callTool("mcp__e__echo", { message: "again" })).text).toBe("Echo: again");
  });
});

describe("a server of revision 2026-07-28 alone", () => {
  async function expectGreeting(host) {
    await host.nextTurn();
    host.answer({ action: "accept", content: { name: "Ada" } });
    expect((await host.callTool("mcp__m__greet")).text).toBe("Hello, Ada");
    expect(await host.mcp()).toMatch(/connected, .* revision 2026-07-28/);
    expect(host.notices).toEqual([]);
  }

  it("works over stdio, announces changes, and is started once when it is known", async () => {
    const scratch = createScratch();
    const server = {
      name: "m",
      transport: "stdio",
      command: process.execPath,
      args: [join(FIXTURES, "sdk-server.mjs")],
      env: {},
    };
    const options = { servers: [server], settings: { limits: { barrierMs: 50_000 } } };
    const first = await openHost(scratch, options);
    await expectGreeting(first);
    await first.callTool("mcp__m__grow");
    await eventually(async () => expect(await first.toolNames()).toContain("mcp__m__grown"));
    await first.close();

    const second = await openHost(scratch, options);
    await expectGreeting(second);
    expect((await second.mcp("logs m")).match(/^started$/gm)).toHaveLength(2 + 1);
  });

  it("works over HTTP", async () => {
    const scratch = createScratch();
    const handler = createMcpHandler(createServer, { legacy: "reject" });
    scratch.defer(() => handler.close());
    const { origin } = await listen(scratch, toNodeHandler(handler));
    await expectGreeting(await openHost(scratch, { servers: [remote("m", `${origin}/mcp`)] }));
  });
});
