import { expect, test } from "vitest";
import { openTerminal } from "../chat/tmux.ts";
import { stdioPeer } from "../mcp/support/peers.ts";
import { choose, createScratch, eventually, isAlive, runCommand, startAgent, startSession } from "../support/index.ts";

const call = (name: string, args: object) => ({ calls: [{ name, args }] });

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

test("undo, redo, what write has seen, an always and a waiting message cross a hand-over", async () => {
  const files = { "a.txt": "one\n", "b.txt": "old\n" };
  const { agent, model, scratch, session } = await startSession({ profile: "zed", files });
  agent.handle("session/request_permission", choose("allow_always"));
  const touch = call("bash", { command: "touch made" });
  model.reply(call("read", { path: "a.txt" }), call("read", { path: "b.txt" }), "Read.");
  await session.prompt("Look");
  model.reply(call("write", { path: "a.txt", content: "two\n" }), touch, "Done.");
  await session.prompt("Change");

  const other = await startAgent(scratch, { profile: "zed" });
  other.handle("session/request_permission", choose("allow_once"));
  const second = await other.loadSession(session.id);
  await second.prompt("/undo");
  expect(scratch.read("a.txt")).toBe("one\n");
  await session.prompt("/redo");
  expect(scratch.read("a.txt")).toBe("two\n");

  model.reply({ hold: true });
  const count = model.requests.length;
  const turn = session.prompt("Wait");
  await eventually(() => expect(model.requests.length).toBeGreaterThan(count));
  await session.steer("Steered");
  session.cancel();
  await turn;

  const asked = other.requests("session/request_permission").length;
  model.reply(call("write", { path: "b.txt", content: "new\n" }), touch, "Done.");
  await second.prompt("More");
  expect([scratch.read("b.txt"), model.lastRequest.text]).toEqual(["new\n", expect.stringContaining("Steered")]);
  expect(other.requests("session/request_permission")).toHaveLength(asked);

  // A cancel reaches a prompt that waits for its session.
  model.reply({ hold: true });
  const late = session.prompt("Never mind");
  session.cancel();
  expect((await late).stopReason).toBe("cancelled");
});

test("a prompt runs in the mode that its window shows, whatever a run chose meanwhile", async () => {
  const { agent, model, scratch, session } = await startSession({ profile: "zed" });
  agent.handle("session/request_permission", choose("reject_once"));
  await session.prompt("First");
  const run = await runCommand(scratch, ["run", "--session", session.id, "--mode", "allow-all", "Second"]);
  expect(run.code).toBe(0);
  model.reply(call("bash", { command: "touch made" }), "Done.");
  await session.prompt("Third");
  expect(model.lastRequest.text).toMatch(/First.*Second.*Third/s);
  expect(scratch.exists("made")).toBe(false);
});

test("a process keeps a session whose command left a server running", async () => {
  const { model, scratch, session } = await startSession({ settings: { mode: "allow-all" } });
  const other = await startAgent(scratch);
  model.reply(call("bash", { command: "sleep 600 & echo $! > pid" }), "Done.");
  await session.prompt("Serve");
  await expect(other.loadSession(session.id)).rejects.toThrow("another process");
  expect(isAlive(Number(scratch.read("pid")))).toBe(true);
});

test("a terminal and an editor take a session from each other", async () => {
  const { model, scratch, session } = await startSession({ profile: "zed" });
  await session.prompt("First");
  const terminal = openTerminal(scratch, ["--session", session.id]);
  await terminal.shows(/› First.*ask · test\/model/s);
  await session.configure("mode", "allow-all");
  await session.prompt("Second");
  await terminal.shows("Another window has opened this session");
  terminal.send("/keys");
  await terminal.shows("Cancels the run");
  model.reply("Back again.");
  terminal.send("Third");
  await terminal.shows(/› Second.*› Third.*Back again.*ask · test\/model/s);
  expect(model.lastRequest.text).toMatch(/First.*Second.*Third/s);
  terminal.press("C-d");
  await terminal.shows("exit 0");
});

test("an editor's server ends with a hand-over, and is back with the session, also from a holder that was killed", async () => {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", { tools: ["echo"] });
  const options = { profile: "zed", args: ["--model", "offline/scripted"] };
  const session = await (await startAgent(scratch, options)).newSession({ mcpServers: [server.acp] });
  const before = await session.call("mcp__s__echo", { text: "Hello" });
  const other = await startAgent(scratch, options);
  await other.loadSession(session.id);
  await eventually(() => expect(isAlive(server.events("start")[0].pid)).toBe(false));
  await other.crash();
  expect(await session.call("mcp__s__echo", { text: "Hello" })).toMatchObject({
    status: "completed",
    output: before.output,
  });
});
