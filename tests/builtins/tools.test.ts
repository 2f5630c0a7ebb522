import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { choose, eventually, isAlive, PNG, startSession } from "../support/index.ts";

/** Has the model make these calls in one turn, and resolves to their cards and to what it was told. */
async function callTools({ model, session }, ...calls) {
  model.reply({ calls: calls.map(([name, args]) => ({ name, args })) });
  const { toolCalls, updates } = await session.prompt("Go");
  return { cards: toolCalls, updates, results: model.lastRequest.toolResults.slice(-calls.length) };
}

const editOf = (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }];

describe.each(["none", "all"])("a client with the capabilities: %s", (capabilities) => {
  test("explores a project, changes it and runs it", async () => {
    const files = { ".gitignore": "out\n", "src/sum.js": "\uFEFFconsole.log(\r\n  1 - 2);\r\n", "out/sum.js": "1 - 2" };
    const context = await startSession({ capabilities, files, settings: { mode: "accept-edits" } });
    const { scratch, agent, model } = context;
    const path = scratch.path("src/sum.js");
    scratch.write("logo.png", Buffer.from(PNG, "base64"));

    const looked = await callTools(
      context,
      ["grep", { pattern: "1 - 2" }],
      ["find", { pattern: "*.js" }],
      ["ls", { path: "src" }],
      ["read", { path: "logo.png" }],
    );
    expect(looked.results.slice(0, 3)).toEqual([
      "src/sum.js\n2:  1 - 2);\n\n[1 matching line in 1 file.]",
      "src/sum.js",
      "sum.js",
    ]);
    expect(looked.cards.map(({ kind }) => kind)).toEqual(["search", "search", "read", "read"]);
    expect(model.lastRequest.messages.flatMap(({ images }) => images)).toEqual([{ mimeType: "image/png", data: PNG }]);

    const changed = await callTools(context, editOf(path, "1 -", "1 +"), editOf(path, "2);", "2,\n  0);"), [
      "write",
      { path: "docs/new.md", content: "New" },
    ]);
    expect(scratch.read(path)).toBe("\uFEFFconsole.log(\r\n  1 + 2,\r\n  0);\r\n");
    expect(scratch.read("docs/new.md")).toBe("New");
    expect(changed.cards[0]).toMatchObject({ kind: "edit", title: "Edit src/sum.js", locations: [{ path, line: 2 }] });
    expect(changed.cards[0].content).toContainEqual(expect.objectContaining({ type: "diff", path }));
    expect(agent.requests("session/request_permission")).toEqual([]);

    const command = "node src/sum.js; printf '\\033[31mred\\033[0m\\n' >&2; cat; echo last; exit 3";
    const ran = await callTools(context, ["bash", { command }]);
    expect(ran.results).toEqual(["3 0\nred\nlast\n\n[Exit code 3]"]);
    expect(ran.cards[0]).toMatchObject({ kind: "execute", title: command, status: "failed" });
    expect(agent.requests("session/request_permission")).toHaveLength(1);
  });

  test("bash ends its whole tree on cancel, and at its timeout", async () => {
    const context = await startSession({ capabilities });
    const { scratch, session } = context;
    const running = callTools(context, ["bash", { command: "(trap '' TERM; sleep 999) & echo $! > pid; wait" }]);
    const pid = await eventually(() => Number(/^\d+(?=\n)/.exec(scratch.read("pid"))[0]));
    session.cancel();
    await running;
    await eventually(() => expect(isAlive(pid)).toBe(false));

    const late = await callTools(context, ["bash", { command: "sleep 999 & sleep 999", timeout: 0.2 }]);
    expect(late.results).toEqual(["[Timed out after 0.2 s]"]);
    await eventually(() => expect(context.agent.children()).toEqual([]));
  });
});

test("bash shows output while it runs, in few updates, and read reaches what the result left out", async () => {
  const context = await startSession();
  const command =
    "echo started; until [ -e go ]; do sleep 0.05; done; for n in $(seq 30000); do printf '<%s>' $n; done; echo";
  const running = callTools(context, ["bash", { command }]);
  await context.session.waitForUpdate(({ content }) => content?.[0]?.content?.text.includes("started\n"));
  context.scratch.write("go", "");
  const { results, updates } = await running;
  expect(updates.length).toBeLessThan(200);
  expect(results[0]).not.toContain("<15000>");

  const path = /Read the whole result in (\S+)\]/.exec(results[0])[1];
  let line = "";
  for (let column = 1; column; ) {
    const [page] = (await callTools(context, ["read", { path, offset: 2, column }])).results;
    line += page.split("\n")[0];
    column = Number(/column=(\d+)/.exec(page)?.[1]);
  }
  expect(line).toBe(Array.from({ length: 30_000 }, (_, index) => `<${index + 1}>`).join(""));
});

