import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, startSession } from "../support/index.ts";

const models = [{}, { id: "spare" }];
const down = { error: { status: 503, message: "Overloaded" } };

test("a sandboxed handler sends one request to another model, and the session keeps its own", async () => {
  const { model, agent, session, restart } = await startSession({
    models,
    args: ["-e", join(REPOSITORY, "examples/fallback-model")],
    settings: { extensions: { "fallback-model": { models: ["test/spare"] } } },
  });
  model.reply(down, "From the spare.", "Back again.");

  expect((await session.prompt("Hello.")).text).toContain("From the spare.");
  await agent.close();
  await (await restart()).prompt("And now?");

  const [first, second, third] = model.requests;
  expect([second.model, third.model]).toEqual(["spare", first.model]);
  expect(second.messages).toEqual(first.messages);
  expect(session.notices.join()).toMatch(/Overloaded.*Asking test\/spare/);
});

test("it counts each model's attempts, asks none twice, and the failure names the last", async () => {
  const { scratch, model, session } = await startSession({
    models,
    settings: { retry: { maxRetries: 1, baseDelayMs: 1 } },
    extensions: {
      circle: `pi.on("model_error", ({ model, status, attempt }, ctx) => {
        fs.appendFileSync(pi.cwd + "/seen.txt", [model.id === "spare", status, attempt] + "\\n");
        if (attempt === 2) return { model: model.id === "spare" ? ctx.model : "test/spare" };
      });`,
    },
  });
  model.reply(down, down, down, down);

  await expect(session.prompt("Hello.")).rejects.toThrow(/test\/spare failed/);
  expect(scratch.read("seen.txt")).toBe("false,503,1\nfalse,503,2\ntrue,503,1\ntrue,503,2\n");
});

test("an unknown model is named, and the retry goes on", async () => {
  const { model, session } = await startSession({
    settings: { retry: { baseDelayMs: 1 } },
    extensions: { typo: 'pi.on("model_error", () => ({ model: "test/spear" }));' },
  });
  model.reply(down, "Up again.");

  expect((await session.prompt("Hello.")).text).toContain("Up again.");
  expect(session.notices.join()).toMatch(/No other model takes the request.*test\/spear/);
});
