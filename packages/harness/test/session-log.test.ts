import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SessionLog } from "../src/log/session-log.ts";
import { scratch } from "./helpers.ts";

const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost: { total: 0.25 } };
const user = (content) => ({ type: "message", message: { role: "user", content, timestamp: 1 } });
const answer = (content) => ({
  type: "message",
  message: { role: "assistant", provider: "p", model: "m", content, usage, stopReason: "stop" },
});
const result = (toolCallId, text) => ({
  type: "message",
  message: { role: "toolResult", toolCallId, content: [{ type: "text", text }] },
});
const compaction = (firstKeptEntryId) => ({ type: "compaction", summary: "so far", firstKeptEntryId, tokensBefore: 9 });
const BULK = "é\u2028x".repeat(2_000);

function openLog(s = scratch(), id = "log") {
  const opened = (log) => {
    onTestFinished(() => log.close());
    return log;
  };
  const reload = (log) => {
    log.close();
    return opened(SessionLog.load(s.path("home"), s.path("pi"), id));
  };
  return { log: opened(SessionLog.create(s.path("home"), id, s.path("project"))), reload };
}

const stateOf = ({ conversation: { messages, contextTokens, cost, openCalls }, branch }) => ({
  messages,
  contextTokens,
  cost,
  open: [...openCalls.keys()],
  branch: branch.map(({ id }) => id),
});

test("whatever was appended, compacted and rewound, a load gives what the session had", async () => {
  const s = scratch();
  const step = fc.record({
    kind: fc.constantFrom("prompt", "call", "result", "compact", "rewind", "load"),
    large: fc.boolean(),
    pick: fc.nat(),
  });
  let runs = 0;
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
    let { log, reload } = openLog(s, `log-${runs++}`);
    const written = [];
    /** What the context was when each entry was the last. */
    const contexts = new Map();
    const append = (body) => {
      written.push(log.append(body));
      contexts.set(written.at(-1).id, log.conversation.messages);
    };
    for (const [n, { kind, large, pick }] of [...steps, { kind: "load" }].entries()) {
      const text = `${n}${large ? BULK : ""}`;
      const { items, openCalls } = log.conversation;
      const [open] = openCalls.keys();
      if (kind === "prompt") append(user(text));
      if (kind === "call" && !open) append(answer([{ type: "toolCall", id: `c${n}`, arguments: { text } }]));
      if (kind === "result" && open) append(result(open, text));
      if (kind === "compact" && items.length > 0) append(compaction(items[pick % items.length].entryId));
      if (kind === "rewind" && written.length > 0) {
        const { id } = written[pick % written.length];
        log.startBranch(id);
        expect(log.conversation.messages).toEqual(contexts.get(id));
      }
      if (kind === "load") {
        const before = stateOf(log);
        log = reload(log);
        expect(stateOf(log)).toEqual(before);
      }
    }
    expect(log.reader.getEntries().filter(({ type }) => type !== "branch")).toEqual(written);
    log.close();
  });
  await fc.assert(property, { seed: 20261225, numRuns: 40 });
});

function compactedLog() {
  const { log, reload } = openLog();
  const old = log.append(user(`old ${BULK}`));
  log.append(user(`older ${BULK}`));
  log.append(compaction(log.append(user("kept")).id));
  return { log, reload, old };
}

test("a load does not read what was compacted, until someone asks for it", () => {
  const { log, reload } = compactedLog();
  // Damage of the same length, which only a reader of that line can notice.
  writeFileSync(log.paths.log, readFileSync(log.paths.log, "utf8").replace('"old ', "'old "));
  const loaded = reload(log);
  expect([loaded.damagedLines, loaded.entries.length, loaded.conversation.messages.length]).toEqual([0, 4, 2]);
  expect(loaded.entries[1].message.content).toBe(`older ${BULK}`);
  expect(() => loaded.entries[0].message.content).toThrow("Load the session again");
  expect(reload(loaded).damagedLines).toBe(1);
});

test.each([
  ["removed", (paths) => rmSync(paths.outlines)],
  ["cut short", (paths) => appendFileSync(paths.outlines, '{"start":')],
  ["of a later version", (paths) => writeFileSync(paths.outlines, '{"version":2}\n')],
  [
    "behind an edit",
    (paths) => writeFileSync(paths.log, readFileSync(paths.log, "utf8").replace("older", "other one")),
  ],
])("an index that is %s changes nothing", (_how, spoil) => {
  const { log, reload, old } = compactedLog();
  spoil(log.paths);
  const loaded = reload(reload(log));
  expect([loaded.damagedLines, loaded.entries.length, loaded.entries[0]]).toEqual([0, 4, old]);
  expect(loaded.entries[1].message.content).toContain(BULK);
});

test("a large entry is frozen, and can be copied, also after the session has closed", () => {
  const { log, old } = compactedLog();
  const [entry] = log.reader.getEntries();
  log.close();
  expect([structuredClone(entry), JSON.parse(JSON.stringify(entry))]).toEqual([old, old]);
  expect([entry, entry.message].map(Object.isFrozen)).toEqual([true, true]);
});

test("after sed -i on an open session's file, its change and later entries are kept", () => {
  const { log, reload } = openLog();
  log.append(user(`The key is hunter2 ${BULK}`));
  execFileSync("sed", ["-i.bak", "s/hunter2/gone/", log.paths.log]);
  log.append(user("later"));
  const expected = [`The key is gone ${BULK}`, "later"];
  expect(log.conversation.messages.map(({ content }) => content)).toEqual(expected);
  expect(reload(log).conversation.messages.map(({ content }) => content)).toEqual(expected);
});

test("when an open session's file is removed, storing fails and reading does not", () => {
  const { log } = openLog();
  const first = log.append(user(BULK));
  rmSync(log.paths.log);
  expect(() => log.append(user("later"))).toThrow("cannot be stored");
  expect(log.entries).toEqual([first]);
});

test.each([
  ["many lines", "\n", { oldText: "497\n498\n499\n500\n501\n502\n503", newText: "497\n498\n499\nnew\n501\n502\n503" }],
  ["one line", " ", { newText: expect.stringContaining("499 new 501") }],
])("the card of a small change to a file of %s is stored as that change", (_shape, separator, diff) => {
  const { log } = openLog();
  const oldText = Array.from({ length: 12_000 }, (_, n) => n).join(separator);
  const card = { title: "Edit a", diffs: [{ path: "/a", oldText, newText: oldText.replace("500", "new") }] };
  expect(log.append({ ...result("c", "done"), card }).card).toMatchObject({ title: "Edit a", diffs: [diff] });
  expect(statSync(log.paths.log).size).toBeLessThan(2_500);
});

test("a session that was opened through a link is listed by the real path, and the other way round", async () => {
  const s = scratch();
  symlinkSync(s.path("project"), s.path("link"));
  for (const cwd of ["link", "project"]) await (await s.open({ cwd: s.path(cwd) })).harness.prompt("Hello");
  for (const cwd of ["link", "project"]) {
    expect((await s.environment().listSessions({ cwd: s.path(cwd) })).sessions).toHaveLength(2);
  }
});
