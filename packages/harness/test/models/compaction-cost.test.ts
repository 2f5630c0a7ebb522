import { afterEach, expect, test, vi } from "vitest";
import { fitMessages } from "../../src/agent/carried.ts";
import { scratch } from "../helpers.ts";
import { delta, providerAt, responding, serve, streaming } from "./support.ts";

afterEach(() => vi.useRealTimers());

const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 0 };
const wait = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000);
const isSummary = (body) => /summary that (replaces|will replace)/.test(JSON.stringify(body.messages));

/** A model with a window of a million tokens, which says that each request had `state.tokens`, all from its cache. */
async function onServer({ cost = PRICES, settings = {} } = {}) {
  const state = { tokens: 1_000, worksOn: false };
  const bodies = [];
  const server = await serve((response) => {
    const body = JSON.parse(server.requests.at(-1).body);
    bodies.push(body);
    const prompt_tokens = state.tokens;
    const usage = { prompt_tokens, completion_tokens: 5, prompt_tokens_details: { cached_tokens: prompt_tokens } };
    let answer = delta({ content: isSummary(body) ? "THE SUMMARY" : "words ".repeat(20_000) }, "stop");
    if (state.worksOn && isSummary(body) && body.tools) {
      answer = delta({ tool_calls: [{ index: 0, function: { name: "ls", arguments: "{}" } }] }, "tool_calls");
    }
    streaming(answer, { usage }, "[DONE]")(response);
  });
  const s = scratch({
    ...providerAt(server.url, undefined, { contextWindow: 1e6, cost }),
    "home/settings.json": settings,
  });
  const { harness } = await s.open({}, s.environment({ model: "local/m" }));
  await harness.prompt("One");
  /** Lets the context grow to that size. */
  const growTo = async (tokens: number) => {
    state.tokens = tokens;
    await harness.prompt("Two");
    state.tokens = 1_000;
  };
  /** The kinds of the summary requests that the next prompt makes. */
  const summariesAt = async (prompt = "Three") => {
    const from = bodies.length;
    await harness.prompt(prompt);
    return bodies
      .slice(from)
      .filter(isSummary)
      .map(({ tools }) => (tools ? "cached" : "shortened"));
  };
  return { state, bodies, growTo, summariesAt };
}

test.each([
  [190_000, 0, {}, []],
  [210_000, 0, {}, ["cached"]],
  [400_000, 0, {}, ["shortened"]],
  [210_000, 0, { settings: { compaction: { maxTokens: 300_000 } } }, []],
  [210_000, 0, { settings: { compaction: { enabled: false } } }, []],
  [110_000, 4, {}, []],
  [110_000, 6, {}, ["shortened"]],
  [90_000, 6, {}, []],
  [110_000, 6, { cost: { input: 0, output: 0 } }, []],
  [110_000, 50, { settings: { cacheRetention: "long" } }, []],
  [110_000, 70, { settings: { cacheRetention: "long" } }, ["shortened"]],
])(
  "at %i tokens, after %i minutes, with %j, the summary's requests are %j",
  async (tokens, minutes, options, kinds) => {
    const { growTo, summariesAt } = await onServer(options);
    await growTo(tokens);
    wait(minutes);
    expect(await summariesAt()).toEqual(kinds);
    expect(await summariesAt("Four")).toEqual([]);
  },
);

test("a cached request for a summary continues the last one, and a model that works on is asked the other way", async () => {
  const { state, bodies, growTo, summariesAt } = await onServer();
  await growTo(50_000);
  const last = bodies.at(-1);
  state.worksOn = true;
  expect(await summariesAt("/compact Keep the dates")).toEqual(["cached", "shortened"]);
  const { messages, tools } = bodies.at(-2);
  expect(tools).toEqual(last.tools);
  // The words of the request join the user's last.
  expect(messages.slice(0, last.messages.length - 1)).toEqual(last.messages.slice(0, -1));
  expect(JSON.stringify(messages.at(-1))).toContain("Keep the dates");
});

test("cacheRetention asks the provider for its longer cache", async () => {
  const server = await serve(responding(400, { error: { message: "No" } }));
  for (const cacheRetention of ["short", "long"]) {
    const s = scratch({ ...providerAt(server.url, "anthropic-messages"), "home/settings.json": { cacheRetention } });
    const { harness } = await s.open({}, s.environment({ model: "local/m" }));
    await expect(harness.prompt("Hello")).rejects.toThrow("No");
  }
  expect(server.requests.map(({ body }) => body.includes('"ttl":"1h"'))).toEqual([false, true]);
});

test("the user's messages fit their bound: a paste is cut before a rule, and the first outlasts the others", () => {
  const kept = fitMessages(["The task.", "x".repeat(50_000), "No tabs.", "go", "go"], 2_000);
  expect(kept).toEqual(["The task.", expect.stringContaining("left out"), "No tabs.", "go"]);
  expect(kept.join("").length).toBeLessThanOrEqual(2_000);

  const many = Array.from({ length: 100 }, (_, index) => `${index} ${"y".repeat(1_000)}`);
  expect(fitMessages(many, 1_200).map((text) => Number.parseInt(text, 10))).toEqual([0, 98, 99]);
});
