import { describe, expect, test } from "vitest";
import { findFault } from "./acp/schema.ts";
import { createScratch, startAgent, startModel } from "./index.ts";

describe("the frame check", () => {
  const update = (fields) => ({ jsonrpc: "2.0", method: "session/update", params: { sessionId: "s", update: fields } });
  const notice = update({ sessionUpdate: "notice", severity: "info", title: "Hello" });

  test("passes a valid frame", () => {
    expect(findFault(notice, undefined, { session: { notices: {} } })).toBeUndefined();
  });

  test.each([
    [notice, undefined, "not advertised"],
    [update({ sessionUpdate: "tool_call", toolCallId: "1" }), undefined, "not a SessionNotification"],
    [{ jsonrpc: "2.0", id: 1, result: { stopReason: "done" } }, "session/prompt", "not a PromptResponse"],
    [{ jsonrpc: "2.0", id: 1, result: {} }, undefined, "answers no open request"],
    [{ hello: 1 }, undefined, "not JSON-RPC"],
  ])("finds fault %#", (frame, answers, fault) => {
    expect(findFault(frame, answers, {})).toContain(fault);
  });
});

test("an agent that writes anything but JSON-RPC fails the test", async () => {
  const scratch = createScratch();
  const script = scratch.write(
    "noisy.mjs",
    `process.stdin.on("data", () => console.log('hello\\n{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":1}}'));`,
  );
  const agent = await startAgent(scratch, { command: [process.execPath, script] });
  await expect(agent.close()).rejects.toThrow("invalid output");
});

test("the model endpoint refuses what hosted providers refuse", async () => {
  const model = await startModel(createScratch());
  const tool = (name, parameters) => ({ type: "function", function: { name, parameters } });
  const body = {
    tools: [tool("a.b", { type: "object" }), tool("c", { type: "object" }), tool("c", { anyOf: [] })],
    messages: [
      { role: "assistant", tool_calls: [{ id: "1", function: { name: "c", arguments: "{}" } }] },
      { role: "user", content: [{ type: "image_url", image_url: { url: "data:image/svg+xml;base64,PHN2Zz4=" } }] },
    ],
  };
  const response = await fetch(`${model.url}/v1/chat/completions`, { method: "POST", body: JSON.stringify(body) });
  expect(response.status).toBe(400);
  expect(model.refusals.splice(0)).toEqual([
    "illegal tool name a.b",
    "repeated tool name c",
    "the schema of c is not a plain object",
    "the tool call 1 has no result",
    expect.stringContaining("image/svg+xml"),
  ]);
});
