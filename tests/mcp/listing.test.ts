import { expect, it } from "vitest";
import { createScratch, eventually } from "../support/index.ts";
import { openHost } from "./support/host.ts";
import { stdioPeer } from "./support/peers.ts";

async function open(config: (go: string) => object, limits = {}) {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", config(scratch.path("go")));
  const host = await openHost(scratch, { servers: [server], settings: { limits: { relistMs: 20, ...limits } } });
  const names = async () => (await host.toolNames()).map((name) => name.replace("mcp__s__", ""));
  return { server, host, names, go: () => scratch.write("go", "") };
}
const answering = (answer: object) => ({ answers: { "tools/list": { jsonrpc: "2.0", ...answer } } });

it("keeps the old tools when a changed list fails, says so, and asks until it has the new ones", async () => {
  const { host, names, go } = await open((until) => ({ tools: ["change", "old"], busy: { from: 2, until } }));
  await host.nextTurn();
  await host.callTool("mcp__s__change", { to: ["new"] });
  expect(await names()).toEqual(["change", "old"]);
  expect(await host.mcp()).toMatch(/tools could not be listed.*Busy/);
  go();
  await eventually(async () => expect(await names()).toEqual(["new"]));
  expect(await host.mcp()).not.toContain("Busy");
  expect(host.noticeTexts()).toEqual([expect.stringContaining("Busy")]);
});

it("keeps the first page when the second fails, and fetches the rest later", async () => {
  const { host, names, go } = await open((until) => ({ tools: ["a", "b"], pageSize: 1, busy: { from: 2, until } }));
  expect(await names()).toEqual(["a"]);
  expect(host.noticeTexts()[0]).toMatch(/some of its tools could not be listed.*Busy/);
  go();
  await eventually(async () => expect(await names()).toEqual(["a", "b"]));
});

it.each([{}, { resources: {} }, { prompts: {} }])(
  "finds the tools of a server that announces %j",
  async (capabilities) => {
    const { host, names } = await open(() => ({ capabilities }));
    expect(await names()).toContain("echo");
    expect(host.notices).toEqual([]);
  },
);

it.each([{}, { resources: {} }])("tells of a failed list from a server that announces %j", async (capabilities) => {
  const { host } = await open((until) => ({ capabilities, busy: { until } }));
  await host.nextTurn();
  expect(host.noticeTexts()).toEqual([expect.stringContaining("Busy")]);
});

it.each([{}, { resources: {} }])("gets a slow list from a server that announces %j", async (capabilities) => {
  const { host, names, go } = await open((listAfter) => ({ capabilities, listAfter }), { probeMs: 1, barrierMs: 200 });
  await eventually(async () => {
    await host.nextTurn();
    expect(host.notices).not.toEqual([]);
  });
  go();
  await eventually(async () => expect(await names()).toContain("echo"));
});

it.each([
  { code: -32601, message: "No" },
  { code: -32603, message: "Unknown method: tools/list" },
])("says nothing of a server with only resources that answers %j", async (error) => {
  const { host, names } = await open(() => ({ capabilities: { resources: {} }, ...answering({ error }) }));
  expect(await names()).toEqual(["list_resources", "read_resource"]);
  expect(host.notices).toEqual([]);
});

it("takes a bare list, and names an answer of another shape", async () => {
  expect(await (await open(() => answering({ result: [{ name: "a" }] }))).names()).toEqual(["a"]);
  const { host } = await open(() => answering({ result: { items: [{ name: "a" }] } }));
  await host.nextTurn();
  expect(host.noticeTexts()).toEqual([expect.stringContaining('its answer has no list "tools"')]);
});

it("lists once a turn when every list announces a change, and still has a real change in the next turn", async () => {
  const { server, host, names } = await open(() => ({ tools: ["change", "echo"], restless: true }), {
    relistMs: 600_000,
  });
  await host.nextTurn();
  for (let call = 0; call < 20; call++) await host.callTool("mcp__s__echo");
  await host.callTool("mcp__s__change", { to: ["new"] });
  expect(await names()).toEqual(["new"]);
  expect(server.events("tools/list").length).toBeLessThan(8);
});
