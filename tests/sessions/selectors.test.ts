import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const current = ({ configOptions }) =>
  Object.fromEntries(configOptions.map(({ id, currentValue }) => [id, currentValue]));

test("the model, thinking level and mode can be set, are used, and are kept across a restart", async () => {
  const { agent, model, session, restart } = await startSession({
    models: [{ id: "small" }, { id: "large", reasoning: true }],
  });
  expect(session.response.configOptions.map(({ category }) => category)).toEqual(["mode", "model", "thought_level"]);
  expect(current(session.response)).toEqual({ mode: "ask", model: "test/small", reasoning_effort: "off" });

  await session.request("session/set_model", { modelId: "test/large" });
  await session.configure("reasoning_effort", "high");
  const chosen = { mode: "read-only", model: "test/large", reasoning_effort: "high" };
  expect(current(await session.configure("mode", "read-only"))).toEqual(chosen);
  await session.prompt("Hello");
  expect(model.lastRequest.body).toMatchObject({ model: "large", reasoning_effort: "high" });
  expect(await session.waitForUpdate("current_mode_update")).toMatchObject({ currentModeId: "read-only" });
  expect(current(session.updates.findLast(({ configOptions }) => configOptions))).toEqual(chosen);

  await agent.close();
  const { response } = await restart();
  expect(current(response)).toEqual(chosen);
  expect([response.modes.currentModeId, response.models.currentModelId]).toEqual(["read-only", "test/large"]);
});

test("usage, the session's cost and its title are reported", async () => {
  const cost = { input: 1_000, output: 10_000, cacheRead: 0, cacheWrite: 0 };
  const { model, session } = await startSession({ models: [{ cost, contextWindow: 100_000 }] });
  model.fallback = { text: "ok", usage: { input: 1_000, output: 100 } };
  await session.prompt("Plan the garden\nin detail");
  const { updates, _meta } = await session.prompt("Go on");
  expect(updates.findLast(({ sessionUpdate }) => sessionUpdate === "usage_update")).toMatchObject({
    used: 1_100,
    size: 100_000,
    cost: { amount: expect.closeTo(4), currency: "USD" },
  });
  expect(_meta.piAcp.usage).toMatchObject({ input: 1_000, output: 100 });
  expect((await session.waitForUpdate("session_info_update")).title).toMatch(/^Plan the garden/);
});

test("additional directories reach extensions and the model", async () => {
  const { scratch, agent, model } = await startSession({
    extensions: { roots: `pi.notify(pi.additionalDirectories.join());` },
  });
  const session = await agent.newSession({ additionalDirectories: [scratch.userHome] });
  expect((await session.prompt("Hello")).notices).toEqual([scratch.userHome]);
  expect(model.lastRequest.system).toContain(scratch.userHome);
});
