import * as fs from "node:fs";
import { deflateSync } from "node:zlib";
import { ProcessScope } from "@pi-host/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { activateTools } from "../src/tools/index.ts";
import { activateUndo } from "../src/undo/index.ts";
import { createEditor, createFolder, start, text } from "./support.ts";

const PROMPT = { type: "message", id: "1", parentId: null, timestamp: "", message: { role: "user", content: "Go" } };

/** A session after its one prompt's message, with a tool that runs `work` as a command would. */
async function startUndo({
  folder = createFolder({ "project/a": "one\ntwo\n" }),
  limits,
  editor,
  entries = [],
  ...options
} = {}) {
  const { buffers, ...bridge } = editor ?? {};
  const host = await start(activateUndo, {
    folder,
    limits,
    cwd: folder.path("project"),
    entries: [PROMPT, ...entries],
    bridge: { ...bridge, dataDir: () => folder.path("data") },
    ...options,
  });
  let work;
  await host.activate((pi) => activateTools(pi, DEFAULT_LIMITS), { name: "builtin-tools", builtin: true });
  await host.activate((pi) => {
    const execute = async () => text(String(await work()));
    pi.registerTool({ name: "command", description: "", parameters: { type: "object" }, execute });
  });
  return {
    ...host,
    command(given) {
      work = given;
      return host.callTool("command");
    },
    edit: (oldText, newText) => host.callTool("edit", { path: "a", oldText, newText }),
    undo: () => host.runCommand("undo", "--yes").then(() => host.replies.at(-1)),
  };
}

test.each([true, false])(
  "unsaved changes outlast an undo, in an editor that saves on write: %s",
  async (savesOnWrite) => {
    for (const typedWhen of ["never", "before", "after"]) {
      const editor = createEditor({ savesOnWrite });
      const { folder, edit, undo } = await startUndo({ editor });
      const buffer = () => editor.buffers.get(folder.path("project/a")) ?? folder.read("project/a");
      const type = () => editor.buffers.set(folder.path("project/a"), `${buffer()}typed\n`);
      if (typedWhen === "before") type();
      await edit("one", "1");
      if (typedWhen === "after") type();
      const report = await undo();
      const expected = { never: "one\ntwo\n", before: "one\ntwo\ntyped\n", after: "1\ntwo\ntyped\n" }[typedWhen];
      expect([buffer(), report.includes("Left")]).toEqual([expected, typedWhen === "after"]);
    }
  },
);

test("a buffer that has not caught up with a command is no change of the user's", async () => {
  const editor = createEditor();
  const { folder, command, undo } = await startUndo({ editor });
  editor.buffers.set(folder.path("project/a"), "one\ntwo");
  await command(() => folder.write("project/a", "changed"));
  expect([await undo(), folder.read("project/a")]).toEqual([expect.stringContaining("Restored"), "one\ntwo\n"]);
});

test("edits during a command are taken back in their order, and another session's are not", async () => {
  const scope = new ProcessScope();
  const first = await startUndo({ scope });
  const { folder } = first;
  const second = await startUndo({ folder, scope });
  await first.command(async () => {
    folder.write("project/a", "one\ntwo\ncommand\n");
    await first.edit("one", "1");
    await second.callTool("write", { path: "b", content: "the other's" });
    folder.write("project/a", "1\ntwo\ncommand\nagain\n");
  });
  expect(await first.undo()).toMatch(/\n- Restored: `a`\n- What was/);
  expect([folder.read("project/a"), folder.read("project/b")]).toEqual(["one\ntwo\n", "the other's"]);
});

test("what a formatter makes of an edit is taken back with it", async () => {
  const { folder, activate, edit, undo } = await startUndo();
  await activate((pi) => pi.on("tool_result", () => folder.write("project/a", "formatted")));
  await edit("one", "1");
  await undo();
  expect(folder.read("project/a")).toBe("one\ntwo\n");
});

test.each([
  [{ undoFiles: 1 }, /because it has more than 1 files/],
  [{ undoProjectBytes: 5 }, /because it has more than 5 bytes/],
])("past the limit %j, an undo says what is left and still takes back edits", async (limits, message) => {
  const folder = createFolder({ "project/a": "one", "project/b": "long".repeat(10) });
  const { command, edit, undo } = await startUndo({ folder, limits });
  await command(() => folder.write("project/b", ""));
  await edit("one", "1");
  expect([await undo(), folder.read("project/a")]).toEqual([expect.stringMatching(message), "one"]);
});

