import { join } from "node:path";
import { expect, test } from "vitest";
import {
  COMMAND,
  createScratch,
  eventually,
  REPOSITORY,
  runCommand,
  startAgent,
  startModel,
  startSession,
} from "../support/index.ts";
import { everythingOver, everythingOverStdio, filesystemServer } from "./real-servers.ts";

test.each(["openai", "anthropic"])("an editor's servers reach the model over every transport (%s)", async (api) => {
  const scratch = createScratch();
  const model = await startModel(scratch, { api });
  const remote = await Promise.all([everythingOver(scratch, "http"), everythingOver(scratch, "sse")]);
  const agent = await startAgent(scratch);
  expect(agent.initialized.agentCapabilities.mcpCapabilities).toEqual({ http: true, sse: true });

  const names = ["stdio", "http", "sse"];
  const session = await agent.newSession({ mcpServers: [everythingOverStdio(), ...remote] });
  expect(session.response._meta.piAcp.mcp).toEqual({ registered: names, skipped: [] });
  const calls = names.map((name) => ({ name: `mcp__${name}__echo`, args: { message: `over ${name}` } }));
  model.reply({ thought: ["Let me ", "try."], calls }, { text: ["All three ", "answered."] });
  const turn = await session.prompt("Try each server.");

  expect(model.requests[0].toolNames).toEqual(expect.arrayContaining(calls.map(({ name }) => name)));
  expect(model.requests[1].toolResults).toEqual(names.map((name) => `Echo: over ${name}`));
  expect(turn).toMatchObject({ stopReason: "end_turn", thoughts: "Let me try.", text: "All three answered." });
  expect(turn.toolCalls).toMatchObject(calls.map(({ name, args }) => ({ name, rawInput: args, status: "completed" })));
  expect(session.notices).toEqual([]);

  expect(agent.children()).not.toEqual([]);
  await session.close();
  await eventually(() => expect(agent.children()).toEqual([]));
});

test("one blocking hook blocks a built-in, an extension's and an MCP tool", async () => {
  const { scratch, model, session } = await startSession({
    open: { mcpServers: [everythingOverStdio()] },
    extensions: {
      maker: `pi.registerTool(tool("make", () => fs.writeFileSync(pi.cwd + "/made", "")));`,
      policy: `pi.on("tool_call", ({ toolName }) => ({ block: true, reason: "no " + toolName + " today" }));`,
    },
  });
  const calls = [
    { name: "write", args: { path: "written", content: "" } },
    { name: "make" },
    { name: "mcp__stdio__echo", args: { message: "hello" } },
  ];
  model.reply({ calls });
  const { toolCalls } = await session.prompt("Go.");

  expect(toolCalls.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  expect(model.lastRequest.toolResults).toEqual(calls.map(({ name }) => expect.stringContaining(`no ${name} today`)));
  expect([scratch.exists("written"), scratch.exists("made")]).toEqual([false, false]);
});

test("the real client acpx gets an answer through a real server", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  const path = scratch.write("note.txt", "The door code is 4711.");
  model.reply({ calls: [{ name: "mcp__files__read_text_file", args: { path } }] }, ({ toolResults }) => toolResults[0]);
  const config = scratch.write("../mcp.json", { mcpServers: [filesystemServer(scratch.project)] });

  const agent = `"${process.execPath}" "${COMMAND}" acp`;
  const { code, stdout, stderr } = await runCommand(
    scratch,
    ["--agent", agent, "--mcp-config", config, "--approve-all", "--format", "quiet", "exec", "What is the code?"],
    { command: [process.execPath, join(REPOSITORY, "tests/node_modules/acpx/dist/cli.js")] },
  );
  expect({ code, answer: stdout.trim() }, stderr).toEqual({ code: 0, answer: "The door code is 4711." });
});