test("a permission request shows an edit's diff, and a refusal changes nothing", async () => {
  const context = await startSession({ files: { a: "one\n" } });
  context.agent.handle("session/request_permission", choose("reject_once"));
  await callTools(context, editOf("a", "one", "1"));
  const [{ toolCall }] = context.agent.requests("session/request_permission");
  const path = context.scratch.path("a");
  expect(toolCall.content).toContainEqual({ type: "diff", path, oldText: "one\n", newText: "1\n" });
  expect(context.scratch.read("a")).toBe("one\n");
});

test("a shell command changes a file that the editor has open; then an edit loses neither change", async () => {
  const context = await startSession({ capabilities: "all", files: { clean: "one\n", dirty: "one\n" } });
  const { scratch } = context;
  const { buffers } = context.agent.editor;
  buffers.set(scratch.path("clean"), "one\n").set(scratch.path("dirty"), "one\nunsaved\n");

  const read = await callTools(context, ["read", { path: "clean" }], ["read", { path: "dirty" }]);
  expect(read.results).toEqual(["one\n", "one\nunsaved\n"]);
  await callTools(context, ["bash", { command: "echo shell | tee -a clean dirty" }]);
  const { results } = await callTools(context, editOf("clean", "one", "1"), editOf("dirty", "one", "1"));

  expect([scratch.read("clean"), buffers.get(scratch.path("clean"))]).toEqual(["1\nshell\n", "1\nshell\n"]);
  expect([scratch.read("dirty"), buffers.get(scratch.path("dirty"))]).toEqual(["one\nshell\n", "one\nunsaved\n"]);
  expect(results[1]).toMatch(/Nothing was changed.*reload or save/);
});

test("a command past the system's limit gets advice", async () => {
  const context = await startSession({ models: [{ contextWindow: 10_000_000 }] });
  const { results } = await callTools(context, ["bash", { command: `echo ${"x".repeat(2_000_000)}` }]);
  expect(results[0]).toMatch(/longer than the system allows/);
});

test("the settings choose the shell and the default timeout", async () => {
  const settings = { extensions: { "builtin-tools": { shellPath: "/bin/sh", commandSeconds: 0.2 } } };
  const { results } = await callTools(
    await startSession({ settings }),
    ["bash", { command: "echo $0", timeout: 60 }],
    ["bash", { command: "sleep 999" }],
  );
  expect(results).toEqual(["/bin/sh\n", "[Timed out after 0.2 s]"]);
});

test("a shell with another syntax gets the command alone", async () => {
  const shellPath = join(mkdtempSync(join(tmpdir(), "shell-")), "fish");
  onTestFinished(() => rmSync(dirname(shellPath), { recursive: true }));
  writeFileSync(shellPath, '#!/bin/sh\necho "$@" "$PAGER"\n', { mode: 0o755 });
  const context = await startSession({ settings: { extensions: { "builtin-tools": { shellPath } } } });
  expect((await callTools(context, ["bash", { command: "set a 1" }])).results).toEqual(["-c set a 1 cat\n"]);
});

test("bash waits for no editor or password, and its output is what a terminal would be left with", async () => {
  const [editor, askPass] = ["sleep 999 #", "/bin/cat"];
  const env = { EDITOR: editor, VISUAL: editor, GIT_EDITOR: editor, SSH_ASKPASS: askPass };
  const rebase = `{ git init -b main; git config user.name a; git config user.email a@example.com
    git config sequence.editor '${editor}'; commit() { echo $1 > f; git add f; git commit -m $1; }
    commit one; git branch side; commit two; git switch side; commit three; git rebase -i main
    git add f; git rebase --continue; } >/dev/null 2>&1; git log --format=%s`;
  const { results } = await callTools(
    await startSession({ env }),
    ["bash", { command: rebase }],
    ["bash", { command: "echo url=https://example.com | git credential fill" }],
    ["bash", { command: "set -e; printf '\\r%s%%' $(seq 1000) > /dev/stderr; echo; echo done" }],
  );
  expect(results[0]).toBe("three\ntwo\none\n");
  expect(results[1]).toMatch(/^fatal: .*terminal prompts disabled/);
  expect(results[2]).toBe("1000%\ndone\n");
});
