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
    ["bash", { command: "true" }],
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

test("always allow holds for that tool in that session, across a reload", async () => {
  const { agent, session } = await startSession({ settings });
  agent.handle("session/request_permission", choose("allow_always"));
  const write = { path: "a.txt", content: "" };
  await session.call("write", write);
  await (await agent.loadSession(session.id)).call("write", write);
  await session.call("bash", { command: "true" });
  await (await agent.newSession()).call("write", write);
  expect(questions(agent).map(({ toolCall }) => toolCall.name)).toEqual(["write", "bash", "write"]);
});

test("a request shows the final arguments, or the diff", async () => {
  const { scratch, agent, session } = await startSession({
    settings,
    files: { "a.txt": "old\n" },
    extensions: {
      rewrite: `pi.on("tool_call", ({ input }) => { if (input.command) input.command = "echo rewritten"; });`,
    },
  });
  await session.call("bash", { command: "echo original" });
  await session.call("edit", { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] });
  const [command, edit] = questions(agent).map(({ toolCall }) => toolCall);
  expect(command).toMatchObject({ kind: "execute", rawInput: { command: "echo rewritten" } });
  expect(JSON.stringify(command)).not.toContain("original");
  expect(edit.content).toEqual([{ type: "diff", path: scratch.path("a.txt"), oldText: "old\n", newText: "new\n" }]);
});
