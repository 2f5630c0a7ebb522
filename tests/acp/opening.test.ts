import { describe, expect, test } from "vitest";
import { LIMITS } from "../../packages/cli/src/limits.ts";
import { createScratch, eventually, startAgent, startSession, stdioServer } from "../support/index.ts";

const servers = (...names: string[]) => names.map((name) => stdioServer(name, "unused.js"));

describe.each(["none", "all"])("for a client with %s of the capabilities", (capabilities) => {
  test("the response comes first, then commands, then the held notices, then session_start", async () => {
    const { agent, session } = await startSession({
      capabilities,
      extensions: {
        early: `pi.notify("first"); pi.notify("second", "warning");
          pi.registerCommand("early", { handler() {} });
          pi.on("session_start", () => pi.notify("started"));`,
      },
    });
    await session.waitForNotice("started");
    const [, response, commands, ...notices] = agent.frames;
    expect(response.result.sessionId).toBe(session.id);
    expect(commands.params.update.availableCommands.map(({ name }) => name)).toContain("early");
    const kind = capabilities === "all" ? "notice" : "agent_message_chunk";
    expect(notices[0].params.update.sessionUpdate).toBe(kind);
    expect(session.notices).toEqual(["first", "second", "started"]);
  });
});

test("the response waits for no dialog, and activate can read a file", async () => {
  const { agent, session } = await startSession({
    capabilities: "all",
    files: { "a.txt": "from disk" },
    extensions: { asks: `pi.notify(await pi.ui.confirm("Now?") + " " + await pi.readFile("a.txt"));` },
  });
  await session.waitForNotice("false from disk");
  expect(agent.frames.filter((frame) => frame.method && "id" in frame)).toEqual([]);
});

test("every turn waits for the barriers, and has the tools that they bring", async () => {
  const { model, session } = await startSession({
    extensions: {
      slow: `let turn = 0;
        pi.addTurnBarrier(async () => {
          await pi.ui.confirm("Go on?"); // Lasts until the editor has answered.
          pi.registerTool(tool("late" + ++turn, () => "done"));
        });`,
    },
  });
  model.reply({ calls: [{ name: "late1" }] });
  await session.prompt("Go.");
  const late = model.requests.map(({ toolNames }) => toolNames.filter((name) => name.startsWith("late")));
  expect(late).toEqual([["late1"], ["late1", "late2"]]);
});

test.each(["close", "reopen", "end of input"])(
  "%s releases a barrier, and the prompt answers cancelled",
  async (how) => {
    const { scratch, agent, model, session } = await startSession({
      extensions: {
        stuck: `let wait;
        pi.addTurnBarrier((call) => new Promise(() => { wait = call; pi.notify("waiting"); }), { timeoutMs: 600000 });
        pi.on("session_shutdown", () => wait && fs.writeFileSync(pi.cwd + "/released", String(wait.signal.aborted)));`,
      },
    });
    const turn = session.prompt("Hello");
    await session.waitForNotice("waiting");
    await (how === "close" ? session.close() : how === "reopen" ? agent.resumeSession(session.id) : agent.close());
    expect((await turn).stopReason).toBe("cancelled");
    expect(model.requests).toEqual([]);
    expect(scratch.read("released"), "released by the close itself, not by its deadline").toBe("true");
  },
);

