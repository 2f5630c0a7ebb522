import { describe, expect, test } from "vitest";
import { callLine, choose, eventually, PROFILES, startSession, stdioServer } from "../support/index.ts";

const questions = (agent) => agent.requests("session/request_permission");

/** Says yes to trust, and allows each call once. */
const agree = (params) => choose(params.toolCall.title.startsWith("Trust") ? "Trust" : "allow_once")(params);

describe.each(Object.keys(PROFILES))("in %s", (profile) => {
  test("a project is trusted, its files are read and changed, and the session is loaded again", async () => {
    const files = {
      ".pi/extensions/hello.mjs": `export default (pi) => pi.notify("The project's extension runs");`,
      "dos.txt": "one\r\ntwo\r\n",
      "open.txt": "one\r\n",
    };
    const open = { mcpServers: [{ ...stdioServer("broken", ""), command: "/no/such/program" }] };
    const { agent, model, scratch, session } = await startSession({ profile, files, open });
    agent.handle("session/request_permission", agree);
    // Emacs would take a question that comes now for the user's typing. The others get it before any prompt.
    const isQuestion = ({ method }) => method === "session/request_permission";
    await session.waitForUpdate("available_commands_update");
    await eventually(() => expect([...agent.frames, ...agent.dropped].some(isQuestion)).toBe(profile !== "emacs"));

    expect((await session.prompt("/session")).text).toContain(session.id);
    expect(model.requests).toEqual([]);
    const run = async (name: string, args: object) => {
      model.reply({ calls: [{ name, args }] }, "Done.");
      return (await session.prompt(`Use ${name}`)).toolCalls[0];
    };
    expect((await run("read", { path: "missing.txt" })).output).toMatch(/does not exist/);
    expect(questions(agent)).toHaveLength(1);
    expect(session.notices.filter((notice) => notice.includes("extension runs"))).toHaveLength(1);
    expect(session.notices.filter((notice) => notice.includes("broken"))).toHaveLength(1);
    for (const { text: rules } of agent.profile.firstBlocks ?? []) expect(model.lastRequest.text).toContain(rules);

    agent.editor.buffers.set(scratch.path("open.txt"), "one\n");
    for (const path of ["dos.txt", "open.txt"]) await run("edit", { path, edits: [{ oldText: "one", newText: "1" }] });
    expect([scratch.read("dos.txt"), scratch.read("open.txt")]).toEqual(["1\r\ntwo\r\n", "1\r\n"]);

    const command = "echo changed > dos.txt";
    expect(await run("bash", { command })).toMatchObject({ status: "completed", title: command });
    expect((await run("read", { path: "dos.txt" })).output).toContain("changed");

    model.reply({ text: "Thinking", hold: true });
    const from = agent.frames.length;
    const turn = session.prompt("Wait");
    await session.waitForUpdate("agent_message_chunk", from);
    session.cancel();
    expect((await turn).stopReason).toBe("cancelled");

    expect((await agent.request("session/list")).sessions).toMatchObject([{ title: "Use read" }]);
    const { shown } = await agent.loadSession(session.id);
    expect(shown.userText).toBe("Use readUse editUse editUse bashUse readWait");
    expect(shown.toolCalls).toHaveLength(5);
  });
});

describe("between prompts", () => {
  const extensions = {
    background: `let context;
      pi.on("session_start", (_event, ctx) => { context = ctx; });
      const poll = setInterval(async () => {
        if (!context || !fs.existsSync("go")) return;
        fs.rmSync("go");
        for (const count of [1, 2]) pi.notify("The build broke");
        pi.sendMessage({ customType: "news", content: "A review came in", display: true });
        pi.notify("The answer is " + await context.ui.confirm("Deploy?"));
      }, 20);
      pi.on("session_shutdown", () => clearInterval(poll));`,
  };

  test("an unknown client gets a notice at once, and a question that it dropped with the next prompt", async () => {
    const profile = {
      clientInfo: { name: "another-editor", version: "1" },
      dropsWhileIdle: (frame) => frame.method === "session/request_permission",
    };
    const { agent, scratch, session } = await startSession({ profile, capabilities: "none", extensions });
    await session.prompt("Hello");
    scratch.write("go", "");
    await session.waitForNotice("The build broke");
    await eventually(() => expect(agent.dropped).toHaveLength(1));

    await session.prompt("Again");
    await session.waitForNotice("The answer is true");
  });

  test("Neovim gets each message and question with the next prompt", async () => {
    const { agent, scratch, session } = await startSession({ profile: "neovim", extensions });
    await session.prompt("Hello");
    scratch.write("go", "");
    await eventually(() => expect(agent.dropped.at(-1)?.method).toBe("session/request_permission"));

    expect((await session.prompt("Again")).text).toContain("A review came in");
    await session.prompt("And again");
    expect(session.notices).toEqual(["The build broke", "The answer is true"]);
  });

  test("Emacs gets no question until the next prompt", async () => {
    const { agent, scratch, session } = await startSession({ profile: "emacs", extensions });
    await session.prompt("Hello");
    scratch.write("go", "");
    await eventually(() => expect(scratch.exists("go")).toBe(false));
    await agent.request("session/list");
    expect([questions(agent), agent.dropped]).toEqual([[], []]);

    await session.prompt("Again");
    await session.prompt("And again");
    expect([questions(agent).length, session.notices.at(-1)]).toEqual([1, "The answer is true"]);
  });

  test.each([
    ["session/request_permission", "none", { outcome: { outcome: "selected", optionId: "yes" } }],
    ["elicitation/create", "all", { action: "accept" }],
  ])("an editor that keeps %s open may answer either copy", async (method, capabilities, yes) => {
    const { agent, scratch, session } = await startSession({ capabilities, extensions });
    const answers = [];
    agent.handle(method, () => new Promise((resolve) => answers.push(resolve)));
    scratch.write("go", "");
    await eventually(() => expect(answers).toHaveLength(1));
    await session.prompt("Hello");
    await session.prompt("Again");
    const copies = agent.frames.filter((frame) => frame.method === method);
    expect(copies.map(({ params }) => params)).toEqual(Array(3).fill(copies[0].params));

    answers[0]({ outcome: { outcome: "cancelled" }, action: "cancel" });
    answers[1](yes);
    expect(await session.waitForNotice("The answer is")).toContain("true");
    await eventually(() => expect(agent.requests("$/cancel_request")).toEqual([{ requestId: copies[2].id }]));
  });
});

test("an editor that labels options by their kind gets one of each kind", async () => {
  const extensions = {
    picker: `pi.registerCommand("pick", { handler: async (_args, { ui, reply }) =>
      reply(String(await ui.select("Colour?", ["red", "green", "blue"]))) });`,
  };
  const settings = { model: "offline/scripted" };
  const { agent, session } = await startSession({ profile: "neovim", extensions, settings });
  await session.prompt(callLine("bash", { command: "git add a" }));
  expect(questions(agent)[0].options.map(({ optionId }) => optionId)).toEqual([
    "allow_once",
    "allow_project",
    "reject",
  ]);

  agent.handle("session/request_permission", (params) =>
    choose(params.toolCall.title.includes("green") ? "allow_once" : "reject_once")(params),
  );
  expect((await session.prompt("/pick")).text).toBe("green");
});
