import { Readable, Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Outbox } from "../src/acp/wire/outbox.ts";
import { readMessages } from "../src/acp/wire/read-messages.ts";

async function read(text: string, chunkBytes: number, maxBytes = 1000) {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, index) =>
    bytes.subarray(index * chunkBytes, (index + 1) * chunkBytes),
  );
  const refusals = [];
  const messages = await Array.fromAsync(readMessages(Readable.from(chunks), maxBytes, (each) => refusals.push(each)));
  return { messages, refusals };
}

describe("reading", () => {
  test("gives the same messages however the bytes are cut", async () => {
    const texts = fc.array(fc.string({ unit: "grapheme" }), { maxLength: 5 });
    const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (values, chunkBytes) => {
      const messages = values.map((value) => ({ params: `${value}\u2028` }));
      const lines = messages.map((message) => JSON.stringify(message)).join("\r\n");
      expect(await read(lines, chunkBytes)).toEqual({ messages, refusals: [] });
    });
    await fc.assert(property, { seed: 1 });
  });

  const params = { id: "inner", text: "x".repeat(5000) };
  test.each([
    [{ jsonrpc: "2.0", id: 7, method: "session/prompt", params }, 7],
    [{ params, id: "a-1", method: "session/prompt", jsonrpc: "2.0" }, "a-1"],
    [{ jsonrpc: "2.0", method: "session/cancel", params }, null],
  ])("refuses an overlong line under its own id, and reads on (%#)", async (message, id) => {
    expect(await read(`${JSON.stringify(message)}\n{"id":8}\n`, 300)).toMatchObject({
      refusals: [{ id, error: { code: -32600 } }],
      messages: [{ id: 8 }],
    });
  });

  test("turns an overlong response into an error for the request that waits", async () => {
    const line = JSON.stringify({ jsonrpc: "2.0", id: 3, result: params });
    expect(await read(line, 300)).toMatchObject({ refusals: [], messages: [{ id: 3, error: { code: -32600 } }] });
  });
});

describe("writing to a slow reader", () => {
  function slowOutbox() {
    const frames = [];
    const write = (line, _encoding, done) => setImmediate(frames.push(JSON.parse(line))).then(() => done());
    return { frames, outbox: new Outbox(new Writable({ write })) };
  }
  const update = (sessionId, fields) => ({
    jsonrpc: "2.0",
    method: "session/update",
    params: { sessionId, update: fields },
  });
  const chunk = (sessionId, text, messageId = "m") =>
    update(sessionId, { sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text } });
  const card = (toolCallId, fields) => update("a", { sessionUpdate: "tool_call_update", toolCallId, ...fields });

  test("100,000 steps of two sessions, and of two tools, wait as a few messages", async () => {
    const { frames, outbox } = slowOutbox();
    for (let step = 0; step < 50_000; step++) for (const session of ["a", "b"]) outbox.send(chunk(session, "word "));
    for (let step = 0; step < 50_000; step++)
      for (const tool of ["x", "y"]) outbox.send(card(tool, { title: `${step}` }));
    await outbox.written();
    expect(frames.length).toBeLessThan(20);
    expect(frames.map(({ params }) => params.update.content?.text ?? "").join("")).toBe("word ".repeat(100_000));
    expect(frames.slice(-2)).toEqual([card("x", { title: "49999" }), card("y", { title: "49999" })]);
  });

  test("nothing is folded across a response, a change of status or another message", async () => {
    const messages = () => [
      chunk("a", "0"),
      chunk("a", "1"),
      { jsonrpc: "2.0", id: 1, result: {} },
      chunk("a", "2"),
      chunk("a", "3", "other"),
      card("x", { title: "live" }),
      card("x", { status: "completed" }),
      card("x", { title: "after" }),
      chunk("a", "4", "other"),
    ];
    const { frames, outbox } = slowOutbox();
    const responded = outbox.responded(1).then(() => frames.length);
    for (const message of messages()) outbox.send(message);
    await outbox.written();
    expect(frames).toEqual(messages());
    expect(await responded).toBe(3);
  });
});
