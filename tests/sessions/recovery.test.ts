import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, startSession } from "../support/index.ts";

/** Tools that note each run, and hang while the file `hang` exists. They arrive with the barrier, as MCP tools do. */
const extensions = {
  work: `const run = (name) => () => {
      fs.appendFileSync(pi.cwd + "/runs", name + " ");
      return name !== "quick" && fs.existsSync(pi.cwd + "/hang") ? new Promise(() => {}) : name + " finished";
    };
    const hints = { quick: {}, risky: {}, unasked: {}, look: { readOnlyHint: true }, put: { idempotentHint: true } };
    let ready;
    pi.addTurnBarrier(() => (ready ??= new Promise((resolve) => setTimeout(resolve, 20)).then(() => {
      for (const [name, annotations] of Object.entries(hints)) pi.registerTool(tool(name, run(name), { annotations }));
    })));
    pi.on("tool_call", ({ toolName }) => {
      if (fs.existsSync(pi.cwd + "/block")) return { block: true, reason: "blocked on the second try" };
      if (toolName === "unasked") return new Promise(() => {});
    });`,
};

async function crashDuring(names: string[], running = names) {
  const setup = await startSession({ extensions, files: { hang: "", runs: "" }, settings: { mode: "allow-all" } });
  const { scratch, agent, model, session } = setup;
  const runs = () => scratch.read("runs").split(" ").filter(Boolean).sort();
  model.reply({ calls: names.map((name) => ({ name })) });
  session.prompt("Go.");
  await eventually(() => expect(runs()).toEqual(running.toSorted()));
  if (names.includes("quick")) await session.waitForUpdate(({ status }) => status === "completed");
  await agent.crash();
  return { ...setup, runs };
}

test("after a crash only safe calls run again, at the next prompt, and every call has a result", async () => {
  const started = ["quick", "risky", "look", "put"];
  const { scratch, model, restart, runs } = await crashDuring([...started, "unasked"], started);
  rmSync(scratch.path("hang"));
  const loaded = await restart();
  await loaded.waitForUpdate("available_commands_update");
  expect(runs()).toHaveLength(4);

  await loaded.prompt("Go on");
  expect(runs()).toEqual(["look", "look", "put", "put", "quick", "risky"]);
  const { messages } = model.lastRequest;
  const results = messages[1].calls.map(({ id }) => messages.find(({ toolCallId }) => toolCallId === id).text);
  expect(results).toEqual([
    "quick finished",
    expect.stringMatching(/interrupted.*unknown/),
    "look finished",
    "put finished",
    expect.stringContaining("never started"),
  ]);
  expect(messages.at(-1).text).toBe("Go on");
  const statuses = loaded.shown.toolCalls.map(({ status }) => status);
  expect(statuses).toEqual(["completed", "failed", "completed", "completed", "failed"]);
});

test("a call runs again only once, even if that crashes too", async () => {
  const { model, restart, runs } = await crashDuring(["look"]);
  const second = await restart();
  second.prompt("Go on");
  await eventually(() => expect(runs()).toHaveLength(2));
  await second.agent.crash();

  await (await restart()).prompt("And again");
  expect(runs()).toHaveLength(2);
  expect(model.lastRequest.toolResults).toEqual([expect.stringContaining("interrupted")]);
});

test("the second try passes the gates", async () => {
  const { scratch, model, restart, runs } = await crashDuring(["look"]);
  scratch.write("block", "");
  await (await restart()).prompt("Go on");
  expect(runs()).toHaveLength(1);
  expect(model.lastRequest.toolResults).toEqual([expect.stringContaining("blocked on the second try")]);
});
