import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { createTestAgent } from "../../packages/harness/src/testing/index.ts";
import { scratch } from "../../packages/harness/test/helpers.ts";

function activate(pi) {
  pi.addPromptSection("reader", ({ tools }) => `It ${tools.includes("task") ? "can" : "cannot"} delegate.`);
  pi.on("session_before_compact", () => ({ carryOver: ["The port is 4100."] }));
  pi.on("session_before_compact", () => ({ carryOver: ["The key is in the vault."] }));
}

test.each([
  ["the host", undefined],
  ["the sandbox", ["conversation"]],
])("in %s, a section knows its reader's tools, and each handler's carryOver is kept", async (_, permissions) => {
  const s = scratch({
    "x/package.json": { name: "x", type: "module", pi: { extensions: ["./index.js"], permissions } },
    "x/index.js": `export ${activate}`,
  });
  await using agent = await createTestAgent({ extensionPaths: [s.path("x")], model: "words ".repeat(100) });
  agent.reply({ calls: [{ name: "task", input: { agent: "explore", description: "Look", prompt: "Look." } }] });
  for (const prompt of ["One", "/compact", "Two"]) await agent.prompt(prompt);
  const [main, child] = agent.modelQuestions.map(({ system }) => system);
  expect([main, child]).toEqual([expect.stringContaining("It can d"), expect.stringContaining("It cannot")]);
  expect(JSON.stringify(agent.modelQuestions.at(-1).messages)).toMatch(/port is 4100.*in the vault/);
});

test("in the test host, they work too", async () => {
  await using host = createTestHost();
  await host.activate(activate);
  expect((await host.nextTurn()).promptSections).toEqual(["It cannot delegate."]);
  const preparation = { firstKeptEntryId: "", messagesToSummarize: [], tokensBefore: 0 };
  const { carryOver } = await host.fire("session_before_compact", { reason: "manual", preparation });
  expect(carryOver).toEqual(["The port is 4100.", "The key is in the vault."]);
});
