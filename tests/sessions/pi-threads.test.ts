import { join } from "node:path";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { createScratch, startAgent, startModel } from "../support/index.ts";

const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, totalTokens: 2, cost };
const user = (content: string) => ({ role: "user", content, timestamp: 1 });
const assistant = (part, stopReason = "stop") => ({
  role: "assistant",
  content: [part],
  api: "openai-completions",
  provider: "test",
  model: "model",
  usage,
  stopReason,
  timestamp: 1,
});

test("a thread that Pi wrote is listed, loaded and continued, and its file is never written", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  const thread = SessionManager.create(scratch.project, join(scratch.piDir, "sessions", "--project--"));
  thread.appendMessage(user("List the files"));
  thread.appendMessage(assistant({ type: "toolCall", id: "call_a", name: "ls", arguments: {} }, "toolUse"));
  const content = [{ type: "text", text: "a.txt" }];
  thread.appendMessage({
    role: "toolResult",
    toolCallId: "call_a",
    toolName: "ls",
    content,
    isError: false,
    timestamp: 1,
  });
  const fork = thread.appendMessage(assistant({ type: "text", text: "One file." }));
  thread.appendMessage(user("An abandoned branch"));
  thread.branch(fork);
  thread.appendMessage(user("Thanks"));
  const original = scratch.read(thread.getSessionFile());
  const sessionId = thread.getSessionId();

  const agent = await startAgent(scratch);
  const listed = async () => (await agent.request("session/list", { cwd: scratch.project })).sessions;
  expect(await listed()).toMatchObject([{ sessionId, title: "List the files" }]);
  const session = await agent.loadSession(sessionId);
  expect(session.shown).toMatchObject({
    userText: "List the filesThanks",
    text: "One file.",
    toolCalls: [{ output: "a.txt" }],
  });
  await session.prompt("Go on");
  expect(model.lastRequest.text).toMatch(/List the files.*a\.txt.*One file\.\nThanks\nGo on/s);
  expect(await listed()).toHaveLength(1);

  await session.request("session/delete");
  expect(await listed()).toEqual([]);
  expect(scratch.read(thread.getSessionFile())).toBe(original);
});
