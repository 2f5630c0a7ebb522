import { expect, test, vi } from "vitest";
import { createTestHost } from "../src/testing/index.ts";

const { signal } = new AbortController();
const tool = { owner: "other", effects: ({ path }) => ({ reads: [path] }) };
const call = { toolCallId: "1", toolName: "read", input: { path: "a.txt" } };
const says = (text) => ({ content: [{ type: "text", text }] });

test("another agent's tool passes the gates and tool_result, and is never registered", async () => {
  await using host = createTestHost();
  const seen = [];
  await host.activate((pi) => {
    pi.on("tool_call", ({ input }) => void Object.assign(input, { path: "b.txt" }));
    pi.on("tool_permission", ({ effects, owner }) => void seen.push(owner, ...effects.reads));
    pi.on("tool_result", ({ content }) => says(content[0].text.toUpperCase()));
    pi.on("tool_settled", ({ outcome }) => void seen.push(outcome));
  });
  const admitted = await host.host.admitTool(call, signal, tool);
  expect(admitted.prepared.input).toEqual({ path: "b.txt" });
  expect((await admitted.run(async () => says("text"))).result.content).toEqual(says("TEXT").content);
  await admitted.refuse({ outcome: "denied", reason: "Too late" });
  expect(seen).toEqual(["other", "/project/b.txt", "done"]);
  expect(host.host.tools).toEqual([]);
});

test("a gate that fails refuses another agent's tool", async () => {
  await using host = createTestHost();
  await host.activate((pi) => void pi.on("tool_call", () => Promise.reject(new Error("broken"))));
  expect(await host.host.admitTool(call, signal, tool)).toMatchObject({ isError: true, refused: true });
});

test("a registered tool that is refused after its admission settles once and never runs", async () => {
  await using host = createTestHost();
  const [execute, settled] = [vi.fn(), vi.fn()];
  await host.activate((pi) => {
    pi.registerTool({ name: "read", description: "Reads", parameters: { type: "object" }, execute });
    pi.on("tool_settled", ({ outcome }) => void settled(outcome));
  });
  const admitted = await host.host.admitTool(call, signal);
  await admitted.refuse({ outcome: "denied", reason: "No" });
  expect(await admitted.run()).toMatchObject({ refused: true });
  expect([execute.mock.calls, settled.mock.calls]).toEqual([[], [["denied"]]]);
});
