// Runs each case under Claude Code and under pi-host. With `--update`, it rewrites the outcomes that the suite holds us to.
import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { claudeAgentAcp } from "../../../bench/src/compare/contenders.ts";
import { Scratch, startAgent, startModel } from "../../support/index.ts";
import { CASES } from "./cases.ts";
import { observe, type Subject, startPiHost } from "./observe.ts";
import { lenient, observeRules, withStandIns } from "./observe-rules.ts";
import { RULE_CASES } from "./rule-cases.ts";

const [ours, theirs] = [withStandIns(new Scratch()), withStandIns(new Scratch())];
const outcomes = {};
const ruleOutcomes = {};
let piHost: Subject;
let peer: Subject;

async function startPeer(scratch: Scratch): Promise<Subject> {
  const model = await startModel(scratch, { api: "anthropic" });
  const write = (path: string, content: object) => scratch.write(path.replace(/^home/, scratch.userHome), content);
  const contender = claudeAgentAcp(process.env.PEERS ?? join(homedir(), ".cache/pi-host-bench"));
  const { command, args, env } = contender.prepare({ write, env: {} }, model.url);
  // Otherwise it makes requests of its own between prompts, and a subagent outlasts its call.
  const quiet = { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false", CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" };
  const agent = await startAgent(scratch, { command: [command, ...args], env: { ...env, ...quiet } });
  const spell: Subject["spell"] = (name, input, project) => ({
    name,
    args: input.file_path ? { ...input, file_path: join(project, input.file_path) } : input,
  });
  return { scratch, model, agent, spell };
}

beforeAll(async () => {
  [piHost, peer] = [await startPiHost(ours), await startPeer(theirs)];
});
afterAll(async () => {
  await ours.dispose();
  // The peer sends notifications of its own, which our check of the frames does not know.
  await theirs.dispose().catch((error) => expect(error.message).toContain("invalid output"));
});

test.each(Object.keys(CASES))("%s", async (name) => {
  outcomes[name] = await observe(peer, CASES[name]);
  expect(await observe(piHost, CASES[name])).toEqual(outcomes[name]);
});

test("the outcomes that are kept are Claude Code's", async () => {
  const lines = Object.entries(outcomes).map(([name, outcome]) => `${JSON.stringify({ name, ...outcome })}\n`);
  await expect(lines.join("")).toMatchFileSnapshot("outcomes.jsonl");
});

test.each(Object.keys(RULE_CASES))("rules: %s", async (name) => {
  ruleOutcomes[name] = await observeRules(peer, RULE_CASES[name]);
  expect(lenient(RULE_CASES[name], await observeRules(piHost, RULE_CASES[name]), ruleOutcomes[name])).toEqual([]);
});

test("rules: the outcomes that are kept are Claude Code's", async () => {
  await expect(`${JSON.stringify(ruleOutcomes, null, 2)}\n`).toMatchFileSnapshot("rule-outcomes.json");
});
