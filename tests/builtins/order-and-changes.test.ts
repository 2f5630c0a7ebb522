import { expect, test } from "vitest";
import { choose, createScratch, runCommand, startSession } from "../support/index.ts";

const settings = { mode: "allow-all" };

test.each(["none", "all"])("a turn's changes and reads take place in their order (%s)", async (capabilities) => {
  const { model, session } = await startSession({ settings, capabilities, files: { "a.txt": "old" } });
  const calls = [
    { name: "edit", args: { path: "a.txt", edits: [{ oldText: "old", newText: "edited" }] } },
    { name: "read", args: { path: "a.txt" } },
    { name: "write", args: { path: "a.txt", content: "written" } },
    { name: "bash", args: { command: "cat a.txt" } },
  ];
  model.reply({ calls: [calls[1]] }, { calls });
  await session.prompt("go");
  const [, read, , cat] = model.lastRequest.toolResults.slice(-4);
  expect([read, cat]).toEqual([expect.stringContaining("edited"), expect.stringContaining("written")]);
});

test("write spares what was saved while its permission request was open", async () => {
  const { agent, model, scratch, session } = await startSession({ files: { "a.txt": "old" } });
  agent.handle("session/request_permission", (request) => {
    scratch.write("a.txt", "old, and more");
    return choose("allow_once")(request);
  });
  model.reply({ calls: [{ name: "read", args: { path: "a.txt" } }] });
  model.reply({ calls: [{ name: "write", args: { path: "a.txt", content: "new" } }] });
  expect((await session.prompt("go")).toolCalls[1].output).toContain("has changed since you last saw it");
  expect(scratch.read("a.txt")).toBe("old, and more");
});

test("a deleted file is gone although its buffer is open, and a new one is written however the editor says that it is missing", async () => {
  const { agent, model, scratch, session } = await startSession({
    settings,
    capabilities: "all",
    files: { "a.txt": "old" },
  });
  agent.handle("fs/read_text_file", ({ path }) => {
    if (path.endsWith("a.txt")) return { content: "old" };
    throw new Error("ENOENT");
  });
  const read = { name: "read", args: { path: `@${scratch.path("a.txt")}` } };
  const write = { name: "write", args: { path: "b.txt", content: "new" } };
  model.reply({ calls: [read, { name: "bash", args: { command: "rm a.txt" } }, read, write] });
  const { toolCalls } = await session.prompt("go");
  expect(toolCalls.map(({ status }) => status)).toEqual(["completed", "completed", "failed", "completed"]);
});

test("search takes brackets in folder names, and other tools' anchors", async () => {
  const { model, session } = await startSession({ files: { "app/(shop)/[id]/page.tsx": "start end" } });
  model.reply({
    calls: [
      { name: "find", args: { pattern: "app/(shop)/[id]/*.tsx" } },
      { name: "grep", args: { pattern: "\\Astart end\\z" } },
    ],
  });
  await session.prompt("go");
  expect(model.lastRequest.toolResults).toEqual(Array(2).fill(expect.stringContaining("page.tsx")));
});

test("what is attached to a template's command reaches the model unchanged, and a command is not steering", async () => {
  const files = { "../home/prompts/review.md": "Review $1, looking for ${2:-bugs}." };
  const { model, scratch, session } = await startSession({ files });
  const resource = { uri: `file://${scratch.path("a.ts")}`, text: 'const  x = "a b"' };
  model.reply({ text: "Reading", hold: true });
  const turn = session.prompt([
    { type: "text", text: "/review " },
    { type: "resource", resource },
  ]);
  await session.waitForUpdate("agent_message_chunk");
  expect(model.lastRequest.text).toMatch(/a\.ts, looking for bugs\.[\s\S]*const {2}x = "a b"/);
  expect((await session.steer("/compact")).outcome).toBe("promptRequired");
  session.cancel();
  await turn;
});

test("run does not start without an extension that was named", async () => {
  const result = await runCommand(createScratch(), ["run", "--model", "offline/scripted", "-e", "gaurd.ts", "hi"]);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("gaurd.ts does not exist") });
});
