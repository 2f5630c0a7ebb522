import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { activateSandboxed } from "../src/index.ts";
import { activate, folder, testHost } from "./support.ts";

/** Runs the same file without and with the sandbox, so each test here also proves that the two agree. */
const both = test.each(["unsandboxed", "sandboxed"]);

async function start(mode, fixture, permissions = [], options = {}) {
  const host = testHost(options);
  const dir = join(import.meta.dirname, "fixtures");
  const entry = join(dir, `${fixture}.ts`);
  const sandboxed = (pi) => activateSandboxed(pi, { name: fixture, dir, entries: [entry], permissions });
  await host.activate(mode === "sandboxed" ? sandboxed : (await import(entry)).activate, { name: fixture });
  return host;
}

both("tools: schemas, cards, progress, errors and cancel (%s)", async (mode) => {
  const host = await start(mode, "tools", [], { settings: { greeting: "Hi" } });
  expect(host.host.tools.find((tool) => tool.name === "greet")).toMatchObject({
    label: "Greet",
    annotations: { readOnlyHint: true },
    parameters: { type: "object", required: ["name"], properties: { name: { type: "string" } } },
    outputSchema: { properties: { year: { type: "number" } } },
  });

  const greeted = await host.callTool("greet", { who: "Zoë \u2028\0😀" });
  expect(greeted.text).toBe("Hi Zoë \u2028\0😀 in /project");
  expect(greeted.result.structuredContent).toEqual({ year: 2020 });
  expect(host.toolCalls[0].card).toEqual({ kind: "think", title: "Greet Zoë \u2028\0😀" });
  expect(host.toolUpdates).toEqual([{ content: [{ type: "text", text: "working" }] }]);

  expect((await host.callTool("greet", { name: 1 })).text).toMatch(/^Invalid arguments: name: .*expected string/);
  expect((await host.callTool("plain", { id: "x" })).text).toMatch(/^Invalid arguments: id: .*pattern/);
  expect(await host.callTool("plain", { id: "7" })).toMatchObject({ isError: true, text: "No 7 for [redacted]" });

  const cancel = new AbortController();
  const waiting = host.callTool("wait", {}, cancel.signal);
  await expect.poll(() => host.toolUpdates.length, { timeout: 30_000 }).toBe(2);
  cancel.abort(new Error("enough"));
  expect((await waiting).text).toMatch(/^Cancelled/);
  await expect.poll(() => host.notices.at(-1)?.text, { timeout: 30_000 }).toBe("aborted: enough");

  await host.runCommand("drop");
  expect(host.replies).toEqual(["commands: drop"]);
  expect(host.host.tools.map((tool) => tool.name)).toEqual(["plain", "wait"]);
});

both("bad settings name their place (%s)", async (mode) => {
  await expect(start(mode, "tools", [], { settings: { greeting: 1 } })).rejects.toThrow(
    /did not start: The test's settings: greeting: .*expected string/,
  );
});

both("hooks: gates, transforms, defined hooks and events (%s)", async (mode) => {
  const host = await start(mode, "hooks", ["conversation"]);
  expect((await host.callTool("echo", { text: "rm" })).text).toBe("No rm");
  expect((await host.callTool("echo", { text: "slip" })).text).toMatch(/wrong shape/);
  expect((await host.callTool("echo", { text: "function" })).text).toMatch(/wrong shape/);
  expect((await host.callTool("echo", { text: "hi" })).text).toBe("hi, changed, frozen, transformed");
  expect((await host.nextTurn()).promptSections).toEqual(["fixed", "ready"]);

  await host.runCommand("own");
  expect(JSON.parse(host.replies[0])).toEqual({
    sum: { total: 3 },
    verdict: { blocked: true, by: "hooks", reason: "closed" },
    heard: [{ n: 1 }],
    refused: "invalid_argument",
  });
  expect(host.notices.at(-1).text).toMatch(/failed in hooks:sum.*wrong shape: add/);
});

both("lifetime: dialogs, a kept ctx, deadlines, shared resources and cleanups (%s)", async (mode) => {
  const host = await start(mode, "lifetime");
  await host.fire("session_start", { reason: "new" });
  host.answer(true, "b", "typed", { action: "accept", content: { n: 1 } });
  await host.runCommand("ask");
  expect(JSON.parse(host.replies[0])).toEqual({
    answers: [true, "b", "typed", { action: "accept", content: { n: 1 } }, false],
    kept: [true, true, "/project"],
    expired: "timeout",
    same: true,
    ticks: 3,
  });
  expect(host.dialogs[0].title).toBe(mode === "sandboxed" ? "lifetime: Sure?" : "Sure?");
  await host.close();
  const lines = host.logs.map((record) => record.message);
  expect(lines).toEqual(["signal", "second, after a timer", "resource", "first"]);
});

