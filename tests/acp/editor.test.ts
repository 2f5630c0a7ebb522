import { join } from "node:path";
import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const options = { capabilities: "all", settings: { model: "offline/scripted" } };

test("files go through the editor", async () => {
  const { scratch, agent, session } = await startSession({ ...options, files: { "a.txt": "saved" } });
  const path = scratch.path("a.txt");
  agent.editor.buffers.set(path, "unsaved");
  expect((await session.call("read", { path })).output).toContain("unsaved");

  const card = await session.call("write", { path: "new.txt", content: "fresh" });
  expect(card).toMatchObject({ status: "completed", kind: "edit", locations: [{ path: scratch.path("new.txt") }] });
  expect(card.content).toContainEqual({ type: "diff", path: scratch.path("new.txt"), newText: "fresh" });
  expect(agent.requests("fs/write_text_file")).toMatchObject([{ path: scratch.path("new.txt"), content: "fresh" }]);
});

test("an editor that serves only the project stops no write elsewhere, and never sees the home folder", async () => {
  const { scratch, agent, session } = await startSession(options);
  for (const method of ["fs/read_text_file", "fs/write_text_file"]) {
    agent.handle(method, () => Promise.reject(new Error("Not served")));
  }
  const [elsewhere, inHome] = [join(scratch.root, "elsewhere.txt"), join(scratch.home, "state.txt")];
  for (const path of [elsewhere, inHome, "inside.txt"]) await session.call("write", { path, content: "kept" });

  expect([scratch.read(elsewhere), scratch.read(inHome), scratch.exists("inside.txt")]).toEqual([
    "kept",
    "kept",
    false,
  ]);
  const asked = [...agent.requests("fs/read_text_file"), ...agent.requests("fs/write_text_file")];
  expect(new Set(asked.map(({ path }) => path))).toEqual(new Set([elsewhere, scratch.path("inside.txt")]));
});

test("a client that displays terminals is shown a command's true output in one, live and on replay", async () => {
  const capabilities = { terminal: true, _meta: { terminal_output: true } };
  const { agent, restart, scratch, session } = await startSession({ ...options, capabilities });
  const command = "seq 1 2000; printf '\\033]0;title\\007'; until [ -e go ]; do sleep 0.02; done; printf last; exit 3";
  const turn = session.prompt(`call bash ${JSON.stringify({ command })}`);
  await session.waitForUpdate((update) => update._meta?.terminal_output?.data.includes("\n2000\n"));
  scratch.write("go", "");
  const live = await turn;
  await agent.close();

  for (const { updates, toolCalls } of [live, (await restart()).shown]) {
    const terminalId = updates.find(({ sessionUpdate }) => sessionUpdate === "tool_call")._meta.terminal_info
      .terminal_id;
    const outputs = updates.flatMap((update) => update._meta?.terminal_output ?? []);
    expect(new Set(outputs.map(({ terminal_id }) => terminal_id))).toEqual(new Set([terminalId]));
    const text = outputs.map(({ data }) => data).join("");
    expect(text.match(/^\d+$/gm)).toHaveLength(2_000);
    expect(text).toMatch(/\nlast/);
    expect(text).not.toMatch(/[^\P{Cc}\n]/u);
    expect(toolCalls[0]).toMatchObject({
      title: command,
      status: "failed",
      content: [{ type: "terminal", terminalId }],
      _meta: { terminal_exit: { terminal_id: terminalId, exit_code: 3 } },
    });
  }
  expect(agent.requests("terminal/create")).toEqual([]);
});
