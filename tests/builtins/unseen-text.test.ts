import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const settings = { mode: "allow-all" };
const LONG = Array.from({ length: 3_000 }, (_, index) => `line ${index}\n`).join("");

const read = (path, more = {}) => ({ name: "read", args: { path, ...more } });
const write = (path, content = "new") => ({ name: "write", args: { path, content } });
const edit = (path, oldText, newText) => ({ name: "edit", args: { path, edits: [{ oldText, newText }] } });
const script = (code) => ({ name: "codemode", args: { code } });

/** `run` makes one turn of each call or list of calls, and gives the last result as the model got it. */
async function start(options) {
  const started = await startSession({ settings, ...options });
  async function run(turns, prompt = "go", session = started.session) {
    started.model.reply(...turns.map((calls) => ({ calls: [calls].flat() })), "done");
    await session.prompt(prompt);
    return started.model.lastRequest.toolResults.at(-1);
  }
  return { ...started, run };
}

test("write replaces only what the model has seen whole, in this process or an earlier one", async () => {
  const { agent, run, restart, scratch } = await start({
    files: { a: "old", b: "old", c: "old", long: LONG, empty: "" },
  });
  expect(await run([write("a")])).toMatch(/you have not read it/);
  expect(await run([edit("a", "old", "older"), write("a")])).toMatch(/you have not read it/);
  expect(await run([[read("a"), write("a")]])).toMatch(/you have not read it/);
  expect(await run([read("long"), write("long")])).toMatch(/text that you have not seen/);
  expect(await run([read("long", { offset: 2_002 }), write("long")])).toMatch(/text that you have not seen/);
  expect([scratch.read("a"), scratch.read("long")]).toEqual(["older", LONG]);

  expect(await run([write("a"), write("a", "newer")])).toMatch(/^Replaced/);
  expect(await run([write("empty")])).toMatch(/^Replaced/);
  await run([read("b"), edit("b", "old", "older"), read("long", { offset: 2_001, limit: 1 })]);
  await agent.close();
  const loaded = await restart();
  expect(await run([write("b")], "go", loaded)).toMatch(/^Replaced/);
  expect(await run([write("long")], "go", loaded)).toMatch(/^Replaced/);
  expect(await run([write("c")], "go", loaded)).toMatch(/you have not read it/);
});

test("a result that was shortened on its way to the model is not the whole file", async () => {
  const limits = { toolResultBytes: 2_000 };
  const { run } = await start({ settings: { ...settings, limits }, files: { a: LONG.slice(0, 9_000) } });
  expect(await run([read("a"), write("a")])).toMatch(/text that you have not seen/);
});

test("a mention counts as a read of what it held", async () => {
  const { run, scratch } = await start({ files: { a: "old\n", b: "old\nand saved since\n", c: "one\ntwo\n" } });
  const mention = (name, text, lines = "") => ({
    type: "resource",
    resource: { uri: pathToFileURL(scratch.path(name)).href + lines, text },
  });
  const prompt = [
    { type: "text", text: "Mend " },
    mention("a", "old\n"),
    mention("b", "old\n"),
    mention("c", "one\n", "#L1:1"),
  ];
  expect(await run([edit("a", "old", "older"), write("a")], prompt)).toMatch(/^Replaced/);
  expect(await run([write("b")])).toMatch(/has changed since you last saw it/);
  expect(await run([write("c")])).toMatch(/Nothing was written/);
});

test("a script gets whole texts and lists, and has seen only what it has read itself", async () => {
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`many/${index}`, "hit"]));
  const { run, scratch } = await start({
    files: { long: LONG, a: "old", empty: "", huge: "x\n".repeat(4_100_000), ...many },
  });
  await run([
    script(`const { text } = await tools.read({ path: "long" });
      await tools.write({ path: "long", content: text.toUpperCase() + (await tools.read({ path: "empty" })).text });`),
  ]);
  expect(scratch.read("long")).toBe(LONG.toUpperCase());
  expect(await run([write("long")])).toMatch(/you have not read it/);
  expect(await run([read("a"), script('await tools.write({ path: "a", content: "" })')])).toMatch(/have not read it/);
  expect(await run([script('return (await tools.bash({ command: "true" })).text.length')])).toBe("0");
  expect(await run([script('await tools.read({ path: "huge" })')])).toMatch(/too long to give whole/);
  expect(await run([script('return (await tools.read({ path: "huge", offset: 9, limit: 2 })).text')])).toBe("x\nx\n");
  expect(await run([script('return (await tools.grep({ pattern: "hit" })).structuredContent.lines.length')])).toBe(
    "120",
  );
});

test("of two subagents that create one file, the second is refused", async () => {
  const { model, scratch, session } = await start({});
  const task = (prompt) => ({ name: "task", args: { description: prompt, prompt } });
  model.reply({ calls: [task("first")] }, { calls: [write("a", "first")] }, "made");
  model.reply({ calls: [task("second")] }, { calls: [write("a", "second")] }, "refused", "done");
  await session.prompt("go");
  expect(model.requests.at(-2).toolResults.at(-1)).toMatch(/you have not read it/);
  expect(scratch.read("a")).toBe("first");
});

test("the model is told what an editor changed on saving, and has then seen it", async () => {
  const { agent, run, scratch } = await start({ capabilities: "all" });
  agent.handle("fs/write_text_file", ({ path, content }) => {
    scratch.write(path, content.replaceAll("'", '"'));
    return {};
  });
  expect(await run([write("a", "a = 'x'\n")])).toContain(`on saving:\n@@ line 1\n-a = 'x'\n+a = "x"`);
  expect(await run([edit("a", "a =", "b = 'y' +")])).toContain(`+b = "y" + "x"`);
  expect(await run([write("a", "c\n")])).toBe("Replaced a (2 bytes).");
  expect(await run([write("a", "'x'\n".repeat(3_000))])).toMatch(/changed much of it/);
  expect(await run([write("a")])).toMatch(/has changed since/);
});

test("a new file keeps its CRLF in an editor whose buffers have LF", async () => {
  const { run, scratch } = await start({ profile: "zed" });
  expect(await run([write("a.bat", "one\r\ntwo\r\n")])).toBe("Created a.bat (10 bytes).");
  expect(scratch.read("a.bat")).toBe("one\r\ntwo\r\n");
});

test("a fork keeps its long results when its source is deleted", async () => {
  const { agent, run, scratch, session } = await start({});
  await run([{ name: "bash", args: { command: "seq 1 30000" } }]);
  const { sessionId } = await agent.request("session/fork", { sessionId: session.id, cwd: scratch.project });
  await agent.request("session/delete", { sessionId: session.id });
  const [path] = /\S+result-\w+\.txt/.exec(await run([], "go", await agent.loadSession(sessionId)));
  expect(scratch.read(path)).toContain("\n20000\n");
});
