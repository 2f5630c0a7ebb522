import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

async function systemPromptWith(settings) {
  const { session, model, scratch } = await startSession({ settings });
  await session.prompt("Hello");
  return model.lastRequest.system.replace(scratch.project, "/home/someone/projects/".padEnd(150, "x"));
}

test("the whole system prompt says how to work in at most 2,500 characters", async () => {
  const prompt = await systemPromptWith({ mode: "accept-edits" });
  expect(prompt.length).toBeLessThanOrEqual(2_500);
  expect(prompt).toMatch(/Search before you read.*rather than rewrite.*Verify.*Commit, push.*with todo.*with task/s);
});

test("it names no tool that is turned off or that the mode leaves out", async () => {
  const off = { enabled: false };
  const prompt = await systemPromptWith({
    mode: "read-only",
    extensions: { "builtin-todo": off, "builtin-task": off },
  });
  expect(prompt).toContain("Search before you read");
  expect(prompt).not.toMatch(/\b(todo|with task|subagent|edit|write)\b/i);
});
