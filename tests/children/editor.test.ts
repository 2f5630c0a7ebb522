import { describe, expect, test } from "vitest";
import { ALL_CAPABILITIES, eventually, TestSession } from "../support/index.ts";
import { bash, startScripted, subagentUpdates, task } from "./support.ts";

const WITH_SUBAGENTS = { ...ALL_CAPABILITIES, subagents: {} };
const NAMES = ["one", "two", "three"];

/** Three children, each of which does one thing and then waits in a command. */
const THREE = {
  start: [{ calls: NAMES.map((name) => task(name)) }],
  ...Object.fromEntries(
    NAMES.map((name) => [
      name,
      [
        { text: `${name} here`, calls: [bash(`echo ${name} >> ${name}.txt; echo did ${name}`)] },
        { calls: [bash(`touch ${name}.waits; sleep 600`)] },
      ],
    ]),
  ),
};

const allWaiting = (scratch) =>
  eventually(() => expect(NAMES.every((name) => scratch.exists(`${name}.waits`))).toBe(true));
const viewOf = (agent, sessionId: string) => new TestSession(agent, sessionId, undefined, 0).shown;

/** The output of each call of a child, by its label, whichever way the editor was shown them. */
function childCalls(session) {
  const announced = subagentUpdates(session.agent).filter(({ title }) => title);
  const { toolCalls } = session.shown;
  const under = (card) => toolCalls.filter(({ _meta }) => _meta?.piAcp.parentToolCallId === card.toolCallId);
  const groups = announced.length
    ? announced.map(({ title, sessionId }) => [title, viewOf(session.agent, sessionId).toolCalls])
    : toolCalls.filter(({ name }) => name === "task").map((card) => [card.title, under(card)]);
  return Object.fromEntries(
    groups.map(([label, calls]) => [
      label,
      calls.map(({ status, output }) => (status === "completed" ? output.trim() : status)),
    ]),
  );
}

const STOPPED = Object.fromEntries(NAMES.map((name) => [name, [`did ${name}`, "failed"]]));

describe.for([
  ["subagent sessions", { subagents: {} }],
  ["nested cards", {}],
])("with %s", ([, capabilities]) => {
  test("a cancel during three children leaves no process, and a load replays them", async () => {
    const { session, agent, scratch, restart } = await startScripted(THREE, { capabilities });
    const prompt = session.prompt("start");
    await allWaiting(scratch);

    session.cancel();

    expect((await prompt).stopReason).toBe("cancelled");
    expect(agent.frames.at(-1).id).toBe(prompt.id);
    expect(childCalls(session)).toEqual(STOPPED);
    await eventually(() => expect(agent.children().filter(({ command }) => command.includes("sleep"))).toEqual([]));
    await agent.close();
    expect(childCalls(await restart())).toEqual(STOPPED);
  });

  test("a kill during three children loses nothing, and no child runs again", async () => {
    const { session, agent, scratch, restart, requestsOf } = await startScripted(THREE, { capabilities });
    session.prompt("start");
    await allWaiting(scratch);

    await agent.kill();

    await eventually(() => expect(agent.children()).toEqual([]));
    const loaded = await restart();
    expect(childCalls(loaded)).toEqual(STOPPED);
    expect(subagentUpdates(loaded.agent).filter(({ state }) => state && state.state !== "idle")).toEqual([]);
    await loaded.prompt("go on");
    expect(requestsOf("start").at(-1).toolResults).toEqual(NAMES.map(() => expect.stringContaining("interrupted")));
    expect(NAMES.map((name) => scratch.read(`${name}.txt`))).toEqual(NAMES.map((name) => `${name}\n`));
  });
});

test("a read-only tool that started a child is not run again after a kill", async () => {
  const { session, agent, model, restart, requestsOf } = await startScripted(
    { start: [{ calls: [{ name: "ponder", args: {} }] }], child: [{ hold: true }] },
    {
      extensions: {
        ponder: `pi.registerTool(tool("ponder", (...[, , , , ctx]) => ctx.runAgent({ prompt: "child" }), { annotations: { readOnlyHint: true } }));`,
      },
    },
  );
  session.prompt("start");
  await model.waitForRequest(1);
  await agent.kill();

  expect((await (await restart()).prompt("go on")).text).toContain("interrupted");
  expect(requestsOf("child")).toHaveLength(1);
});

test("a child's prompt, questions, terminal and end go to its own session, which can be cancelled alone", async () => {
  const { session, agent, model } = await startScripted(
    {
      start: [{ calls: [task("worker")] }],
      worker: [{ calls: [bash("expr hello")] }, { calls: [task("stuck")] }, "all done"],
      stuck: [{ text: "hmm", hold: true }],
    },
    { capabilities: WITH_SUBAGENTS, settings: { mode: "ask" } },
  );
  const prompt = session.prompt("start");
  await model.waitForRequest(({ text }) => text === "stuck");
  const { params } = await agent.waitFor(
    (frame) => frame.params?.update?.title === "stuck" && frame.params.update.sessionId,
  );
  const [worker, stuck] = [params.sessionId, params.update.sessionId];
  await expect(
    agent.request("session/prompt", { sessionId: stuck, prompt: [{ type: "text", text: "x" }] }),
  ).rejects.toThrow("not open");

  agent.notify("session/cancel", { sessionId: stuck });

  const { text, toolCalls } = await prompt;
  expect(text).toBe("report: all done");
  expect(toolCalls).toMatchObject([{ title: "worker", content: [{ type: "session", sessionId: worker }, {}] }]);
  const states = (id: string) =>
    subagentUpdates(agent)
      .filter(({ sessionId }) => sessionId === id)
      .map(({ parent, state }) => [parent, state.stopReason ?? state.state]);
  expect(states(worker)).toEqual(
    ["running", "requires_action", "running", "end_turn"].map((state) => [session.id, state]),
  );
  expect(states(stuck)).toEqual(["running", "cancelled"].map((state) => [worker, state]));
  expect(agent.requests("session/request_permission").map(({ sessionId }) => sessionId)).toEqual([worker]);
  expect(viewOf(agent, worker).updates[0]).toMatchObject({
    sessionUpdate: "session_message",
    senderSessionId: session.id,
    content: [{ text: "worker" }],
  });
  expect(viewOf(agent, worker).text).toBe("all done");
});

test("a child that is still running ends before its prompt does, and none starts outside a prompt", async () => {
  const { session, agent, model } = await startScripted(
    { left: [{ hold: true }], start: [() => model.waitForRequest(({ text }) => text === "left").then(() => "bye")] },
    {
      capabilities: WITH_SUBAGENTS,
      extensions: {
        loose: `
          const start = (ctx) => void ctx.runAgent({ prompt: "left" }).catch((error) => pi.notify(error.message));
          pi.on("session_start", (_, ctx) => start(ctx));
          pi.on("agent_start", (_, ctx) => start(ctx));`,
      },
    },
  );
  await session.waitForNotice("only while a prompt is being answered");

  const { updates } = await session.prompt("start");

  expect(updates.findLast(({ sessionUpdate }) => sessionUpdate === "subagent_update").state).toEqual({
    state: "idle",
    stopReason: "cancelled",
  });
  expect(subagentUpdates(agent)).toHaveLength(2);
});
