import { expect, test } from "vitest";
import { choose, startSession } from "../support/index.ts";

const settings = { compaction: { reserveTokens: 10_000, keepRecentTokens: 50 } };
const OVERFLOW = { error: { status: 400, message: "prompt is too long: 250000 tokens > 200000 maximum" } };
const isSummaryRequest = ({ tools }) => tools.length === 0;

/** Two exchanges, each too long to keep. The model answers requests for a summary, and else as `answer` says. */
async function withHistory(options = {}) {
  const setup = await startSession({ settings, ...options });
  const answers = [];
  setup.model.fallback = (request) => (isSummaryRequest(request) ? "THE SUMMARY" : (answers.shift() ?? "ok"));
  answers.push("ancient ".repeat(200));
  await setup.session.prompt("Hello.");
  await setup.session.prompt("recent ".repeat(200));
  return { ...setup, answers };
}

const statuses = ({ updates }) => updates.filter(({ compactionId }) => compactionId).map(({ status }) => status);

test("by command: as compaction updates, and it holds after a restart", async () => {
  const { agent, model, session, restart } = await withHistory({ capabilities: "all" });
  const turn = await session.prompt("/compact Keep the dates");
  expect(statuses(turn)).toEqual(["in_progress", "completed"]);
  expect(turn.updates.findLast(({ summary }) => summary).summary[0].text).toContain("THE SUMMARY");
  expect(model.lastRequest.system + model.lastRequest.text).toContain("Keep the dates");

  await agent.close();
  const loaded = await restart();
  expect(loaded.shown.text).toContain("ancient");
  await loaded.prompt("Go on");
  expect(model.lastRequest.text).toContain("THE SUMMARY");
  expect(model.lastRequest.text).not.toContain("ancient");
});

test("near the limit: as text for a plain client, and no call is parted from its result", async () => {
  const { model, session, answers } = await withHistory({ files: { "a.txt": "line\n".repeat(200) } });
  const read = { name: "read", args: { path: "a.txt" } };
  answers.push({ calls: [read, read], usage: { input: 195_000, output: 10 } });
  expect((await session.prompt("Read it twice")).text).toContain("compacted");
  expect(model.lastRequest.text).toContain("THE SUMMARY");
  expect(model.lastRequest.toolResults).toHaveLength(2);
});

test("once after an overflow error, and not twice", async () => {
  const { session, answers } = await withHistory({ capabilities: "all" });
  answers.push(OVERFLOW, "Fits now.");
  const turn = await session.prompt("More");
  expect(turn.text).toBe("Fits now.");
  expect(statuses(turn)).toEqual(["in_progress", "completed"]);

  await session.prompt("filler ".repeat(200));
  answers.push(OVERFLOW, OVERFLOW, "Never asked for.");
  await expect(session.prompt("Even more")).rejects.toThrow("prompt is too long");
});

test("one that fails or is cancelled loses nothing", async () => {
  const { model, session } = await withHistory({ capabilities: "all" });
  model.reply({ error: { status: 400, message: "No summaries today" } }, { hold: true });
  const failed = await session.prompt("/compact");
  expect(failed.updates).toContainEqual(
    expect.objectContaining({ status: "failed", error: expect.stringContaining("No summaries") }),
  );

  const turn = session.prompt("/compact");
  await model.waitForRequest(3);
  session.cancel();
  expect(statuses(await turn)).toEqual(["in_progress", "cancelled"]);
  await session.prompt("Go on");
  expect(model.lastRequest.text).toContain("ancient");
});

test("a summary that is cut off replaces nothing", async () => {
  const { model, session } = await withHistory({ capabilities: "all" });
  model.reply({ text: "The user wa", length: true });
  expect(statuses(await session.prompt("/compact"))).toEqual(["in_progress", "failed"]);
  await session.prompt("Go on");
  expect(model.lastRequest.text).toContain("ancient");
});

