import { expect, test } from "vitest";
import { spawnInTerminal } from "../run/terminal.ts";
import { choose, runCommand, startSession } from "../support/index.ts";

const call = (name: string, args: object) => ({ calls: [{ name, args }] });
const write = call("write", { path: "a.txt", content: "new" });
const submit = call("submit_plan", { plan: "1. Write a.txt" });
const todos = (status: string) => call("todo", { todos: [{ content: "Look", status }] });
const ofKind = (updates, kind: string) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);

test("plan mode edits nothing, asks about commands, lasts a restart, and ends with the user's one yes", async () => {
  const settings = { mode: "accept-edits", permissions: { allow: ["Bash(echo ruled)", "Edit(**)"] } };
  const { agent, model, scratch, session, restart } = await startSession({ settings });
  const questions = (from = agent) => from.requests("session/request_permission").map(({ toolCall }) => toolCall.title);
  expect(session.response.modes.availableModes).toContainEqual({
    id: "plan",
    name: "Plan",
    description: expect.any(String),
  });

  agent.handle("session/request_permission", choose("reject_once"));
  model.reply(write, call("bash", { command: "echo ruled" }), call("bash", { command: "touch asked" }), submit);
  const first = await session.prompt("/plan a new file");
  expect(ofKind(first.updates, "current_mode_update")).toMatchObject([{ currentModeId: "plan" }]);
  expect(first.toolCalls.map(({ status }) => status)).toEqual(["failed", "completed", "failed", "completed"]);
  expect(model.requests).toHaveLength(4);
  expect(model.requests[0].system + model.requests[0].text).toMatch(/Plan mode is on.*a new file/s);
  expect(questions()).toEqual([
    expect.stringContaining("touch asked"),
    expect.stringMatching(/Approve this plan.*Accept edits/),
  ]);
  expect(scratch.exists("a.txt")).toBe(false);

  await agent.close();
  const loaded = await restart();
  expect(loaded.response.modes.currentModeId).toBe("plan");
  loaded.agent.handle("session/request_permission", choose("allow_once"));
  model.reply(write, submit, write, "Done.");
  const second = await loaded.prompt("Go on.");
  expect(second.toolCalls.map(({ status }) => status)).toEqual(["failed", "completed", "completed"]);
  expect(ofKind(second.updates, "current_mode_update")).toMatchObject([{ currentModeId: "ask" }]);
  expect([questions(loaded.agent).length, scratch.read("a.txt")]).toEqual([1, "new"]);
});

test("the task list is the editor's plan, goes back with the conversation, and is replayed", async () => {
  const back = `pi.registerCommand("back", { handler: (_args, ctx) =>
    ctx.navigateTree(ctx.sessionManager.getBranch().findLast(({ message }) => message?.role === "user").id) });`;
  const { agent, model, session, restart } = await startSession({ extensions: { back } });
  const plans = ({ updates }) => ofKind(updates, "plan").map(({ entries }) => entries);
  const started = [[{ content: "Look", status: "in_progress", priority: "medium" }]];
  model.reply(todos("in_progress"), "Started.", todos("completed"), "Done.");
  expect(plans(await session.prompt("Start."))).toEqual(started);
  await session.prompt("Finish.");
  expect(plans(await session.prompt("/back"))).toEqual(started);
  await agent.close();
  const loaded = await restart();
  expect(plans(loaded)).toEqual(started);
  expect(plans(await loaded.prompt("/back"))).toEqual([[]]);
});

test("run prints the list and the plan, --yes approves nothing, and a setting turns each off", async () => {
  const { model, scratch } = await startSession();
  model.reply(todos("in_progress"), submit, write, "My plan.");
  const planned = await runCommand(scratch, ["run", "--mode", "Plan", "--yes", "Go."]);
  expect(planned).toMatchObject({ code: 0, stdout: "My plan.\n", stderr: expect.stringContaining("[>] Look") });
  expect(scratch.exists("a.txt")).toBe(false);

  scratch.settings({ extensions: { "builtin-plan": { enabled: false }, "builtin-todo": { enabled: false } } });
  expect(await runCommand(scratch, ["run", "--mode", "plan", "Go."])).toMatchObject({ code: 2 });
  await runCommand(scratch, ["run", "Go."]);
  expect(model.requests.at(-1).toolNames).not.toContain("todo");
});

test("plan mode leaves the start of the request as it was, and its tool does nothing outside it", async () => {
  const { model, session } = await startSession();
  model.reply(submit, "Hello.", "Planning.");
  expect((await session.prompt("Hello")).toolCalls).toMatchObject([{ status: "failed" }]);
  await session.prompt("/plan a new file");
  const [before, after] = model.requests.slice(-2).map(({ sent }) => sent);
  expect([after.system, after.tools]).toEqual([before.system, before.tools]);
  expect(after.messages.slice(0, before.messages.length)).toEqual(before.messages);
  expect(after.messages.at(-1).text).toContain("Plan mode is on");
});

test.each(["card", "form"])("on a %s, a plan can be approved with edits accepted", async (kind) => {
  const { agent, model, scratch, session } = await startSession(kind === "form" ? { capabilities: "all" } : {});
  agent.handle("elicitation/create", ({ requestedSchema }) => ({
    action: "accept",
    content: { alternative: requestedSchema.properties.alternative.title === "Yes, and accept edits" },
  }));
  agent.handle("session/request_permission", ({ options }) => {
    const { optionId } = options.find(({ name }) => name === "Yes, and accept edits");
    return { outcome: { outcome: "selected", optionId } };
  });
  model.reply(submit, write, "Done.");
  const { updates } = await session.prompt("/plan a new file");
  expect(ofKind(updates, "current_mode_update").at(-1).currentModeId).toBe("accept-edits");
  expect(scratch.read("a.txt")).toBe("new");
});

test("at a terminal a plan is shown, and can be approved with edits accepted", async () => {
  const { model, scratch } = await startSession();
  model.reply(submit, write, "Done.");
  const terminal = spawnInTerminal(scratch, ["run", "/plan a file"]);
  await terminal.answer("Yes, and accept edits", "!");
  expect(await terminal.finished).toMatchObject({ code: 0, stdout: expect.stringContaining("1. Write a.txt") });
  expect(scratch.read("a.txt")).toBe("new");
});
