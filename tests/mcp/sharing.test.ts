import { ProcessScope } from "@pi-host/core";
import { describe, expect, it } from "vitest";
import { createScratch, startAgent } from "../support/index.ts";
import { openHost, remote } from "./support/host.ts";
import { httpPeer, stdioPeer } from "./support/peers.ts";

const tools = ["ask", "wait", "crash", "echo", "fail"];
const form = (message) => ({ message, requestedSchema: { type: "object", properties: { who: { type: "string" } } } });
const accept = (who) => ({ action: "accept", content: { who } });

async function twoSessions(scratch, server, first = {}, second = first) {
  const scope = new ProcessScope();
  const hosts = [];
  for (const options of [first, second]) hosts.push(await openHost(scratch, { scope, servers: [server], ...options }));
  for (const host of hosts) await host.nextTurn();
  return hosts;
}

it.each([
  ["the same definition and folders", {}, {}, 1],
  ["another folder", {}, { cwd: "/" }, 2],
  ["further folders", {}, { bridge: { additionalDirectories: ["/"] } }, 2],
  ["a server that opts out", { settings: { servers: { s: { shared: false } } } }, undefined, 2],
])("counts the processes of two sessions with %s", async (_, first, second, processes) => {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s");
  await twoSessions(scratch, server, first, second);
  expect(server.events("start")).toHaveLength(processes);
});

it("keeps a connection that one session reopened after that session has closed", async () => {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", { tools });
  const [a, b] = await twoSessions(scratch, server);
  await a.callTool("mcp__s__crash");
  await a.callTool("mcp__s__echo");
  await a.close();
  expect(await b.callTool("mcp__s__echo")).toMatchObject({ isError: false });
  expect(server.events("start")).toHaveLength(2);
});

it("tries a failed server again for a new session, and both get its tools", async () => {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", { exit: 1 });
  const scope = new ProcessScope();
  const a = await openHost(scratch, { scope, servers: [server] });
  expect(await a.toolNames()).toEqual([]);
  await (await openHost(scratch, { scope, servers: [server] })).nextTurn();
  expect(a.notices).toHaveLength(1);
  server.configure({});
  const b = await openHost(scratch, { scope, servers: [server] });
  expect([await b.toolNames(), await a.toolNames()]).toEqual([["mcp__s__echo"], ["mcp__s__echo"]]);
  expect(b.notices).toEqual([]);
});

describe("a server's question", () => {
  it("goes to the session that called, when both call at once over stdio", async () => {
    const scratch = createScratch();
    const settings = { limits: { questionWindowMs: 30_000 } };
    const [a, b] = await twoSessions(scratch, stdioPeer(scratch, "s", { tools }), { settings });
    const bothOpen = Promise.withResolvers();
    a.answer(() => bothOpen.promise.then(() => accept("a")));
    b.answer(() => bothOpen.resolve() ?? accept("b"));
    const results = await Promise.all([a.callTool("mcp__s__ask", form("A?")), b.callTool("mcp__s__ask", form("B?"))]);
    expect(results.map(({ text }) => JSON.parse(text))).toEqual([accept("a"), accept("b")]);
    expect([a, b].map(({ dialogs }) => dialogs[0].title)).toEqual([
      'MCP server "s" asks: A?',
      'MCP server "s" asks: B?',
    ]);
  });

  it("is not held up by another session's long call, and says when it cannot be sure", async () => {
    const scratch = createScratch();
    const server = stdioPeer(scratch, "s", { tools });
    const [a, b] = await twoSessions(scratch, server);
    const long = a.callTool("mcp__s__wait", { file: scratch.path("go") });
    await server.received("tools/call");
    b.answer(accept("b"));
    expect(JSON.parse((await b.callTool("mcp__s__ask", form("B?"))).text)).toEqual(accept("b"));
    expect(b.dialogs[0].title).toContain("possibly for another session");
    scratch.write("go", "");
    expect((await long).text).toBe("waited");
    expect(a.dialogs).toEqual([]);
  });

  it("goes to the session that called over HTTP, however late it comes", async () => {
    const scratch = createScratch();
    const server = await httpPeer(scratch, { tools });
    const [a, b] = await twoSessions(scratch, remote("s", server.url));
    a.answer(accept("a"));
    const asking = a.callTool("mcp__s__ask", { ...form("A?"), after: scratch.path("ask") });
    await server.received("tools/call");
    const newer = b.callTool("mcp__s__wait", { file: scratch.path("go") });
    await server.received("tools/call", 2);
    scratch.write("ask", "");
    expect(JSON.parse((await asking).text)).toEqual(accept("a"));
    expect(a.dialogs[0].title).toBe('MCP server "s" asks: A?');
    scratch.write("go", "");
    await newer;
  });

  it("opens only web pages, and asks a question without fields as yes or no", async () => {
    const scratch = createScratch();
    const host = await openHost(scratch, { servers: [stdioPeer(scratch, "s", { tools })] });
    await host.nextTurn();
    const ask = async (params) => JSON.parse((await host.callTool("mcp__s__ask", params)).text).action;
    host.answer(true, true);
    expect(await ask({ mode: "url", url: "javascript:alert(1)", message: "Open" })).toBe("decline");
    expect(await ask({ mode: "url", url: "https://pay.example/1", message: "Pay" })).toBe("accept");
    expect(await ask({ message: "Sure?", requestedSchema: { type: "object", properties: {} } })).toBe("accept");
    expect(await ask(form("Unanswered"))).toBe("cancel");

    host.answer(true, true);
    const elicitations = [{ mode: "url", url: "https://link.example", message: "Link your account" }];
    await host.callTool("mcp__s__fail", { error: { code: -32042, message: "Link first", data: { elicitations } } });
    expect(host.dialogs.map(({ kind }) => kind)).toEqual(["openUrl", "confirm", "form", "openUrl", "confirm"]);
  });

  it("reaches the editor as a form, through the built command", async () => {
    const scratch = createScratch();
    const agent = await startAgent(scratch, { args: ["--model", "offline/scripted"], capabilities: "all" });
    agent.handle("elicitation/create", () => accept("me"));
    const session = await agent.newSession({ mcpServers: [stdioPeer(scratch, "s", { tools }).acp] });
    expect(JSON.parse((await session.call("mcp__s__ask", form("Who?"))).output)).toEqual(accept("me"));
    expect(agent.requests("elicitation/create")).toMatchObject([{ sessionId: session.id, mode: "form" }]);

    // The test agent fails on a form that is not valid ACP.
    const properties = {
      age: { anyOf: [{ type: "integer" }, { type: "null" }], default: null },
      note: { type: ["string", "null"], format: "password" },
      colour: { $ref: "#/$defs/colour" },
      size: { type: "integer", enum: [1, 2] },
      tags: { type: "array", items: { type: "string" } },
      port: { type: "string", default: 80 },
    };
    const requestedSchema = { properties, $defs: { colour: { type: "string", enum: ["red"] } } };
    agent.handle("elicitation/create", () => ({ action: "accept", content: { age: 3, size: "2", tags: '["a"]' } }));
    const { output } = await session.call("mcp__s__ask", { message: "More?", requestedSchema });
    expect(JSON.parse(output).content).toEqual({ age: 3, size: 2, tags: ["a"], port: 80 });
    expect(agent.requests("elicitation/create")[1].requestedSchema.properties).toMatchObject({
      age: { type: "integer" },
      colour: { enum: ["red"] },
    });
  });
});
