import { expect, test } from "vitest";
import { choose, startSession } from "../support/index.ts";

const extensions = {
  asker: `pi.registerCommand("ask", { handler: async (_args, { ui, reply }) => reply(JSON.stringify([
    await ui.confirm("Sure?", "It cannot be undone."),
    await ui.select("Colour?", ["red", "green"]),
    await ui.input("Name?", "Ada"),
    await ui.form("Details", { type: "object", properties: { age: { type: "integer" } } }),
    await ui.openUrl("https://example.com/sign-in", "Sign in"),
  ])) });`,
};
const answersOf = async (session) => JSON.parse((await session.prompt("/ask")).text);

test("dialogs use elicitation where the client has it", async () => {
  const { agent, session } = await startSession({ extensions, capabilities: "all" });
  const contents = [undefined, { value: "green" }, { value: "Grace" }, { age: 36 }, undefined];
  agent.handle("elicitation/create", () => ({ action: "accept", content: contents.shift() }));
  expect(await answersOf(session)).toEqual([true, "green", "Grace", { action: "accept", content: { age: 36 } }, true]);
  expect(agent.requests("elicitation/create")).toMatchObject([
    { mode: "form", message: "Sure?\n\nIt cannot be undone." },
    { requestedSchema: { properties: { value: { enum: ["red", "green"] } } } },
    { message: "Name?" },
    { requestedSchema: { properties: { age: { type: "integer" } } } },
    { mode: "url", url: "https://example.com/sign-in" },
  ]);

  agent.handle("elicitation/create", () => ({ action: "decline" }));
  expect(await answersOf(session)).toEqual([false, null, null, { action: "decline" }, false]);
  agent.handle("elicitation/create", () => Promise.reject(new Error("cannot show it")));
  expect(await answersOf(session)).toEqual([false, null, null, { action: "unsupported" }, false]);
});

test("without it, confirm and select become permission requests and the rest answer no", async () => {
  const { agent, session } = await startSession({ extensions });
  agent.handle("session/request_permission", (params) =>
    choose(params.toolCall.title.startsWith("Sure? ") ? "Yes" : "green")(params),
  );
  expect(await answersOf(session)).toEqual([true, "green", null, { action: "unsupported" }, false]);
  agent.handle("session/request_permission", choose("reject_once"));
  expect(await answersOf(session)).toEqual([false, null, null, { action: "unsupported" }, false]);
});
