import { expect, test } from "vitest";
import { createScratch, eventually, startSession } from "../support/index.ts";
import { startTask } from "./permissions-task.ts";

const files = {
  "AGENTS.md": "Run the tests with: node check.mjs\n",
  "src/sum.mjs": "export const sum = (a, b) => a - b;\r\n",
  "check.mjs": `import { equal } from "node:assert";
    import { sum } from "./src/sum.mjs";
    equal(sum(2, 3), 5, "sum is wrong");
    console.log("all tests pass");`,
};

const call = (name: string, args: object) => ({ calls: [{ name, args }] });
const edit = (oldText: string, newText: string) => call("edit", { path: "src/sum.mjs", edits: [{ oldText, newText }] });
const runTests = call("bash", { command: "node check.mjs" });

test.each(["none", "all"])("a day's work, for a client with %s of the capabilities", async (capabilities) => {
  const { scratch, agent, model, session, restart } = await startSession({
    capabilities,
    files,
    settings: { compaction: { keepRecentTokens: 20 } },
  });

  model.reply(
    {
      calls: [
        { name: "grep", args: { pattern: "sum =" } },
        { name: "read", args: { path: "src/sum.mjs" } },
      ],
    },
    runTests,
    async () => {
      expect(await session.steer("Add a comment too")).toEqual({ outcome: "injected" });
      return edit("a - b", "a + b");
    },
    edit("export", "// Adds.\nexport"),
    runTests,
    "Fixed, with a comment.",
  );
  const fix = await session.prompt("The tests fail. Fix that.");
  expect(model.requests[0].system).toContain("node check.mjs");
  expect(model.requests[3].messages.at(-1).text).toBe("Add a comment too");
  expect(fix.toolCalls).toMatchObject([
    { kind: "search", output: expect.stringContaining("src/sum.mjs") },
    { kind: "read", output: expect.stringContaining("a - b") },
    { kind: "execute", status: "failed", output: expect.stringContaining("sum is wrong") },
    { kind: "edit", status: "completed" },
    { kind: "edit", status: "completed" },
    { kind: "execute", status: "completed", output: expect.stringContaining("all tests pass") },
  ]);
  expect(scratch.read("src/sum.mjs")).toBe("// Adds.\r\nexport const sum = (a, b) => a + b;\r\n");
  const throughEditor = capabilities === "all" ? 2 : 0;
  expect(agent.requests("fs/write_text_file")).toHaveLength(throughEditor);

  model.fallback = "SUMMARY: sum was fixed.";
  await session.prompt("/compact");

  model.reply(call("bash", { command: "echo once >> released; sleep 600" }));
  session.prompt("Release it.");
  await eventually(() => expect(scratch.read("released")).toBe("once\n"));
  await agent.crash();

  const loaded = await restart();
  expect(loaded.shown.userText).toBe("The tests fail. Fix that.Add a comment tooRelease it.");
  model.reply(runTests, "Still green.");
  expect(await loaded.prompt("Where were we?")).toMatchObject({ stopReason: "end_turn", text: "Still green." });
  expect(model.lastRequest.text).toMatch(
    /SUMMARY: sum was fixed.*Release it.*interrupted.*Where were we.*all tests pass/s,
  );
  expect(model.lastRequest.text).not.toContain("sum is wrong");
  expect(scratch.read("released")).toBe("once\n");
});

test("a real task asks at most four questions with always, and none in the next session", async () => {
  const work = await startTask(createScratch());
  expect(await work("First", "Second")).toEqual([
    "Always allow Bash(npx vitest *) in this project",
    "Always allow Bash(npx tsc *) in this project",
    "Always allow Bash(git add *), Bash(git commit *) in this project",
  ]);
  expect(await work("Second", "Third")).toEqual([]);
});
