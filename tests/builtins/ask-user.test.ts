import { expect, test } from "vitest";
import { choose, createScratch, runCommand, startModel, startSession } from "../support/index.ts";

const questions = [
  { question: "Which store?", options: ["SQLite", { label: "Postgres", description: "shared" }] },
  { question: "Its name?" },
];

async function ask({ model, session }) {
  model.reply({ calls: [{ name: "ask_user", args: { questions } }] }, "done");
  await session.prompt("go");
  return model.lastRequest.toolResults.at(-1);
}

test("a client with forms gets one for all questions, and no question about the call", async () => {
  const started = await startSession({ capabilities: "all" });
  const content = { choice1: "SQLite", text1: "in WAL mode", text2: "shop" };
  started.agent.handle("elicitation/create", () => ({ action: "accept", content }));
  expect(await ask(started)).toBe("Q: Which store?\nA: SQLite; in WAL mode\n\nQ: Its name?\nA: shop");
  expect(started.agent.requests("elicitation/create")[0].requestedSchema.properties.choice1.enum).toEqual([
    "SQLite",
    "Postgres: shared",
  ]);
  started.agent.handle("elicitation/create", () => ({ action: "cancel" }));
  expect(await ask(started)).toMatch(/^Q: Which store\?\nA: The user gave no answer/);
  expect(started.agent.requests("session/request_permission")).toEqual([]);
});

test("any other client gets the choices as buttons, and the model is told to ask for text in its reply", async () => {
  const started = await startSession();
  started.agent.handle("session/request_permission", choose("Postgres: shared"));
  expect(await ask(started)).toMatch(/A: Postgres: shared\n\nQ: Its name\?\nA: .*ask in your reply/);
});

test("it is not offered where nobody can be asked", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  model.reply("done");
  await runCommand(scratch, ["run", "go"]);
  const names = model.lastRequest.tools.map(({ name }) => name);
  expect([names.includes("ask_user"), names.includes("web_fetch")]).toEqual([false, true]);
});
