import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "./helpers.ts";

const sample = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** `/go ID` moves there and answers with the branch. It hears of both hooks, and cancels a move to `veto`. */
const NAVIGATOR = `export function activate(pi) {
  pi.on("session_before_tree", ({ preparation }) => {
    pi.notify("before " + Object.values(preparation).join());
    return { cancel: preparation.targetId === pi.env("VETO") };
  });
  pi.on("session_tree", ({ oldLeafId, newLeafId }) => pi.notify("moved " + [oldLeafId, newLeafId].join()));
  pi.on("context", ({ messages }) => pi.notify("context " + messages.map((each) => each.role).join()));
  pi.registerCommand("go", { async handler(id, ctx) {
    const { cancelled } = await ctx.navigateTree(id);
    ctx.reply(cancelled ? "cancelled" : "at " + ctx.sessionManager.getBranch().map((entry) => entry.id).join());
  } });
}`;

async function openSample({ env = {}, session = sample("session-v1.jsonl"), extension = NAVIGATOR } = {}) {
  const s = scratch({ "home/sessions/sample.jsonl": session, "home/extensions/navigator.mjs": extension });
  const open = async () => {
    const opened = await s.open({ sessionId: "sample" }, s.environment({ env }));
    const go = async (id) => {
      await opened.harness.prompt(`/go ${id}`);
      return opened.updates.findLast(({ type }) => type === "reply")?.text;
    };
    return { ...opened, go, s, open };
  };
  return open();
}

const said = (harness) => [...harness.replay()].filter(({ type }) => type === "user_message").length;

test("a session of 0.1.0 is rewound to before a prompt, stays so after a load, and keeps its choices", async () => {
  const { harness, go, notices, s, open } = await openSample();
  const before = readFileSync(s.path("home/sessions/sample.jsonl"), "utf8");
  expect(await go("4")).toBe("at 1,2,3");
  expect(notices).toEqual(["before 4,15,3", "moved 15,3"]);
  expect(readFileSync(s.path("home/sessions/sample.jsonl"), "utf8").startsWith(before)).toBe(true);
  await harness.close();

  const next = await open();
  expect([said(next.harness), next.harness.title]).toEqual([0, undefined]);
  await next.harness.prompt("Again");
  // Neither the summary, nor the open call, nor the steering message that waited is left.
  expect(next.notices).toEqual(["context user"]);
  expect(await next.go("15")).toMatch(/^at 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,[^,]+$/);
  expect(next.harness.title).toBe("Count the files");
  expect(said(next.harness)).toBe(2);
});

test("a point between a call and its result moves on to the result", async () => {
  const { harness, go, call, s } = await openSample({ session: sample("session-v1.jsonl").split("\n")[0] });
  await call("ls");
  const entries = readFileSync(s.path("home/sessions/sample.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  const [answer, result] = ["assistant", "toolResult"].map((role) => entries.find((e) => e.message?.role === role));
  for (const { id } of [answer, entries.find(({ type }) => type === "tool_intent")]) {
    await harness.prompt("More");
    expect(await go(id)).toMatch(new RegExp(`,${result.id}$`));
  }
});

test("a handler cancels a move, and an unknown entry is an error that changes nothing", async () => {
  const { go, notices } = await openSample({ env: { VETO: "4" } });
  expect(await go("4")).toBe("cancelled");
  await go("nowhere");
  expect(notices).toEqual(["before 4,15,3", expect.stringContaining('no entry "nowhere"')]);
  expect(await go("15")).toMatch(/,15$/);
});

test("a command's ctx cannot move the conversation during a later run", async () => {
  const extension = `export function activate(pi) {
    let kept;
    pi.registerCommand("go", { handler: (_, ctx) => void (kept = ctx) });
    pi.on("turn_start", () => kept.navigateTree("4"));
  }`;
  const { harness, go, notices } = await openSample({ extension });
  await go("");
  await harness.prompt("Hello");
  expect(notices.join()).toContain("cannot be moved during a run");
});

test("a grant outlasts a rewind, and a fork has none", async () => {
  const s = scratch();
  let questions = 0;
  const client = { requestPermission: async () => ++questions && "allow_session" };
  const source = await s.open({ client });
  for (let n = 0; n < 2; n++) {
    await source.call("bash", { command: "touch a" });
    await source.harness.prompt("/undo");
  }
  expect(questions).toBe(1);
  const fork = await s.open({ client, sessionId: await source.harness.fork() });
  await fork.call("bash", { command: "touch a" });
  expect(questions).toBe(2);
});

test("Pi's session manager shows the stored sample of a rewound session as a tree", async () => {
  const extension = `export default (pi) => {
    pi.on("session_before_tree", ({ preparation }) => pi.notify(preparation.entriesToSummarize.map((e) => e.id).join()));
    pi.registerCommand("go", { async handler(id, ctx) {
      await ctx.navigateTree(id);
      const draw = (nodes) => nodes.map(({ entry, children }) => entry.id + "(" + draw(children) + ")").join(" ");
      ctx.reply(ctx.sessionManager.getLeafId() + ": " + draw(ctx.sessionManager.getTree()));
    } });
  }`;
  const { go, notices } = await openSample({ session: sample("session-v1-rewound.jsonl"), extension });
  expect(await go("4")).toBe("4: 1(2(3(4()) 6(7())))");
  expect(notices).toEqual(["6,7"]);
});
