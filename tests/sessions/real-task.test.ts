import { execSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { choose, createScratch, eventually, startAgent, startModel, startSession } from "../support/index.ts";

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
  const names = ["a", "b", "c"];
  const scratch = createScratch();
  const model = await startModel(scratch);
  scratch.settings({ mode: "accept-edits" });
  scratch.write(".env", "KEY=1\n");
  scratch.write(".gitignore", ".env\n");
  for (const name of names) scratch.write(`src/${name}.ts`, "// First\n");
  // The real tools would take seconds to start.
  chmodSync(scratch.write("../bin/npx", '#!/bin/sh\necho "ran $*"\n'), 0o755);
  scratch.env.PATH = scratch.path("../bin") + delimiter + scratch.env.PATH;
  const agent = await startAgent(scratch);
  const git = (line: string) =>
    String(execSync(`git ${line}`, { cwd: scratch.project, env: scratch.env, stdio: "pipe" }));
  git(
    "init -b main && git config user.name Ada && git config user.email ada@example.com && git add . && git commit -m Start",
  );
  agent.handle("session/request_permission", choose("allow_always"));

  async function work(inSession, oldText: string, newText: string) {
    const bash = (command: string) => ({ name: "bash", args: { command } });
    const explore = [
      "git status",
      "git log --oneline -5",
      "ls -la src",
      `grep -rn ${oldText} src`,
      "cat src/a.ts | head -20",
      "find src -name '*.ts' | sort",
      "wc -l src/*.ts",
    ];
    const calls = [
      ...explore.map(bash),
      ...names.map((name) => ({ name: "edit", args: { path: `src/${name}.ts`, edits: [{ oldText, newText }] } })),
      ...[...names, ""].map((name) => bash(`npx vitest run ${newText}/${name} 2>&1 | tail -20`)),
      ...["npx tsc --noEmit", "git diff --stat"].map(bash),
      bash(`git add -A && git commit -m "$(cat <<'EOF'\nSay ${newText}\n\nIt's what \`a\` needs.\nEOF\n)"`),
    ];
    const before = agent.requests("session/request_permission").length;
    model.reply({ calls }, "Done.");
    const { toolCalls } = await inSession.prompt("Change the comments, test and commit.");
    expect(toolCalls.map(({ status }) => status)).toEqual(calls.map(() => "completed"));
    expect(git("log -1 --format=%s").trim()).toBe(`Say ${newText}`);
    return agent
      .requests("session/request_permission")
      .slice(before)
      .map(({ options }) => options.find(({ kind }) => kind === "allow_always")?.name);
  }

  expect(await work(await agent.newSession(), "First", "Second")).toEqual([
    "Always allow Bash(npx vitest *) in this project",
    "Always allow Bash(npx tsc *) in this project",
    "Always allow Bash(git add *), Bash(git commit *) in this project",
  ]);
  expect(await work(await agent.newSession(), "Second", "Third")).toEqual([]);
});
