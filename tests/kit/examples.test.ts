import { join } from "node:path";
import { expect, test } from "vitest";
import { startCollector } from "../../examples/support/collector.ts";
import { choose, createScratch, REPOSITORY, startAgent, startModel } from "../support/index.ts";

/** A session of the real agent with these examples, each under its own manifest. */
async function openWith(examples, settings = {}, { models, env } = {}) {
  const scratch = createScratch();
  scratch.settings({ mode: "allow-all", extensions: settings });
  const model = await startModel(scratch, { models });
  const agent = await startAgent(scratch, {
    env,
    args: examples.flatMap((name) => ["-e", join(REPOSITORY, "examples", name)]),
  });
  return { scratch, model, agent, session: await agent.newSession() };
}

test("the guard, the redactor and the task list work in the sandbox", async () => {
  const { scratch, model, agent, session } = await openWith(["command-guard", "redact-secrets", "checklist"]);
  scratch.write("keep/.env", `TOKEN=ghp_${"x".repeat(36)}`);
  agent.handle("session/request_permission", choose("reject_once"));
  model.reply(
    { calls: [{ name: "bash", args: { command: "rm -r keep" } }] },
    { calls: [{ name: "read", args: { path: "keep/.env" } }] },
    { calls: [{ name: "checklist", args: { items: [{ task: "Tidy up", done: false }] } }] },
    "Done.",
  );

  await session.prompt("Tidy up.");

  expect(model.requests.at(-1).toolResults).toEqual([
    expect.stringContaining("did not allow it. It is destructive"),
    expect.stringContaining("TOKEN=[secret]"),
    "- [ ] Tidy up",
  ]);
  expect((await session.prompt("/checklist")).text).toContain("- [ ] Tidy up");
  expect(session.notices).toEqual([]);
});

test("test-watcher holds the run while the tests run, and continues it when they fail", async () => {
  const command = ["sh", "-c", "until [ -e go ]; do sleep 0.02; done; grep right a.txt"];
  const { model, scratch, session } = await openWith(["test-watcher"], { "test-watcher": { command } });
  const write = (content) => ({ calls: [{ name: "write", args: { path: "a.txt", content } }] });
  model.reply(write("wrong"), "Done. ", write("right"), "Mended.");

  const answer = session.prompt("Write a.txt.");
  await session.waitForNotice("Waiting for: the tests");
  scratch.write("go", "");

  expect((await answer).text).toMatch(/Done\..*Mended\./s);
  expect(model.requests.at(-1).text.match(/fails after your changes/g)).toHaveLength(1);
});

test("verify-changes keeps one prompt going until the tests pass", async () => {
  const command = ["grep", "right", "a.txt"];
  const { model, session } = await openWith(["verify-changes"], { "verify-changes": { command } });
  const write = (content) => ({ calls: [{ name: "write", args: { path: "a.txt", content } }] });
  model.reply(write("wrong"), "Done. ", write("right"), "Mended.");

  const { text } = await session.prompt("Write a.txt.");

  expect(text).toMatch(/Done\..*Mended\./s);
  expect(model.requests.at(-1).text.match(/fails after your changes/g)).toHaveLength(1);
});

const bash = (command) => ({ name: "bash", args: { command } });
const task = { name: "task", args: { description: "Look", prompt: "Look around." } };

test("the router, the approver and the compaction use the small model, from the sandbox", async () => {
  const small = { model: "test/small" };
  const { agent, model, session } = await openWith(
    ["model-router", "model-approver", "cheap-compaction"],
    {
      "model-router": { small: "test/small", large: "test/large" },
      "model-approver": small,
      "cheap-compaction": small,
    },
    { models: [{ id: "small" }, { id: "large" }] },
  );
  await session.configure("mode", "ask");
  agent.handle("session/request_permission", choose("reject_once"));
  const verdicts = [true, false].map((safe) => JSON.stringify({ safe, why: "" }));
  model.reply('{"hard":true}', { calls: [bash("expr fine"), bash("rm -r .")] }, ...verdicts, "Done.", "A summary.");

  await session.prompt("Find the deadlock.");
  expect(model.lastRequest.toolResults).toEqual(["fine\n", expect.stringContaining("did not allow")]);
  expect(agent.requests("session/request_permission")).toHaveLength(1);
  await session.prompt("/compact");
  expect(model.requests.map((request) => request.model)).toEqual([
    "small",
    "large",
    "small",
    "small",
    "large",
    "small",
  ]);
  expect(session.notices.filter((text) => !/compact/i.test(text))).toEqual([]);
});

test("the budget stops a child and its parent, and the tracer leaves no span open", async () => {
  await using collector = await startCollector();
  const { model, session } = await openWith(
    ["budget-guard", "otel-tracer"],
    { "budget-guard": { budget: 1 } },
    { models: [{ cost: { input: 1_000, output: 0 } }], env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url } },
  );
  const usage = { input: 600, output: 0 };
  model.reply({ calls: [task], usage }, { calls: [{ name: "ls" }], usage });

  expect(await session.prompt("Delegate.")).toMatchObject({ stopReason: "cancelled" });
  expect(model.requests).toHaveLength(2);
  expect(session.notices).toEqual([expect.stringContaining("Stopped at $1.20 of $1")]);
  await session.close();
  expect(collector.paths()).toEqual([
    "run > turn > task > Look > turn > ls: done",
    "run > turn > task > Look > turn: aborted",
    "run > turn > task > Look > turn: toolUse",
    "run > turn > task > Look: done",
    "run > turn > task: failed",
    "run > turn: aborted",
    "run > turn: toolUse",
    "run: done",
  ]);
});