describe("opening an open session again", () => {
  const extensions = {
    trace: `const names = pi.clientMcpServers.map(({ name }) => name);
      pi.claimClientMcpServers(names);
      const note = (step) => fs.appendFileSync(pi.cwd + "/trace", step + " [" + names + "]\\n");
      note("activate");
      pi.registerCleanup(() => note("cleanup"));
      pi.registerCommand("servers", { handler: (_args, ctx) => ctx.reply(names.join()) });`,
  };

  test("activates the new harness, then closes the old one, and the later server list holds", async () => {
    const { scratch, agent, session } = await startSession({ extensions });
    const reopened = await agent.loadSession(session.id, { mcpServers: servers("db") });
    expect(reopened.response._meta.piAcp.mcp.registered).toEqual(["db"]);
    await eventually(() => expect(scratch.read("trace")).toBe("activate []\nactivate [db]\ncleanup []\n"));
    expect((await reopened.prompt("/servers")).text).toBe("db");
  });

  test("does not start the old one's setup while it is closing", async () => {
    // Timers fire in order, so this cleanup outlasts the one that would start its session's setup.
    const slow = `pi.registerCleanup(() => new Promise((resolve) => setTimeout(resolve, ${LIMITS.setupDelayMs + 1})));`;
    const { agent, session } = await startSession({ extensions: { slow } });
    await session.prompt("Hello");
    // Sent together, so that the second replaces the first before its setup is due.
    const [first, second] = await Promise.all([agent.resumeSession(session.id), agent.resumeSession(session.id)]);
    await second.prompt("Hello again");
    expect(first.updates.filter(({ sessionUpdate }) => sessionUpdate === "available_commands_update")).toHaveLength(1);
    expect(agent.stderr).toBe("");
  });

  test("keeps a notice apart from the replayed answer", async () => {
    const { agent, session } = await startSession({ extensions: { greeter: `pi.notify("Welcome");` } });
    await session.prompt("Hello");
    const reopened = await agent.loadSession(session.id);
    await reopened.waitForNotice("Welcome");
    const chunks = reopened.updates.filter(({ sessionUpdate }) => sessionUpdate === "agent_message_chunk");
    expect(chunks.map(({ content }) => content.text)).toEqual(["ok", "\n\n> **Note from greeter:** Welcome\n\n"]);
  });

  test("serves requests that were sent right behind it, in order", async () => {
    // The first load lasts until the agent has read all that follows it.
    const slow = `const { existsSync } = await import("node:fs");
      while (pi.clientMcpServers.length > 0 && !existsSync(pi.cwd + "/read")) await new Promise((done) => setTimeout(done, 5));`;
    const { scratch, agent, model, session } = await startSession({ extensions: { ...extensions, slow } });
    agent.loadSession(session.id, { mcpServers: servers("one") });
    agent.loadSession(session.id, { mcpServers: servers("two") });
    const cancelled = session.prompt("Never mind");
    session.cancel();
    const next = session.prompt("/servers");
    await agent.request("session/list");
    scratch.write("read", "");
    expect((await next).text).toBe("two");
    expect((await cancelled).stopReason).toBe("cancelled");
    expect(model.requests).toEqual([]);
    await agent.close();
    expect(scratch.read("trace").match(/cleanup/g)).toHaveLength(3);
  });

  test("leaves the old one working when it fails", async () => {
    const { scratch, agent, session } = await startSession();
    scratch.writeHome("settings.json", "{ broken");
    await expect(agent.loadSession(session.id)).rejects.toThrow("settings.json");
    expect((await session.prompt("Hello")).text).toBe("ok");
  });
});

test("the notice names only the unclaimed servers", async () => {
  const scratch = createScratch();
  const taker = scratch.write("taker.mjs", `export default (pi) => void pi.claimClientMcpServers(["taken"]);`);
  const agent = await startAgent(scratch, { args: ["--no-extensions", "-e", taker, "--model", "offline/scripted"] });
  expect(agent.initialized.agentCapabilities.mcpCapabilities).toEqual({ http: false, sse: false });
  const noticesFor = async (...names: string[]) =>
    (await (await agent.newSession({ mcpServers: servers("taken", ...names) })).prompt("Hello")).notices;

  expect(await noticesFor()).toEqual([]);
  const [one] = await noticesFor("spare");
  expect(one).toMatch(/"spare" is not connected: --no-extensions leaves out pi-mcp/);
  expect(one).not.toMatch(/taken|servers/);
  const [many] = await noticesFor("x".repeat(100), ...Array.from({ length: 9 }, (_, index) => `spare${index}`));
  expect(many.match(/spare\d/g)).toHaveLength(7);
  expect(many).toMatch(/x{59}/);
  expect(many).not.toMatch(/x{61}|taken/);
});
