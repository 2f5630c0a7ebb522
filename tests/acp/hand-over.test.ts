import { expect, test } from "vitest";
import { startAgent, startSession } from "../support/index.ts";

test("an idle process hands its session to another, and takes it back for its next prompt", async () => {
  const { model, scratch, session } = await startSession({ profile: "zed" });
  await session.prompt("First");
  const second = await (await startAgent(scratch, { profile: "zed" })).loadSession(session.id);
  expect(second.shown.userText).toBe("First");
  await second.prompt("Second");

  expect((await session.prompt("Third")).notices).toEqual([expect.stringContaining("another window")]);
  await second.prompt("Fourth");
  expect(model.lastRequest.text).toMatch(/First.*Second.*Third.*Fourth/s);
});

test("a process keeps its session while a prompt is open or a job runs", async () => {
  const { model, scratch, session } = await startSession();
  const other = await startAgent(scratch);
  const locked = {
    message: expect.stringContaining(session.id),
    data: { code: "session_locked", sessionId: session.id },
  };
  const held = Promise.withResolvers();
  model.reply({ calls: [{ name: "bash", args: { command: "sleep 600", background: true } }], hold: held.promise });
  const turn = session.prompt("Serve");
  await model.waitForRequest();
  await expect(other.loadSession(session.id)).rejects.toMatchObject(locked);
  held.resolve();
  expect((await turn).stopReason).toBe("end_turn");
  await expect(other.loadSession(session.id)).rejects.toMatchObject(locked);

  await session.prompt("/jobs stop all");
  expect((await other.loadSession(session.id)).shown.userText).toBe("Serve");
});

test("a session gets a title whether it is open here, open elsewhere or stored, and a blank one is not listed", async () => {
  const { agent, scratch, session } = await startSession();
  const titles = async () => (await agent.request("session/list")).sessions.map(({ title }) => title);
  expect(await titles()).toEqual([]);
  expect(await session.request("session/set_title", { title: " My\nwork " })).toEqual({ title: "My work" });
  await session.prompt("Hello");
  expect(await titles()).toEqual(["My work"]);

  const other = await startAgent(scratch);
  const rename = (title: string, sessionId = session.id) => other.request("session/set_title", { sessionId, title });
  for (const title of ["Elsewhere", "Stored"]) {
    await rename(title);
    expect(await titles()).toEqual([title]);
  }
  await expect(rename(" ")).rejects.toMatchObject({ code: -32602 });
  await expect(rename("Lost", "never")).rejects.toMatchObject({ code: -32002 });
});
