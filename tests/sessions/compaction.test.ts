import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const settings = { compaction: { reserveTokens: 10_000, keepRecentTokens: 50 } };
const OVERFLOW = { error: { status: 400, message: "prompt is too long: 250000 tokens > 200000 maximum" } };
const isSummaryRequest = ({ tools }) => tools.length === 0;

/** Two exchanges, each too long to keep. The model answers requests for a summary, and else as `answer` says. */
async function withHistory(options = {}) {
  const setup = await startSession({ settings, ...options });
  const answers = [];
  setup.model.fallback = (request) => (isSummaryRequest(request) ? "THE SUMMARY" : (answers.shift() ?? "ok"));
  await setup.session.prompt(`Hello. ${"ancient ".repeat(200)}`);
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
  expect(loaded.shown.userText).toContain("ancient");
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
