import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { testHost, text, tool } from "./helpers.ts";

const at = (path: string) => resolve("/project", path);
const copy = tool("copy", {
  parameters: z.object({ from: z.string(), to: z.string().optional() }),
  effects: ({ from, to }) => ({ reads: [from], writes: to ? [to] : [] }),
  execute: () => text("copied"),
});

test("every hook about a call has all four lists, with absolute paths and the gates' changes", async () => {
  const seen = [];
  const t = testHost();
  await t.activate((pi) => {
    pi.registerTool(copy);
    pi.on("tool_call", ({ input }) => void Object.assign(input, { to: "b" }));
    const hooks = "tool_call tool_permission tool_execution_start tool_result tool_execution_end tool_settled";
    for (const hook of hooks.split(" ")) pi.on(hook, ({ effects }) => void seen.push(effects));
    pi.on("tool_call", ({ effects }) => void seen.push(effects), { order: "last" });
  });
  await t.callTool("copy", { from: "a" });
  expect(seen).toEqual(Array(7).fill({ reads: [at("a")], writes: [at("b")], runs: [], fetches: [] }));
});

test("the option effect picks calls by what they do", async () => {
  const t = testHost();
  await t.activate((pi) => {
    pi.registerTool(copy);
    pi.on("tool_permission", () => ({ decision: "deny", reason: "No writes" }), { effect: ["writes", "runs"] });
    expect(() => pi.on("tool_call", () => {}, { effect: "write" })).toThrow("takes reads, writes, runs, fetches");
    expect(() => pi.on("turn_end", () => {}, { effect: "writes" })).toThrow("has no option effect");
  });
  expect((await t.callTool("copy", { from: "a" })).text).toBe("copied");
  expect((await t.callTool("copy", { from: "a", to: "b" })).text).toContain("No writes");
});

test.each([
  ["throws", () => Promise.reject(new Error("unknown target")), "unknown target"],
  ["has a slip", () => ({ write: ["a"] }), "The effects of t"],
  ["gives nothing", () => {}, "The effects of t"],
])("a call does not run when its effects %s", async (_, effects, message) => {
  const execute = vi.fn();
  const t = testHost();
  await t.activate((pi) => void pi.registerTool(tool("t", { effects, execute })));
  expect(await t.callTool("t")).toMatchObject({ isError: true, text: expect.stringContaining(message) });
  expect(execute).not.toHaveBeenCalled();
});

test("a host's answer that is no verdict refuses the call", async () => {
  const t = testHost({ bridge: { toolCalls: { authorize: () => "No" } } });
  await t.activate((pi) => void pi.registerTool(copy));
  expect((await t.callTool("copy", { from: "a" })).text).toContain("{ outcome, reason }");
});
