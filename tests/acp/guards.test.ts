import { expect, test } from "vitest";
import { spawnInTerminal } from "../run/terminal.ts";
import { choose, createScratch, runCommand, startAgent, startModel } from "../support/index.ts";

const GUARD = `export function activate(pi) {
  pi.on("tool_call", () => ({ block: true, reason: "Guarded" }), { tool: "write" });
}`;
const HALF = GUARD.slice(0, 60);
const write = (path: string) => ({ calls: [{ name: "write", args: { path, content: "x" } }] });

async function setUp(source = HALF) {
  const scratch = createScratch();
  const model = await startModel(scratch);
  scratch.settings({ mode: "allow-all" });
  return { scratch, model, file: scratch.extension("guard.mjs", source) };
}

test("an editor is asked once about a guard that does not load, and a no holds until it is mended", async () => {
  const { scratch, model, file } = await setUp();
  const agent = await startAgent(scratch);
  const questions = () => agent.requests("session/request_permission");
  agent.handle("session/request_permission", choose("reject_once"));
  const session = await agent.newSession();
  model.reply({ calls: [...write("a").calls, ...write("b").calls] }, write("c"), "Done");
  await session.prompt("Go");
  expect(questions()).toHaveLength(1);
  expect(questions()[0].toolCall.title).toMatch(/^Go on without this guard\? .*guard/);
  expect(questions()[0].options.map(({ kind, name }) => [kind, name])).toEqual([
    ["allow_always", "Go on without it"],
    ["reject_once", "Refuse tool calls"],
  ]);
  expect(model.lastRequest.toolResults.at(-1)).toContain(`Mend ${file}`);

  scratch.write(file, GUARD);
  await session.prompt("/reload");
  model.reply(write("d"), "Done");
  await session.prompt("Go");
  expect([model.lastRequest.toolResults.at(-1), questions().length]).toEqual(["Guarded", 1]);
  expect(["a", "b", "c", "d"].filter((path) => scratch.exists(path))).toEqual([]);
});

test("half a save under --watch leads to the question, and a yes lets calls run", async () => {
  const { scratch, model } = await setUp("export const activate = () => {};");
  const file = scratch.write("watched.mjs", GUARD);
  const agent = await startAgent(scratch, { args: ["-e", file, "--watch"] });
  const questions = () => agent.requests("session/request_permission");
  agent.handle("session/request_permission", choose("allow_always"));
  const session = await agent.newSession();
  scratch.write(file, HALF);
  model.reply(write("a"), write("b"), "Done");
  await session.prompt("Go");
  expect([questions().length, scratch.exists("a"), scratch.exists("b")]).toEqual([1, true, true]);
});

test("where nobody can be asked, calls are refused, with --yes too", async () => {
  const { scratch, model, file } = await setUp();
  model.reply(write("a"), "Done");
  const { code, stderr } = await runCommand(scratch, ["run", "--yes", "Go"]);
  expect(model.lastRequest.toolResults[0]).toMatch(/nobody can be asked.*stop loading it/s);
  expect([scratch.exists("a"), stderr]).toEqual([false, expect.stringContaining(file)]);
  expect(code).toBe(5);
});

test.skipIf(process.platform === "win32")("a terminal is asked", async () => {
  const { scratch, model } = await setUp();
  model.reply(write("a"), "Done");
  const terminal = spawnInTerminal(scratch, ["run", "Go"]);
  await terminal.answer("Go on without it", "y");
  await terminal.finished;
  expect(scratch.exists("a")).toBe(true);
});

test.skipIf(process.platform === "win32")("at a terminal, ? passes the user's words to the model", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  model.reply({ calls: [{ name: "bash", args: { command: "touch made" } }] }, "Done.");
  const terminal = spawnInTerminal(scratch, ["run", "Go"]);
  await terminal.answer("Bash(touch made)", "?");
  await terminal.answer("do instead", "Use make.\r");
  await terminal.finished;
  expect(model.lastRequest.toolResults).toEqual([expect.stringContaining("The user says: Use make.")]);
  expect(scratch.exists("made")).toBe(false);
});
