import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const extensions = {
  slow: `let hold = false;
    pi.registerCommand("hold", { handler: () => void (hold = true) });
    pi.addTurnBarrier(() => hold && new Promise(() => { hold = false; pi.notify("in the barrier"); }), { timeoutMs: 600000 });
    pi.registerTool(tool("deaf", (_id, _params, signal, onUpdate) => new Promise(() => {
      const report = () => onUpdate({ content: [{ type: "text", text: "still here" }] });
      signal.addEventListener("abort", () => setTimeout(report, 5));
      pi.notify("in the tool");
    })));`,
};

/** Each starts a prompt and resolves, once it has reached the place, to that prompt. */
const places = {
  async "a barrier"({ session }) {
    await session.prompt("/hold");
    const turn = session.prompt("Go.");
    await session.waitForNotice("in the barrier");
    return { turn };
  },
  async "a stream"({ model, session }) {
    model.reply({ text: "Half an ans", hold: true });
    const turn = session.prompt("Go.");
    await session.waitForUpdate("agent_message_chunk");
    return { turn };
  },
  async "a permission request"({ agent, model, session }) {
    agent.handle("session/request_permission", () => new Promise(() => {}));
    model.reply({ calls: [{ name: "deaf" }, { name: "deaf" }] });
    const turn = session.prompt("Go.");
    await agent.waitFor(({ method }) => method === "session/request_permission");
    return { turn };
  },
  async "a tool that ignores its signal"({ model, session }) {
    model.reply({ calls: [{ name: "deaf" }] });
    const turn = session.prompt("Go.");
    await session.waitForNotice("in the tool");
    return { turn };
  },
};

test.each(Object.keys(places))(
  "cancel during %s: one answer, nothing after it, and the next prompt works",
  async (place) => {
    const setup = await startSession({ extensions });
    const { agent, session } = setup;
    const { turn } = await places[place](setup);
    session.cancel();
    session.cancel();
    const { stopReason, toolCalls } = await turn;
    expect(stopReason).toBe("cancelled");
    for (const { status } of toolCalls) expect(status).toBe("failed");

    expect(await session.prompt("Again.")).toMatchObject({ stopReason: "end_turn" });
    await agent.close();
    const answers = agent.frames.filter((frame) => frame.id === turn.id && !frame.method);
    expect(answers).toHaveLength(1);
    const later = agent.frames.slice(agent.frames.indexOf(answers[0])).map((frame) => frame.params?.update);
    expect(later.flatMap((update) => update?.content ?? update?.toolCallId ?? [])).toEqual([
      { type: "text", text: "ok" },
    ]);
  },
);

test("$/cancel_request cancels that prompt alone, and hangs up on the provider", async () => {
  const { agent, model, session } = await startSession();
  model.reply({ text: "First", hold: true }, "Second");
  const first = session.prompt("One");
  const second = session.prompt("Two");
  const request = await model.waitForRequest();
  agent.notify("$/cancel_request", { requestId: first.id });
  await request.closed;
  expect((await first).stopReason).toBe("cancelled");
  expect(await second).toMatchObject({ stopReason: "end_turn", text: expect.stringContaining("Second") });
});
