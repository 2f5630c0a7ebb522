import { expect, test } from "vitest";
import { filesystemServer } from "../acp/real-servers.ts";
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

test("the filesystem server is refused a denied file, and asks for a protected one", async () => {
  const { scratch, agent } = await startSession({
    settings: {
      ...settings,
      permissions: { allow: ["mcp__files"], deny: ["Read(.env)"] },
      mcp: { limits: { barrierMs: 50_000 } },
    },
    files: { ".env": "KEY=1", ".npmrc": "token=2", "a.txt": "text" },
  });
  const session = await agent.newSession({ mcpServers: [filesystemServer(scratch.project)] });
  agent.handle("session/request_permission", choose("reject_once"));
  const call = async (tool: string, args: object) => (await session.call(`mcp__files__${tool}`, args)).output;
  expect(await call("read_text_file", { path: scratch.path("a.txt") })).toBe("text");
  expect(await call("read_multiple_files", { paths: ["a.txt", scratch.path(".env")] })).toContain("Read(.env)");
  expect(await call("move_file", { source: ".env", destination: "b.txt" })).toContain("Read(.env)");
  expect(questions(agent)).toEqual([]);
  expect(await call("read_text_file", { path: ".npmrc" })).toContain("the user did not allow it");
});

test("in an editor with forms, a refusal can carry the user's words", async () => {
  const { agent, session } = await startSession({ settings, capabilities: "all" });
  agent.handle("session/request_permission", ({ options }) => ({
    outcome: { outcome: "selected", optionId: options.at(-1).optionId },
  }));
  agent.handle("elicitation/create", () => ({ action: "accept", content: { value: "Use pnpm." } }));
  expect((await session.call("bash", { command: "touch a" })).output).toContain("The user says: Use pnpm.");
});

test("the explorer runs commands that only look, and no other in any mode", async () => {
  const { scratch, model, session } = await startSession({
    settings: { mode: "allow-all" },
    files: { "a.txt": "text" },
  });
  const bash = (command: string) => ({ name: "bash", args: { command } });
  let results: string[] = [];
  model.reply(
    { calls: [{ name: "task", args: { agent: "explore", description: "Look", prompt: "Look" } }] },
    { calls: [bash("cat a.txt"), bash("touch b.txt")] },
    ({ toolResults }) => {
      results = toolResults;
      return "Looked.";
    },
    { calls: [bash("touch c.txt")] },
    "Done.",
  );
  await session.prompt("Explore");
  expect(results).toEqual(["text", expect.stringContaining("only commands that look")]);
  expect([scratch.exists("b.txt"), scratch.exists("c.txt")]).toEqual([false, true]);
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
  expect(second.toolNames).toEqual([
    "bash",
    "find",
    "grep",
    "ls",
    "read",
    "codemode",
    "task",
    "web_fetch",
    "ask_user",
    "todo",
    "submit_plan",
  ]);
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