test("after three summaries that say nothing, the model has the instructions, tasks, plan, answers and files, and recalls", async () => {
  const files = {
    "notes.txt": `${"filler\n".repeat(3_000)}The deploy code is plum-4711.\n${"filler\n".repeat(3_000)}`,
  };
  const port = 'pi.on("session_before_compact", () => ({ carryOver: ["The port is 4100."] }));';
  const { agent, model, session, restart } = await startSession({ settings, files, extensions: { port } });
  const call = (name: string, args: object) => ({ calls: [{ name, args }] });
  agent.handle("session/request_permission", choose("allow_once"));
  model.fallback = (request) => (isSummaryRequest(request) ? "Nothing." : "chatter ".repeat(100));
  model.reply(
    call("read", { path: "notes.txt", offset: 2_000 }),
    call("ask_user", { questions: [{ question: "Which port?", options: ["Any", "A low one"] }] }),
    call("submit_plan", { plan: "1. Move the lexer" }),
    call("todo", { todos: [{ content: "Port the parser", status: "pending" }] }),
    call("write", { path: "lexer.ts", content: "" }),
  );
  await session.prompt("/plan Never use tabs.");
  expect(model.lastRequest.toolNames).not.toContain("recall");
  for (const words of ["Answer in French.", "Go on.", "And on."]) {
    await session.prompt(words);
    expect((await session.prompt("/compact")).text).toContain("was compacted");
  }

  await agent.close();
  const loaded = await restart();
  model.reply(call("recall", { query: "deploy code" }));
  await loaded.prompt("What was the code?");
  const { text, toolNames } = model.requests.at(-2);
  expect(text).toMatch(
    /Nothing\..*Never use tabs.*in French.*\[pending\] Port the parser.*lexer\.ts.*Move the lexer.*4100/s,
  );
  expect(text).toContain("Q: Which port?\nA: Any");
  expect([text.includes("plum"), text.match(/Move the lexer/g).length, toolNames.includes("recall")]).toEqual([
    false,
    1,
    true,
  ]);
  const [recalled] = model.lastRequest.toolResults;
  expect(recalled).toMatch(/The result of read .*notes\.txt.*plum-4711/s);
  expect(recalled.length).toBeLessThan(4_000);
});

test("what a redactor of the context hides is not carried over or recalled, and nor is a refused prompt", async () => {
  const redactor = `pi.on("context", ({ messages }) => ({ messages: messages.map((message) =>
    message.role === "user" ? JSON.parse(JSON.stringify(message).replaceAll("hunter2", "***")) : message) }));`;
  const { model, session, answers } = await withHistory({ extensions: { redactor } });
  answers.push("ok", { refusal: true });
  for (const prompt of ["The password is hunter2", "A forbidden thing", "filler ".repeat(200), "/compact"]) {
    await session.prompt(prompt);
  }
  answers.push({ calls: [{ name: "recall", args: { query: "forbidden hunter2" } }] });
  await session.prompt("Go on");
  expect(model.lastRequest.text).toContain("The password is ***");
  expect(model.lastRequest.toolResults).toEqual([expect.stringMatching(/^None of the.*Not searched: 1 message /s)]);
});

test("a subagent that compacts keeps the files that it changed, and is told of no others", async () => {
  const { model, session } = await startSession({ settings: { ...settings, mode: "allow-all" } });
  const write = (path) => ({ calls: [{ name: "write", args: { path, content: "text ".repeat(200) } }] });
  const task = { calls: [{ name: "task", args: { description: "Write", prompt: "Write two files" } }] };
  const answers = [write("parent.txt"), task, write("one.txt"), write("two.txt"), OVERFLOW];
  model.fallback = (request) => (isSummaryRequest(request) ? "THE SUMMARY" : (answers.shift() ?? "ok"));
  await session.prompt("Go");
  const { text } = model.requests.findLast((request) => request.text.includes("THE SUMMARY"));
  expect(text).toMatch(/Files that you have changed.*\n- .*two\.txt\n- .*one\.txt/);
  expect(text).not.toContain("parent.txt");
});
