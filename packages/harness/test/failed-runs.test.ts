import { expect, test } from "vitest";
import { createTestAgent } from "../src/testing/index.ts";

const settings = { retry: { maxRetries: 0 } };
const fail = () => {
  throw new Error("The server is down");
};

test.each(["agent_end", "turn_end"])("a message from %s after a provider's error gets its turn", async (hook) => {
  const retry = (pi) => {
    const once = pi.on(hook, () => {
      once();
      pi.sendUserMessage("Try again.", { deliverAs: "followUp" });
    });
  };
  await using agent = await createTestAgent({ settings, extensions: { retry } });
  agent.reply(fail, "Done.");
  expect(await agent.prompt("Go")).toMatchObject({ stopReason: "end_turn", text: "Done." });
  expect(JSON.stringify(agent.modelQuestions[1].messages.at(-1))).toContain("Try again.");
  expect(agent.notices).toMatchObject([{ level: "warning", text: expect.stringContaining("The server is down") }]);
});

test("a remark from agent_end is shown before the prompt fails", async () => {
  const remark = { customType: "x", content: "It went wrong.", display: true };
  const extensions = { x: (pi) => pi.on("agent_end", () => pi.sendMessage(remark)) };
  await using agent = await createTestAgent({ settings, extensions, model: fail });
  const updates = [];
  agent.harness.on("update", (update) => updates.push(update));
  await expect(agent.prompt("Go")).rejects.toMatchObject({ code: "provider_error" });
  expect(updates).toContainEqual({ type: "reply", text: "It went wrong." });
  expect(agent.modelQuestions).toHaveLength(1);
});

test("an extension that answers every failure ends with the third, and its last message is said to wait", async () => {
  const extensions = { x: (pi) => pi.on("agent_end", () => pi.sendUserMessage("Again.")) };
  await using agent = await createTestAgent({ settings, extensions, model: fail });
  await expect(agent.prompt("Go")).rejects.toMatchObject({ code: "provider_error" });
  expect(agent.modelQuestions).toHaveLength(3);
  expect(agent.notices.at(-1).text).toMatch(/waits for the model/);
});

test("a subagent that ends with no text reports its last words", async () => {
  await using agent = await createTestAgent();
  agent.reply(
    { calls: [{ name: "task", input: { description: "Look", prompt: "Look around." } }] },
    { text: "The fault is in a.ts.", calls: [{ name: "ls", input: {} }] },
    "",
    "Thanks.",
  );
  expect((await agent.prompt("Go")).toolCalls[0].text).toBe("The fault is in a.ts.");
});
