import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./helpers.ts";

const SECRET = "hunter2";

const PRELUDE = `
const clean = (value) => value && JSON.parse(JSON.stringify(value).replaceAll("${SECRET}", "[gone]"));
const text = (value) => [{ type: "text", text: value }];
const base = { description: "", parameters: { type: "object" } };
const diffs = [{ path: "/a", oldText: "${SECRET}", newText: "b" }];
const big = { ...base, name: "big", execute: () => ({
  content: text("x".repeat(50000) + "${SECRET}" + "y".repeat(50000)),
  structuredContent: { key: "${SECRET}" },
  card: { title: "${SECRET}", diffs },
}) };
const live = { ...base, name: "live", card: () => ({ diffs }), execute(_id, _params, _signal, onUpdate) {
  onUpdate({ content: text("${SECRET}") });
  return { content: text("${SECRET}"), details: { key: "${SECRET}" } };
} };
const outer = { ...base, name: "outer", execute: async (_id, _params, _signal, onUpdate, ctx) =>
  (await ctx.executeTool("live", {}, { onUpdate })).result };`;

const REDACTORS = {
  message_end: `pi.on("message_end", ({ message }) => ({ message: clean(message) }), { onError: "block" });`,
  tool_result: `pi.on("tool_result", ({ content, details, structuredContent, card }) =>
    clean({ content, details, structuredContent, card }), { onError: "block" });`,
};

async function open(handlers: string) {
  const source = `${PRELUDE}\nexport function activate(pi) { [big, live, outer].forEach(pi.registerTool); ${handlers} }`;
  const s = scratch({ "home/extensions/x.mjs": source, "project/keys.txt": `key=${SECRET}\nold\n` });
  const session = await s.open({ mode: "allow-all" });
  const stored = () =>
    readdirSync(s.path("home/sessions"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  const everyCopy = () => [JSON.stringify([session.updates, [...session.harness.replay()]]), ...stored()].join("\n");
  return { ...session, stored, everyCopy };
}

test.each(Object.keys(REDACTORS))("no stored or shown copy escapes a redactor in %s", async (hook) => {
  const { call, stored, everyCopy, updates } = await open(REDACTORS[hook]);
  expect(await call("big")).toMatch(/result-\w+\.txt/);
  expect(stored().some((text) => text.includes(`${"x".repeat(50_000)}[gone]y`))).toBe(true);
  expect(await call("outer")).toBe("[gone]");
  expect(await call("bash", { command: "cat keys.txt" })).toContain("key=[gone]");
  await call("edit", { path: "keys.txt", edits: [{ oldText: "old", newText: "new" }] });
  expect(updates.findLast(({ type }) => type === "tool_ended").card.diffs[0].newText).toBe("key=[gone]\nnew\n");
  expect(everyCopy()).not.toContain(SECRET);
});

test.each([
  [
    "changes only the content",
    "({ message }) => ({ message: { ...message, content: clean(message.content) } })",
    /result-\w+\.txt/,
  ],
  [
    "fails",
    '({ message }) => { if (message.role === "toolResult") throw new Error("no"); }, { onError: "block" }',
    /is withheld/,
  ],
])("a handler of message_end that %s leaves no copy in the file or on the card", async (_, handler, result) => {
  const { call, everyCopy } = await open(`pi.on("message_end", ${handler});`);
  expect(await call("big")).toMatch(result);
  expect(everyCopy()).not.toContain(SECRET);
});

test("live output goes on for a handler that is no redactor, and for a redactor of other tools", async () => {
  const { call, updates } = await open(`
    pi.on("tool_result", () => ({ details: null }));
    pi.on("tool_result", () => {}, { tool: "read", onError: "block" });`);
  await call("live");
  expect(updates.find(({ type }) => type === "tool_progress").content[0].text).toBe(SECRET);
  expect(updates.find(({ type }) => type === "tool_ended").result.details).toBeUndefined();
});
