// What Claude Code did with each case, as peer/peer.check.ts recorded it.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { EVENTS } from "../../packages/pi-plugins/src/formats/hooks.ts";
import { Scratch } from "../support/index.ts";
import { CASES } from "./peer/cases.ts";
import { observe, startPiHost } from "./peer/observe.ts";

const lines = readFileSync(new URL("peer/outcomes.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");
const outcomes = new Map(lines.map((line) => JSON.parse(line)).map(({ name, ...outcome }) => [name, outcome]));
const [scratch, slowScratch] = [new Scratch(), new Scratch()];
afterAll(() => Promise.all([scratch.dispose(), slowScratch.dispose()]));

const piHost = await startPiHost(scratch);
// A Notification hook runs after six seconds, so that case has an agent of its own, beside the others.
const notified = startPiHost(slowScratch).then((subject) => observe(subject, CASES.Notification));
// Its own test reports a failure. A run that filters that test out ends the agent early.
notified.catch(() => {});

test("Claude Code has run a hook of every event that we support", () => {
  const inputs = [...outcomes.values()].flatMap(({ given }) => Object.values(given).flat());
  expect(new Set(inputs.map((input) => input.hook_event_name))).toEqual(new Set(EVENTS));
});

test.each(Object.keys(CASES))("%s", async (name) => {
  expect(await (name === "Notification" ? notified : observe(piHost, CASES[name]))).toEqual(outcomes.get(name));
});
