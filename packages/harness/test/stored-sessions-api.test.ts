import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./helpers.ts";

const MEMORY = join(import.meta.dirname, "../../../examples/session-memory");

test("an extension reads this project's sessions as they stand, and no other's", async () => {
  const s = scratch({ "project/.git/HEAD": "", "project/api/a": "", "other/a": "" });
  const talk = async (cwd, ...prompts) => {
    const { harness } = await s.open({ cwd: s.path(cwd) });
    for (const prompt of prompts) await harness.prompt(prompt);
    return harness;
  };
  const open = await talk("project/api", "The port is 8081", "The port is wrong", "/undo");
  const foreign = await talk("other", "The port is 9");
  const log = () => readFileSync(s.path(`home/sessions/${open.sessionId}.jsonl`), "utf8");
  const before = log();
  let api;
  const keep = (pi) => {
    api = pi;
  };
  const { call } = await s.open(
    {},
    s.environment({ extensionPaths: [MEMORY], extensions: [{ name: "keep", activate: keep }] }),
  );

  const found = await call("search_sessions", { words: "port" });

  expect(found).toContain("8081");
  expect(found).not.toMatch(/wrong|is 9/);
  expect(log()).toBe(before);
  for (const id of [foreign.sessionId, "../auth", "missing"]) {
    await expect(api.readSession(id)).rejects.toMatchObject({ code: "invalid_argument" });
  }
});