both("the web's globals (%s)", async (mode) => {
  const bridge = { exec: async () => ({ code: 0 }), fetch: () => Promise.reject(new TypeError("fetch failed")) };
  const host = await start(mode, "web", ["exec:true", "net:example.test"], { bridge });
  await host.runCommand("web");
  expect(JSON.parse(host.replies[0])).toEqual({
    exec: 0,
    offline: true,
    url: ["https://example.com/b?q=a+b&pairs=q%3Da%2Bb%26n%3D1", null],
    text: "é😀",
    base64: "hi",
    clone: 1,
    uuid: 36,
    digest: 32,
    response: [201, true, "application/json", { a: 1 }, true, '{"a":1}'],
    signals: ["TimeoutError", "AbortError"],
    line: "red text",
  });
});

test("imports its own TypeScript, JavaScript and JSON as people write and save them", async () => {
  const host = testHost();
  const files = {
    "lib/level.ts": "\uFEFFexport enum Level { Low = 1 }\r\nexport interface Shape { n: number }\r\n",
    "lib/index.ts": 'export * from "./level.js"; export class Box { constructor(public n: number) {} }',
    "late.mjs": "export default await Promise.resolve(4);",
    "data.json": '\uFEFF{ "n": 3 }',
  };
  const source = `
    import { ExtensionAPI } from "@pi-host/core";
    import { Box, Level, Shape } from "./lib";
    import data from "./data.json" with { type: "json" };
    export default async (pi: ExtensionAPI) => {
      const box: Shape = new Box(2);
      pi.notify([Level.Low, box.n, data.n, (await import("./late.mjs")).default].join());
    };`;
  await activate(host, source, { files });
  expect(host.notices[0].text).toBe("1,2,3,4");
});

test.each([
  ['import "node:fs";', /Cannot import "node:fs": a sandboxed extension has no Node.*pi\.readFile/],
  ['import "./missing.ts";', /Cannot import "\.\/missing\.ts": there is no such file/],
  ["\nconst = 1;", /index\.ts.*\(2:7\)/],
  ['import "./bad.js";', /at \.\/bad\.js:2/],
  ["export const other = 1;", /index\.ts exports neither activate/],
  ['export default (pi) => { pi.registerCommand("a", { handler() {} }); throw new Error("no luck"); }', /no luck/],
  ['export default (pi) => pi.on("tool_cal", () => {});', /There is no hook "tool_cal"/],
])("a failed activation gives its cause and leaves nothing: %s", async (source, cause) => {
  const host = testHost();
  await expect(activate(host, source, { files: { "bad.js": "\nlet let;" } })).rejects.toThrow(cause);
  expect(host.host.commands).toEqual([]);
});

test("errors from timers and loose promises are reported once, under its name, and it lives on", async () => {
  const host = testHost();
  const source = `export default (pi) => {
    Promise.reject(new Error("caught later")).catch(() => {});
    setTimeout(() => { throw new Error("from a timer"); });
    setTimeout(() => { Promise.reject(new Error("from a promise")); Promise.reject(0).catch(() => {}); }, 5);
    pi.registerCommand("ping", { handler: (_, ctx) => { console.log("pong", { n: 1 }); } });
  }`;
  await activate(host, source);
  await vi.waitFor(() => expect(host.logs).toHaveLength(2), 30_000);
  expect(host.logs[1].message).toMatch(/from a promise.*index\.ts:4/s);
  expect(host.notices.map((notice) => notice.text)).toEqual([
    "Extension guest threw from a timer or a promise that nothing awaits: from a timer",
  ]);
  await host.runCommand("ping");
  expect(host.logs.at(-1)).toMatchObject({ source: "guest", message: 'pong {"n":1}' });
});

test("activates every entry in order, with one pi", async () => {
  const host = testHost();
  const entry = (text) => `export const activate = (pi) => pi.notify("${text}");`;
  const dir = await folder({ "a.ts": entry("a"), "b.js": entry("b") });
  await host.activate((pi) =>
    activateSandboxed(pi, { name: "two", dir, entries: ["./a.ts", "b.js"], permissions: [] }),
  );
  expect(host.notices.map((notice) => notice.text)).toEqual(["a", "b"]);
});
