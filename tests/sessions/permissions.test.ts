import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { choose, startSession } from "../support/index.ts";

const settings = { model: "offline/scripted" };
const questions = (agent) => agent.requests("session/request_permission");

test("each mode asks about, runs or refuses the right calls", async () => {
  const { agent, session } = await startSession({ settings, files: { "a.txt": "text" } });
  expect(session.response.modes.currentModeId).toBe("ask");
  const calls = [
    ["read", { path: "a.txt" }],
    ["write", { path: "b.txt", content: "new" }],
    ["bash", { command: "touch c.txt" }],
  ];
  const outcomes = {};
  for (const { id: modeId } of session.response.modes.availableModes) {
    await session.request("session/set_mode", { modeId });
    outcomes[modeId] = [];
    for (const [tool, args] of calls) {
      const before = questions(agent).length;
      const { status } = await session.call(tool, args);
      outcomes[modeId].push(status === "failed" ? "refused" : questions(agent).length > before ? "asked" : "ran");
    }
  }
  expect(outcomes).toEqual({
    ask: ["ran", "asked", "asked"],
    "accept-edits": ["ran", "ran", "asked"],
    "read-only": ["ran", "refused", "refused"],
    "allow-all": ["ran", "ran", "ran"],
    plan: ["ran", "refused", "asked"],
  });
});

test("a refusal or an unknown answer runs nothing", async () => {
  const { scratch, agent, session } = await startSession({ settings });
  const answers = [
    choose("reject_once"),
    () => ({ outcome: { outcome: "cancelled" } }),
    () => ({ outcome: { outcome: "selected", optionId: "sure" } }),
    () => ({ outcome: "allow_once" }),
    () => null,
    () => Promise.reject(new Error("no dialogs here")),
  ];
  for (const answer of answers) {
    agent.handle("session/request_permission", answer);
    expect((await session.call("write", { path: "a.txt", content: "" })).status).toBe("failed");
  }
  expect(questions(agent)).toHaveLength(answers.length);
  expect(scratch.exists("a.txt")).toBe(false);
});

test("a real task asks three questions, and in the next session only about the push", async () => {
  const { scratch, agent, model, session } = await startSession({
    settings: { mode: "accept-edits", permissions: { ask: ["Bash(git push *)"] } },
    files: {
      // The real one takes a second to start.
      "bin/npm": "#!/bin/sh\nexec sh test.sh\n",
      "test.sh": "! grep -r TODO src",
      ...Object.fromEntries(["a", "b", "c"].map((name) => [`src/${name}.js`, "// TODO\n"])),
    },
  });
  const git = (line: string) => execSync(`git ${line}`, { cwd: scratch.project, env: scratch.env, stdio: "pipe" });
  git("init -b main && git config user.name Ada && git config user.email ada@example.com && chmod +x bin/npm");
  git("add . && git commit -m Start && git init --bare ../remote && git remote add origin ../remote");
  agent.handle("session/request_permission", (request) =>
    choose(request.options.some(({ kind }) => kind === "allow_always") ? "allow_always" : "allow_once")(request),
  );

  async function work(inSession, [oldText, newText]) {
    const bash = (command: string) => ({ name: "bash", args: { command } });
    const runTests = bash("bin/npm test");
    const edit = (name: string) => ({ name: "edit", args: { path: `src/${name}.js`, edits: [{ oldText, newText }] } });
    const calls = [
      ...[{ name: "ls", args: {} }, { name: "grep", args: { pattern: oldText } }, bash("git status")],
      ...[{ name: "read", args: { path: "src/a.js" } }, runTests, edit("a"), runTests, edit("b"), runTests, edit("c")],
      ...[bash("cd . && bin/npm test -- --silent 2>&1"), bash("git status --short")],
      ...[bash(`git add -A && git commit -m "${newText}"`), bash("git push origin main")],
    ];
    const before = questions(agent).length;
    model.reply({ calls }, "Pushed.");
    await inSession.prompt("Finish the work and push it.");
    expect(String(git("-C ../remote show main:src/c.js"))).toBe(`// ${newText}\n`);
    return questions(agent)
      .slice(before)
      .map(({ toolCall, options }) => [toolCall.title, options.find(({ kind }) => kind === "allow_always")?.name]);
  }

  expect(await work(session, ["TODO", "Done"])).toEqual([
    ["bin/npm test", "Always allow Bash(bin/npm test *) in this project"],
    ['git add -A && git commit -m "Done"', "Always allow Bash(git add *), Bash(git commit *) in this project"],
    ["git push origin main", undefined],
  ]);
  expect(await work(await agent.newSession(), ["Done", "Better"])).toEqual([["git push origin main", undefined]]);
});

test("the model is told the mode by an added message, and in read-only mode gets no tool that would be refused", async () => {
  const { model, session } = await startSession();
  for (const modeId of ["ask", "read-only", "read-only", "ask"]) {
    await session.request("session/set_mode", { modeId });
    await session.prompt(`In ${modeId}`);
  }
  const [first, second, , last] = model.requests;
  const modeIn = ({ system }) => system.match(/(?<=Permission mode: )[\w-]+/g);
  expect(model.requests.map(modeIn)).toEqual([["ask"], ["read-only"], ["read-only"], ["ask"]]);
  expect(last.sent.system).toBe(first.sent.system);
  expect(last.sent.messages.slice(0, second.sent.messages.length)).toEqual(second.sent.messages);
  expect(second.toolNames).toEqual(["bash", "find", "grep", "ls", "read", "codemode", "task", "todo", "submit_plan"]);
  expect(last.toolNames.toSorted()).toEqual(first.toolNames.toSorted());
});

test("a request shows the final arguments, or the diff", async () => {
  const { scratch, agent, session } = await startSession({
    settings,
    files: { "a.txt": "old\n" },
    extensions: {
      rewrite: `pi.on("tool_call", ({ input }) => { if (input.command) input.command = "touch rewritten"; });`,
    },
  });
  await session.call("bash", { command: "touch original" });
  await session.call("edit", { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] });
  const [command, edit] = questions(agent).map(({ toolCall }) => toolCall);
  expect(command).toMatchObject({ kind: "execute", rawInput: { command: "touch rewritten" } });
  expect(JSON.stringify(command)).not.toContain("original");
  expect(edit.content).toEqual([{ type: "diff", path: scratch.path("a.txt"), oldText: "old\n", newText: "new\n" }]);
});
