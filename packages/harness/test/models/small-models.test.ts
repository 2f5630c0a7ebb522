import { describe, expect, test } from "vitest";
import { scratch } from "../helpers.ts";
import { delta, providerAt, responding, serve, streaming } from "./support.ts";

const tokensOf = (body) => Math.ceil(JSON.stringify([body.tools, body.messages]).length / 4);
const says = (content: string, reason = "stop") => [delta({ content }, reason)];
const calls = (name: string, ...inputs: object[]) => [
  delta({ tool_calls: inputs.map((input, index) => ({ index, function: { name, arguments: input } })) }, "tool_calls"),
];
const counting = (prompt_tokens: number, completion_tokens = 3) => ({ usage: { prompt_tokens, completion_tokens } });
const words = (word: string, bytes: number) => `${word} `.repeat(bytes / (word.length + 1));
const lines = (word: string, bytes: number) => `${words(word, 78)}\n`.repeat(bytes / 79);

/** A session on a local server that holds `holds` tokens. It writes summaries, and else takes its answers from `script`. */
async function onServer({ holds = 1e9, model = {}, wording = "Context size has been exceeded.", files = {} } = {}) {
  const [script, sent, overflows] = [[], [], []];
  const server = await serve((response) => {
    const body = JSON.parse(server.requests.at(-1).body);
    if (tokensOf(body) > holds) {
      overflows.push(body);
      return responding(400, { error: { message: wording } })(response);
    }
    if (body.tools) sent.push(JSON.stringify(body.messages));
    const events = body.tools ? (script.shift() ?? says("ok")) : says("THE SUMMARY");
    const usage = events.some((event) => event.usage) ? [] : [counting(tokensOf(body))];
    streaming(...events, ...usage, "[DONE]")(response);
  });
  const s = scratch({ ...providerAt(server.url, undefined, model), ...files });
  const open = (options = {}) => s.open(options, s.environment({ model: "local/m" }));
  return { ...(await open()), open, script, sent, overflows };
}

describe.each([
  ["names its window", "The prompt is longer than the maximum model length of 8000."],
  ["does not name its window", "Context size has been exceeded."],
])("a server of 8,000 tokens that %s", (_name, wording) => {
  test("refuses a paste of 40 KB, and the session goes on without it, also after a restart", async () => {
    const { harness, notices, open, sent } = await onServer({ holds: 8_000, wording });
    await harness.prompt("Remember the milk");
    await expect(harness.prompt(words("paste", 40_000))).rejects.toThrow(wording);
    expect(notices).toEqual([expect.stringContaining("contextWindow"), expect.stringContaining("too long")]);
    await harness.prompt("Go on");
    await harness.close();
    await (await open({ sessionId: harness.sessionId })).harness.prompt("And on");
    expect(sent.at(-1)).toMatch(/milk.*Go on.*And on/);
    expect(sent.at(-1)).not.toContain("paste");
  });

  test("goes on after a result that is larger than its window", async () => {
    const files = { "project/a": lines("result", 46_000) };
    const { harness, script, sent } = await onServer({ holds: 8_000, wording, files });
    script.push(calls("read", { path: "a" }));
    expect(await harness.prompt("Read it")).toMatchObject({ stopReason: "end_turn" });
    expect(sent.at(-1)).toContain("THE SUMMARY");
  });

  test("can compact a conversation that is far larger than its window", async () => {
    const { harness, open, sent } = await onServer({ holds: 8_000, wording });
    await harness.setModel("offline/scripted");
    await harness.prompt(words("paste", 100_000));
    await harness.setModel("local/m");
    await harness.close();
    const again = await open({ sessionId: harness.sessionId });
    expect(await again.harness.prompt("/compact")).toEqual({ stopReason: "handled" });
    await again.harness.prompt("Go on");
    expect(sent).toEqual([expect.stringContaining("THE SUMMARY")]);
  });
});

test("three results of 46 KB fit a window of 32,000 tokens, and each says where the rest is", async () => {
  const files = Object.fromEntries(["a", "b", "c"].map((name) => [`project/${name}`, lines(name.repeat(5), 46_000)]));
  const { harness, script, sent, overflows } = await onServer({ holds: 32e3, model: { contextWindow: 32e3 }, files });
  script.push(calls("read", { path: "a" }, { path: "b" }, { path: "c" }));
  await harness.prompt("Read them");
  expect(overflows).toEqual([]);
  expect(sent.at(-1).match(/Read the whole result/g)).toHaveLength(3);
});

test.each([
  ["declared", { contextWindow: 32_000 }],
  ["not declared", {}],
])("a length stop with the context full leads to a compaction when the window is %s", async (_name, model) => {
  const { harness, script, sent } = await onServer({ model });
  await harness.prompt(words("early", 4_000));
  script.push([...says("Well I", "length"), counting(31_997)]);
  expect(await harness.prompt("More")).toMatchObject({ stopReason: "end_turn" });
  expect(sent.at(-1)).toContain("THE SUMMARY");
  expect(sent.at(-1)).not.toContain("Well I");

  script.push([...says("A long one", "length"), counting(17_000, 15_000)]);
  expect(await harness.prompt("More")).toMatchObject({ stopReason: "max_tokens" });
});

test("a server's own limit on output is not taken for a full context", async () => {
  const { harness, script, notices } = await onServer();
  await harness.prompt("Hello");
  script.push([...says("Cut", "length"), counting(40_000, 4_096)]);
  expect([(await harness.prompt("More")).stopReason, notices]).toEqual(["max_tokens", []]);
});

test("the estimate leads to a compaction when the server counts no prompt tokens", async () => {
  const { harness, script, sent } = await onServer({ model: { contextWindow: 16_000 } });
  for (let prompt = 0; prompt < 4; prompt++) {
    script.push([...says("ok"), counting(0)]);
    await harness.prompt(words("filler", 14_000));
  }
  expect(sent.at(-1)).toContain("THE SUMMARY");
});

test("a run that ends with reasoning alone, or with nothing at all, gets a notice", async () => {
  const { harness, script, notices } = await onServer();
  script.push(calls("ls", {}), [delta({ reasoning_content: "Hm" }, "stop")], calls("ls", {}), says(""));
  await harness.prompt("One");
  await harness.prompt("Two");
  expect(notices).toEqual(["The model reasoned, but gave no answer.", "The model gave an empty answer."]);
});

describe("a call that keeps failing", () => {
  const [a, b] = [calls("read", { path: "a" }), calls("read", { path: "b" })];

  test.each([
    ["alone", [a], 6],
    ["in turn with another", [a, b], 11],
    ["in turn with one that works", [calls("ls", {}), a], 12],
  ])("%s earns a reminder, and then ends the run", async (_name, round, requests) => {
    const { harness, script, sent, notices } = await onServer();
    script.push(...Array(20).fill(round).flat());
    expect(await harness.prompt("Go")).toMatchObject({ stopReason: "max_turn_requests" });
    expect(sent).toHaveLength(requests);
    expect(sent.at(-1)).toContain("The same read call has failed 3 times");
    expect(notices).toEqual(["The same read call has failed 6 times, so the run is stopped."]);
  });

  test("may go on while something new is tried in between", async () => {
    const { harness, script } = await onServer();
    for (let limit = 1; limit < 9; limit++) script.push(a, calls("ls", { limit }));
    expect(await harness.prompt("Go")).toMatchObject({ stopReason: "end_turn" });
  });
});
