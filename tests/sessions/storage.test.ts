import { statSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMAND, startAgent, startSession } from "../support/index.ts";

test("load replays the conversation before it answers, line separators unchanged; resume replays nothing", async () => {
  const odd = "one\u2028two\u2029three";
  const { agent, model, session, restart } = await startSession({ files: { "odd.txt": odd } });
  model.reply({ thought: "Hmm.", calls: [{ name: "read", args: { path: "odd.txt" } }] }, odd);
  const live = await session.prompt(`Read ${odd}`);
  await agent.close();

  const loaded = await restart();
  expect(loaded.shown).toMatchObject({ userText: `Read ${odd}`, thoughts: "Hmm.", text: odd });
  const { toolCallId, title, kind, locations, output } = live.toolCalls[0];
  expect(loaded.shown.toolCalls).toMatchObject([{ toolCallId, title, kind, locations, output, status: "completed" }]);
  expect(output).toContain(odd);

  const resumed = await loaded.agent.resumeSession(session.id);
  await resumed.prompt("Go on");
  expect(resumed.shown).toMatchObject({ userText: "", toolCalls: [] });
  expect(model.lastRequest.text.split(odd)).toHaveLength(4);
});

test("after a last line that is cut in half, whole entries survive and new ones start on their own line", async () => {
  const { scratch, agent, model, session, restart } = await startSession();
  model.reply("First answer", "Second answer");
  await session.prompt("First");
  await session.prompt("Second");
  await agent.close();
  const file = scratch.sessionFile(session.id);
  truncateSync(file, statSync(file).size - 40);

  const loaded = await restart();
  await loaded.prompt("Third");
  const again = await loaded.agent.loadSession(session.id);
  expect(again.shown).toMatchObject({ userText: "FirstSecondThird", text: "First answerok" });
  expect(scratch.entries(session.id).at(-1).message.role).toBe("assistant");
});

test("a working process keeps its session to itself, and a dead one does not", async () => {
  const { scratch, agent, model, session } = await startSession();
  model.reply({ hold: true });
  session.prompt("Mine");
  await model.waitForRequest();
  const other = await startAgent(scratch);
  await expect(other.loadSession(session.id)).rejects.toThrow("another process");
  await expect(other.request("session/delete", { sessionId: session.id })).rejects.toThrow("another process");
  await agent.crash();
  expect((await other.loadSession(session.id)).shown.userText).toBe("Mine");
});

test("when the disk takes no more, the prompt fails clearly and the log stays readable", async () => {
  const limited = ["sh", "-c", 'ulimit -f 128; exec "$@"', "sh", process.execPath, COMMAND];
  const { scratch, agent, model, session } = await startSession({
    command: limited,
    env: { NODE_DISABLE_COMPILE_CACHE: "1" },
  });
  const tooMuch = "x".repeat(200_000);
  await session.prompt("Small");
  await expect(session.prompt(tooMuch)).rejects.toThrow(/cannot be stored.*too large/);
  model.reply({ calls: [{ name: "write", args: { path: "a.txt", content: tooMuch } }] });
  await expect(session.prompt("Medium")).rejects.toThrow("cannot be stored");
  expect(scratch.exists("a.txt")).toBe(false);
  expect((await session.prompt("Last")).text).toBe("ok");
  await agent.close();

  const loaded = await (await startAgent(scratch)).loadSession(session.id);
  expect((await loaded.prompt("Go on")).notices).toEqual([]);
  expect(loaded.shown.userText).toBe("SmallMediumLast");
});

test("sessions are listed in pages and by folder, and can be deleted", async () => {
  const { scratch, agent, session } = await startSession({ settings: { limits: { sessionsPerPage: 2 } } });
  await session.prompt("Topic 0");
  for (const topic of [1, 2, 3, 4]) await (await agent.newSession()).prompt(`Topic ${topic}`);
  await (await agent.newSession({ cwd: scratch.userHome })).prompt("Elsewhere");

  const pages = [];
  let cursor = null;
  do {
    const page = await agent.request("session/list", { cwd: scratch.project, cursor });
    pages.push(page.sessions.map(({ title }) => title));
    cursor = page.nextCursor;
  } while (cursor);
  expect(pages).toEqual([["Topic 4", "Topic 3"], ["Topic 2", "Topic 1"], ["Topic 0"]]);
  expect((await agent.request("session/list")).sessions[0]).toMatchObject({
    title: "Elsewhere",
    cwd: scratch.userHome,
  });

  await session.request("session/delete");
  await expect(agent.loadSession(session.id)).rejects.toMatchObject({ code: -32002 });
  expect(() => scratch.sessionFile(session.id)).toThrow("No file");
});
