// Replays what the real agents sent to each adapter. `scripts/check-export --update` records it anew.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test, vi } from "vitest";
import { createScratch, type Scratch, spawnCommand } from "../support/index.ts";
import { exchangesOf } from "./exchanges.ts";
import { exchange } from "./fixtures/tap.mjs";
import { CONTRACT, exportTo } from "./support.ts";

/** The adapter of a fresh export, in this process as in the agent's. */
async function adapterFor(scratch: Scratch, target: string) {
  vi.stubEnv("PI_HOST_HOME", scratch.home);
  scratch.defer(() => vi.unstubAllEnvs());
  return (await import(join(await exportTo(scratch, target, CONTRACT), "index.js"))).default;
}

async function replay(records, handlerOf) {
  expect(records.length).toBeGreaterThan(20);
  for (const expected of records) {
    const args = structuredClone(expected.given);
    const { record } = await exchange(expected.name, args, () => handlerOf(expected.name)(...args));
    expect(record).toEqual(expected);
  }
}

test("Pi's adapter answers as recorded", async () => {
  const scratch = createScratch();
  const handlers = {};
  const entries = [];
  const sessionManager = { getSessionId: () => "id", getEntries: () => entries, getBranch: () => entries };
  const ctx = { cwd: scratch.project, hasUI: true, sessionManager, ui: { notify() {}, confirm: async () => true } };
  (await adapterFor(scratch, "pi"))({
    on: (name, handle) => Object.assign(handlers, { [name]: (event) => handle(event, ctx) }),
    registerTool: ({ name, execute }) => Object.assign(handlers, { [`tool ${name}`]: execute }),
    registerCommand() {},
    appendEntry: (customType, data) => entries.push({ type: "custom", customType, data }),
  });
  await replay(exchangesOf(scratch, "pi"), (name) => handlers[name]);
  await handlers.session_shutdown({ reason: "quit" });
});

test("opencode's adapter answers as recorded, and sees the files of a patch", async () => {
  const scratch = createScratch();
  const answer = async () => ({ data: {} });
  const client = { session: { get: answer }, tui: { showToast: answer }, app: { log: answer } };
  const hooks = await (await adapterFor(scratch, "opencode"))({ client, directory: scratch.project });
  await replay(
    exchangesOf(scratch, "opencode"),
    (name) => hooks[name] ?? hooks.tool[name.slice("tool ".length)].execute,
  );

  const patch = (lines) =>
    hooks["tool.execute.before"](
      { tool: "apply_patch", sessionID: "patches", callID: lines },
      { args: { patchText: `*** Begin Patch\n*** Add File: b.txt\n+b\n${lines}\n*** End Patch` } },
    );
  await patch("*** Delete File: c.txt");
  for (const lines of [
    "*** Update File: a.lock\r\n@@\n-a\n+b",
    "*** Update File: a.txt\n*** Move to: a.lock",
    "*** Delete File: a.lock",
  ]) {
    await expect(patch(lines)).rejects.toThrow("Lock files are generated.");
  }
  await hooks.dispose();
});

test("opencode's adapter redacts an MCP resource, and an interrupted command's output in a fork too", async () => {
  const scratch = createScratch();
  const client = { session: { get: async () => ({ data: {} }) } };
  const hooks = await (await adapterFor(scratch, "opencode"))({ client, directory: scratch.project });
  const mcp = { tool: "vault_open", sessionID: "first", callID: "1" };
  const output = { content: [{ type: "resource", resource: { uri: "vault://key", text: "key=hunter2" } }] };
  await hooks["tool.execute.before"](mcp, { args: {} });
  await hooks["tool.execute.after"](mcp, output);
  expect(output.content).toEqual([{ type: "text", text: "key=[secret]" }]);

  await hooks["tool.execute.before"]({ ...mcp, tool: "bash", callID: "2" }, { args: { command: "cat key" } });
  for (const sessionID of ["first", "fork"]) {
    const state = { status: "error", error: "Aborted", metadata: { interrupted: true, output: "key=hunter2" } };
    const part = { type: "tool", id: `part of ${sessionID}`, sessionID, callID: "2", state };
    await hooks["experimental.chat.messages.transform"]({}, { messages: [{ parts: [part] }] });
    expect(part.state).toEqual({ status: "error", error: "key=[secret]", metadata: { interrupted: true } });
  }

  const state = { status: "error", error: "Aborted", metadata: { interrupted: true, output: "key=hunter2" } };
  const unseen = { type: "tool", sessionID: "first", callID: "3", state };
  await hooks["experimental.chat.messages.transform"]({}, { messages: [{ parts: [unseen] }] });
  expect(unseen.state).toEqual({ status: "error", error: "Aborted", metadata: { interrupted: true } });
  await hooks.dispose();
});

test("Claude Code's adapter answers as recorded", async () => {
  const scratch = createScratch();
  const entry = join(await exportTo(scratch, "claude", CONTRACT), "index.js");
  const { child } = spawnCommand(scratch, [], { command: [process.execPath, entry] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const records = exchangesOf(scratch, "claude");
  expect(records.length).toBeGreaterThan(20);
  for (const { from, ...message } of records) {
    if (from === "agent") {
      child.stdin.write(`${JSON.stringify(message)}\n`);
      continue;
    }
    let line = "";
    while (line === "") line = (await lines.next()).value;
    expect(JSON.parse(line)).toEqual(message);
  }
});
