import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const INJECTED = { outcome: "injected" };
const required = (reason: string) => ({ outcome: "promptRequired", reason });

/** `wait()` holds until the test writes the file `go`. */
const WAIT = `const wait = (text) => new Promise((resolve) => {
  pi.notify(text);
  const timer = setInterval(() => fs.existsSync(pi.cwd + "/go") && resolve(clearInterval(timer)), 5);
});`;

test("a message is accepted during a long tool call, and the next request has it", async () => {
  const { scratch, agent, model, session } = await startSession({
    extensions: { slow: `${WAIT} pi.registerTool(tool("slow", () => wait("in the tool")));` },
  });
  expect(agent.initialized._meta.steering.supported).toBe(true);
  expect(await session.steer("Too early")).toEqual(required("noRunningTurn"));

  model.reply({ calls: [{ name: "slow" }] });
  const turn = session.prompt("Go.");
  await session.waitForNotice("in the tool");
  expect(await session.steer("  ")).toEqual(required("noText"));
  expect(await Promise.all([session.steer("Use tabs"), session.steer("And be brief")])).toEqual([INJECTED, INJECTED]);
  scratch.write("go", "");
  await turn;
  expect(model.requests).toHaveLength(2);
  expect(model.lastRequest.messages.slice(2)).toMatchObject([
    { role: "tool" },
    { text: "Use tabs" },
    { text: "And be brief" },
  ]);
  expect(model.lastRequest.text).not.toContain("Too early");
});

test("one that is too late for the last turn continues the same prompt", async () => {
  const { model, session } = await startSession();
  const end = Promise.withResolvers();
  model.reply({ text: "Done.", hold: end.promise }, "That too.");
  const turn = session.prompt("Go.");
  await session.waitForUpdate("agent_message_chunk");
  expect(await session.steer("One more thing")).toEqual(INJECTED);
  end.resolve();
  expect(await turn).toMatchObject({ stopReason: "end_turn", text: "Done.\n\nThat too." });
  expect(model.lastRequest.messages.at(-1).text).toBe("One more thing");
});

test("a run that is ending takes none", async () => {
  const { scratch, model, session } = await startSession({
    extensions: { slow: `${WAIT} pi.on("agent_settled", () => wait("settling"));` },
  });
  const turn = session.prompt("Go.");
  await session.waitForNotice("settling");
  expect(await session.steer("Wait")).toEqual(required("turnEnded"));
  scratch.write("go", "");
  await turn;
  expect(model.requests).toHaveLength(1);
});

test.each(["cancel", "crash"])("an accepted message survives a %s, and starts no run", async (how) => {
  const { agent, model, session, restart } = await startSession();
  model.reply({ hold: true });
  const turn = session.prompt("Go.");
  await model.waitForRequest();
  expect(await session.steer("Remember this")).toEqual(INJECTED);
  if (how === "cancel") session.cancel();
  const next = how === "cancel" ? await turn.then(() => session) : await agent.crash().then(restart);
  await next.prompt("Again.");
  expect(model.requests).toHaveLength(2);
  expect(model.lastRequest.text.match(/Remember this/g)).toHaveLength(1);
});
