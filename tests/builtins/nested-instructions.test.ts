import { expect, test } from "vitest";
import { startScripted, task } from "../children/support.ts";
import { startSession } from "../support/index.ts";

const files = {
  "AGENTS.md": "rule:root",
  "style.md": "rule:style",
  "pkg/AGENTS.md": "rule:pkg @../style.md",
  "pkg/a.ts": "a\n".repeat(1_000),
  "pkg/deep/claude.md": "rule:deep @../../style.md",
  "pkg/deep/b.ts": "b",
  "lib/AGENTS.md": "rule:lib",
  "secret/AGENTS.md": "rule:denied",
  "secret/a.ts": "a",
  "node_modules/x/AGENTS.md": "rule:dependency",
  "node_modules/x/a.js": "a",
};
const read = (path) => ({ name: "read", args: { path } });
const rulesIn = (request) => request.toolResults.join().match(/(?<=rule:)\w+/g) ?? [];

test("a subfolder's instructions reach the model once, and again when a rewind or a compaction has dropped them", async () => {
  const settings = { permissions: { deny: ["Read(secret/AGENTS.md)"] }, compaction: { keepRecentTokens: 1 } };
  const { model, agent, session, restart } = await startSession({ files, settings });
  async function rulesAfter(on, ...calls) {
    model.reply({ calls }, "Done.");
    await on.prompt("Go");
    return rulesIn(model.lastRequest);
  }

  expect(await rulesAfter(session, read("node_modules/x/a.js"), read("secret/a.ts"))).toEqual([]);
  expect(await rulesAfter(session, read("pkg/a.ts"), read("pkg/a.ts"))).toEqual(["style", "pkg"]);
  await session.prompt("/undo");
  const script = { name: "codemode", args: { code: 'return await tools.read({ path: "pkg/deep/b.ts" })' } };
  expect(await rulesAfter(session, script)).toEqual(["style", "pkg", "deep"]);

  const before = model.lastRequest.toolResults;
  await agent.close();
  const loaded = await restart();
  expect(await rulesAfter(loaded, read("pkg/a.ts"), read("lib/AGENTS.md"))).toEqual(["style", "pkg", "deep", "lib"]);
  // Otherwise the provider's cache would be lost.
  expect(model.lastRequest.toolResults.slice(0, before.length)).toEqual(before);

  model.reply("A summary.");
  await loaded.prompt("/compact");
  expect(await rulesAfter(loaded, read("AGENTS.md"))).toEqual(["root"]);
  expect(await rulesAfter(loaded, read("pkg/a.ts"))).toEqual(["root", "style", "pkg"]);
});

test("each subagent gets them for itself, and advice only on the tools that it has", async () => {
  const { session, requestsOf } = await startScripted(
    {
      Go: [{ calls: [task("One"), task("Two", { agent: "explore" })] }, { calls: [read("pkg/a.ts")] }, "Done."],
      One: [{ calls: [read("pkg/a.ts")] }, "One is done."],
      Two: [{ calls: [read("pkg/a.ts")] }, "Two is done."],
    },
    { files },
  );
  await session.prompt("Go");
  const once = ["style", "pkg"];
  expect(["Go", "One", "Two"].map((words) => requestsOf(words).map(rulesIn))).toEqual([
    [[], [], once],
    [[], once],
    [[], once],
  ]);
  const [one, two] = ["One", "Two"].map((words) => requestsOf(words)[0].system);
  expect(one).toMatch(/^You are a subagent.*Search before you read.*Verify/s);
  expect(one).not.toMatch(/\btodo\b/);
  expect(two).toContain("Search before you read");
  // It has bash, but only for commands that look.
  expect(two).not.toMatch(/\b(edit|todo|Delegate|Verify|background)\b/);
});
