import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { createTestAgent } from "../src/testing/index.ts";

function reviewer(pi) {
  pi.registerTool({
    name: "review",
    description: "Has the change reviewed.",
    parameters: z.object({}),
    actsOnlyThroughTools: true,
    async execute(_id, _params, _signal, _onUpdate, ctx) {
      pi.setPlan([{ content: "Review", status: "in_progress" }]);
      const { text } = await ctx.runAgent({ label: "Reviewer", prompt: "Review a.txt", model: "local/small" });
      const accepted = await ctx.ui.confirm("Accept the review?", text);
      return { content: [{ type: "text", text: `${accepted}, $${ctx.getUsage().cost}` }] };
    },
  });
}

test("a whole prompt runs with a child, questions and the plan", async () => {
  await using agent = await createTestAgent({
    extensions: { reviewer },
    files: { "a.txt": "hello" },
    models: ["test/model", "local/small"],
  });
  const commands = ["touch allowed", "touch refused"].map((command) => ({ name: "bash", input: { command } }));
  agent.reply({ calls: [{ name: "review" }] }, { calls: commands, cost: 0.25 }, "Fine.", "Done.");
  agent.answer(true, false, ({ message }) => message === "Fine.");

  const { text, toolCalls, children } = await agent.prompt("Go");

  expect([text, toolCalls]).toMatchObject(["Done.", [{ name: "review", text: "true, $0.25" }]]);
  expect(children).toMatchObject([
    { label: "Reviewer", text: "Fine.", stopReason: "end_turn", toolCalls: [{ isError: false }, { isError: true }] },
  ]);
  expect(["allowed", "refused"].map((name) => existsSync(join(agent.cwd, name)))).toEqual([true, false]);
  expect(agent.questions.map(({ kind }) => kind)).toEqual(["permission", "permission", "confirm"]);
  expect(agent.plan).toMatchObject([{ content: "Review", status: "in_progress" }]);
  expect(agent.modelQuestions.map(({ model }) => model)).toEqual([
    "test/model",
    "local/small",
    "local/small",
    "test/model",
  ]);
  expect(agent.modelQuestions[0]).toMatchObject({
    tools: expect.arrayContaining(["review"]),
    system: expect.stringContaining(agent.cwd),
  });
  await agent.close();
  expect(existsSync(agent.cwd)).toBe(false);
});

test("a test learns of an extension that does not start, and of a model with nothing to say", async () => {
  const broken = () => Promise.reject(new Error("no key"));
  await expect(createTestAgent({ extensions: { broken } })).rejects.toThrow("Extension broken did not start: no key");

  await using agent = await createTestAgent();
  await expect(agent.prompt("Go")).rejects.toThrow("Queue one with agent.reply");
});

test("callTool meets the built-in tools, the mode, the rules and the user, as a model's call does", async () => {
  await using agent = await createTestAgent({
    extensions: { reviewer },
    files: { "a.txt": "hello" },
    models: ["test/model", "local/small"],
    settings: { permissions: { deny: ["Edit(*.lock)"] } },
    mode: "accept-edits",
  });
  expect(await agent.callTool("write", { path: "b.txt", content: "b" })).toMatchObject({ outcome: "done" });
  expect(await agent.callTool("bash", { command: "cat a.txt > yarn.lock" })).toMatchObject({
    outcome: "denied",
    effects: { reads: [join(agent.cwd, "a.txt")], writes: [join(agent.cwd, "yarn.lock")] },
  });
  expect(await agent.callTool("nothing")).toMatchObject({ outcome: "invalid", isError: true });
  expect(agent.questions).toEqual([]);

  await agent.setMode("ask");
  expect(await agent.callTool("write", { path: "c.txt", content: "c" })).toMatchObject({ outcome: "denied" });
  expect(agent.questions).toMatchObject([{ kind: "permission" }]);

  agent.reply({ calls: [{ name: "read", input: { path: "a.txt" } }] }, "Fine.");
  agent.answer(({ message }) => message === "Fine.");
  expect(await agent.callTool("review")).toMatchObject({ name: "review", outcome: "done", text: "true, $0" });
});
