import { expect, test } from "vitest";
import { floor } from "../../bench/src/compare/contenders.ts";
import { Ledger } from "../../bench/src/compare/ledger.ts";
import { measureLongBill } from "../../bench/src/compare/long-bill.ts";
import { targetRows } from "../../bench/src/compare/report.ts";
import { measureShortBill } from "../../bench/src/compare/short-bill.ts";
import { Agent } from "../../bench/src/rig/agent.ts";
import { InstantModel } from "../../bench/src/rig/model.ts";
import { piHostLaunch } from "../../bench/src/rig/pi-host.ts";
import { serverEntry } from "../../bench/src/rig/programs.ts";
import { Scratch } from "../../bench/src/rig/scratch.ts";
import { Session } from "../../bench/src/rig/session.ts";

test.each([
  ["pi-host", piHostLaunch],
  ["the floor", floor.prepare],
])("the benchmarks' client, model and server get %s through one checked MCP call", async (_, prepare) => {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  await using agent = new Agent(prepare(scratch, model.url));
  await agent.initialize();
  const session = await Session.open({ agent, model, cwd: scratch.project }, [serverEntry("bare")]);
  await expect(session.callServer()).resolves.toBeUndefined();
});

test("the ledger charges 1.25 for what is new and 0.1 for what it has seen, and a new tool makes all of it new", () => {
  const ledger = new Ledger();
  const [tools, system, said] = [[{ name: "a" }], "s".repeat(4_000), { role: "user", content: "u".repeat(4_000) }];
  const billOf = (body, now = 0) => {
    const before = ledger.bill;
    ledger.charge(body, { chunks: [] }, now);
    return Math.round((ledger.bill - before) / 100) * 100;
  };
  expect(billOf({ tools, system, messages: [said] })).toBe(2_500);
  expect(billOf({ tools, system, messages: [said, said] })).toBe(1_500);
  expect(ledger.misses).toBe(0);
  expect(billOf({ tools: [...tools, { name: "b" }], system, messages: [said, said] })).toBe(3_800);
  expect(ledger.misses).toBe(1);
  expect(billOf({ tools, system, messages: [said] }, 4 * 60_000)).toBe(200);
  expect(billOf({ tools, system, messages: [said] }, 10 * 60_000), "after the cache has expired").toBe(2_500);
});

test("four searches among a real server's 99 tools cost pi-host no miss", async () => {
  expect(await measureShortBill({ prepare: piHostLaunch }, 4)).toMatchObject({ requests: 12, misses: 0 });
});

test("in the long session every result reaches the model, also past a summary, and the summary is charged", async () => {
  const prepare = (scratch, modelUrl) => {
    scratch.write("home/.pi-host/settings.json", { compaction: { maxTokens: 15_000 } });
    return piHostLaunch(scratch, modelUrl);
  };
  const { ledger, summaries } = await measureLongBill({ prepare }, { prompts: 2, movesClock: false });
  expect(summaries).toBeGreaterThan(0);
  expect(ledger.requests).toBe(18 + summaries);
  expect(ledger.outputTokens).toBeGreaterThan(18 * 200 + summaries * 2_000);
});

test("a target is judged by pi-host's worst set-up against the best peer", () => {
  const roles = [
    ["pi-host", 5],
    ["pi-host", 6],
    ["cold", 9],
    ["peer", 20],
    ["peer", 10],
    ["floor", 1],
  ];
  const values = new Map(roles.map(([role, value]) => [{ role, name: `${role} ${value}` }, value]));
  const rows = targetRows([0.6, 0.5].map((target) => ({ label: "Start", unit: "ms", values, target })));
  expect(rows).toEqual([
    ["Start", "6 ms", "10 ms (peer 10)", "0.60", "0.60: met"],
    ["Start", "6 ms", "10 ms (peer 10)", "0.60", "0.50: **missed**"],
  ]);
});