test("the copy of a project stays level, survives damage, and expires with the records", async () => {
  const first = await startUndo();
  const { folder } = first;
  const noise = () => Buffer.from(crypto.getRandomValues(new Uint8Array(60_000)));
  for (let round = 0; round < 40; round++) await first.command(() => folder.write("project/noise", noise()));
  await first.close();
  const [baseline] = fs.readdirSync(folder.path("data/baselines"));
  expect(fs.statSync(folder.path(`data/baselines/${baseline}/pack`)).size).toBeLessThan(1_300_000);

  fs.truncateSync(folder.path(`data/baselines/${baseline}/pack`), 100);
  folder.write("data/baselines/of-another-project/pack", "");
  const old = [
    ...fs.readdirSync(folder.path("data/changes")).map((name) => `changes/${name}`),
    "baselines/of-another-project/pack",
    "baselines/of-another-project",
  ];
  for (const path of old) fs.utimesSync(folder.path(`data/${path}`), 0, 0);
  vi.setSystemTime(Date.now() + 2 * 86_400_000);
  onTestFinished(() => vi.useRealTimers());
  const second = await startUndo({ folder });
  await second.command(() => fs.rmSync(folder.path("project/a")));
  await vi.waitFor(() => expect(old.filter((path) => folder.has(`data/${path}`))).toEqual([]));
  await second.undo();
  expect(folder.read("project/a")).toBe("one\ntwo\n");
});

test("a tool's effects decide what is recorded, whatever its name", async () => {
  const folder = createFolder({ "project/.gitignore": "dist", "project/dist/out": "old", "project/notes": "old" });
  const { activate, callTool, runCommand, replies } = await startUndo({ folder });
  await activate((pi) => {
    const register = (name, effects, paths) =>
      pi.registerTool({
        name,
        description: "",
        parameters: { type: "object" },
        effects: () => effects,
        execute: async () => text(String(paths.map((path) => folder.write(`project/${path}`, "new")))),
      });
    // What else changes meanwhile stands for the user's work.
    register("generate", { writes: ["dist/out", "deep/made"] }, ["dist/out", "deep/made/inner", "notes"]);
    register("look", { reads: ["."] }, ["typed"]);
  });
  await callTool("generate");
  await callTool("look");
  await runCommand("undo");
  expect(replies.at(-1)).toContain("- Restored: `dist/out`\n- Removed: `deep/made/inner`\n");
  expect([folder.read("project/notes"), folder.has("project/typed"), folder.has("project/deep")]).toEqual([
    "new",
    true,
    false,
  ]);
});

test("the sample of version 2 is taken back", async () => {
  const name = "0b9e6c1d-52f4-4a37-8c60-7d1e3a5f9b24";
  const note = { ...PROMPT, type: "custom", id: "2", customType: "pi-host:undo", data: { version: 2, changes: name } };
  const folder = createFolder({
    "project/a": "1\ntwo\n",
    "project/made": "made",
    [`data/changes/${name}`]: fs.readFileSync(new URL("fixtures/undo-v2.bin", import.meta.url)),
  });
  const { undo } = await startUndo({ folder, entries: [note] });
  expect([await undo(), folder.read("project/a")]).toEqual([
    expect.stringMatching(/Restored: `a`.*cannot be restored: `made`.*kept: `dist`/s),
    "one\ntwo\n",
  ]);
});

test("the sample of version 1 is taken back", async () => {
  const { note, record } = JSON.parse(fs.readFileSync(new URL("fixtures/undo-v1.json", import.meta.url), "utf8"));
  const folder = createFolder({
    "project/a": "1\ntwo\n",
    [`data/changes/${note.data.changes}`]: deflateSync(JSON.stringify(record)),
  });
  const { undo } = await startUndo({ folder, entries: [note] });
  expect([await undo(), folder.read("project/a")]).toEqual([
    expect.stringMatching(/Restored: `a`.*kept: `dist`/s),
    "one\ntwo\n",
  ]);
});
