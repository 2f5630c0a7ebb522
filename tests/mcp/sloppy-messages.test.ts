import { describe, expect, it } from "vitest";
import { createScratch } from "../support/index.ts";
import { openHost, remote } from "./support/host.ts";
import { httpPeer, listen, stdioPeer } from "./support/peers.ts";

const fine = { content: [{ type: "text", text: "fine" }] };
const quota = { jsonrpc: "2.0", id: null, error: { message: "Quota exceeded" } };

const transports = {
  stdio: (scratch, answers) => stdioPeer(scratch, "s", { answers }),
  "HTTP with events": async (scratch, answers) => remote("s", (await httpPeer(scratch, { answers })).url),
  "HTTP with JSON": async (scratch, answers) => {
    const json = (_, response, { id, method }) =>
      answers[method] &&
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ id, ...answers[method] }));
    return remote("s", (await httpPeer(scratch, {}, json)).url);
  },
  SSE: async (scratch, answers) => {
    let stream;
    const initialize = { result: { protocolVersion: "2024-11-05", capabilities: { tools: {} } } };
    const { origin } = await listen(scratch, async (request, response) => {
      if (request.method === "GET") {
        stream = response.writeHead(200, { "content-type": "text/event-stream" });
        return stream.write("event: endpoint\ndata: /post\n\n");
      }
      const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      response.writeHead(202).end();
      if (id === undefined) return;
      const lines = JSON.stringify({ id, ...{ initialize, ...answers }[method] }, null, 1);
      stream.write(`${lines.replace(/^/gm, "data: ")}\n\n`);
    });
    return remote("s", origin, { transport: "sse" });
  },
};

describe.each(Object.keys(transports))("over %s", (transport) => {
  it.each([
    [{ jsonrpc: "2.0", result: fine, error: null }, false, "fine"],
    [{ result: "bare", took: 3 }, false, "bare"],
    [{ error: "No such row" }, true, "No such row"],
    [quota, true, "Quota exceeded"],
  ])("a call gets the answer %j", async (answer, isError, text) => {
    const scratch = createScratch();
    const answers = { "tools/list": { result: [{ name: "echo" }], error: null }, "tools/call": answer };
    const host = await openHost(scratch, { servers: [await transports[transport](scratch, answers)] });
    expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
    expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError, text: expect.stringContaining(text) });
    expect(host.notices).toEqual([]);
  });
});

describe("an error without an id over stdio", () => {
  async function open(config = {}, settings = {}) {
    const scratch = createScratch();
    const server = stdioPeer(scratch, "s", { tools: ["echo", "say", "wait", "hang"], ...config });
    const host = await openHost(scratch, { servers: [server], settings });
    await host.nextTurn();
    return { scratch, server, host };
  }

  it("fails nothing when it answers a notification", async () => {
    const { host } = await open({ answersNotifications: true });
    expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
    expect(await host.mcp("logs s")).toContain("What?");
  });

  it("goes to the call that is left when the others have their answers", async () => {
    const { scratch, server, host } = await open();
    const innocent = host.callTool("mcp__s__wait", { file: scratch.path("go") });
    const refused = host.callTool("mcp__s__say", { message: quota, file: scratch.path("never") });
    await server.received("tools/call", 2);
    scratch.write("go", "");
    expect((await innocent).text).toBe("waited");
    expect((await refused).text).toMatch(/^(?!.*timed out).*Quota exceeded/);
  });

  it("is quoted by the timeouts when it cannot be placed", async () => {
    const { scratch, host } = await open({}, { limits: { callMs: 1500 } });
    const results = await Promise.all([
      host.callTool("mcp__s__hang"),
      host.callTool("mcp__s__say", { message: quota, file: scratch.path("never") }),
    ]);
    for (const { text } of results) expect(text).toMatch(/timed out.*Quota exceeded/);
  });
});

it.each(["application/json", "text/event-stream"])("takes Python's NaN in %s", async (type) => {
  const scratch = createScratch();
  const { url } = await httpPeer(scratch, {}, (_, response, { id, method }) => {
    const json = `{"jsonrpc": "2.0", "id": ${id}, "result": {"structuredContent": {"mean": NaN}}}`;
    const body = type === "application/json" ? json : `data: ${json}\n\n`;
    return method === "tools/call" && response.writeHead(200, { "content-type": type }).end(body);
  });
  const host = await openHost(scratch, { servers: [remote("s", url)] });
  await host.nextTurn();
  expect((await host.callTool("mcp__s__echo")).text).toBe('{"mean":"NaN"}');
});

it.each(["stdio", "HTTP"])("takes nulls and PHP's empty list in what a server sends unasked over %s", async (over) => {
  const scratch = createScratch();
  const config = { tools: ["progress", "ask", "change"], listChanged: { params: [] } };
  const server =
    over === "stdio" ? stdioPeer(scratch, "s", config) : remote("s", (await httpPeer(scratch, config)).url);
  const host = await openHost(scratch, { servers: [server], settings: { limits: { callMs: 20_000 } } });
  host.answer(() => true);
  await host.nextTurn();
  const fields = { progress: "1", total: null, message: null, _meta: null };
  await host.callTool("mcp__s__progress", { steps: 1, everyMs: 20, fields });
  expect(JSON.stringify(host.toolUpdates)).toContain("Progress: 1");
  expect((await host.callTool("mcp__s__ask", { message: "Sure?", _meta: null })).text).toContain("accept");
  await host.callTool("mcp__s__change", { to: ["new"] });
  expect(await host.toolNames()).toEqual(["mcp__s__new"]);
});
