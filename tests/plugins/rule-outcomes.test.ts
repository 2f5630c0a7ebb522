// What Claude Code's rules did with each call, as peer/peer.check.ts recorded it.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { Scratch } from "../support/index.ts";
import { startPiHost } from "./peer/observe.ts";
import { lenient, observeRules, withStandIns } from "./peer/observe-rules.ts";
import { RULE_CASES } from "./peer/rule-cases.ts";

const theirs = JSON.parse(readFileSync(new URL("peer/rule-outcomes.json", import.meta.url), "utf8"));
const scratch = withStandIns(new Scratch());
afterAll(() => scratch.dispose());
const piHost = await startPiHost(scratch);

test.each(Object.keys(RULE_CASES))("%s: no rule restricts less or allows more than in Claude Code", async (name) => {
  expect(lenient(RULE_CASES[name], await observeRules(piHost, RULE_CASES[name]), theirs[name])).toEqual([]);
});
