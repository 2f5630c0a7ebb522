import { expect } from "vitest";
import { PNG, startSession } from "../support/index.ts";

const EXTENSION = `
  const schema = { type: "object", properties: { id: { type: "string", pattern: "[a-z]+\\\\d", maxLength: 2000 } } };
  pi.registerTool(tool("look", () => "seen", { parameters: schema, annotations: { readOnlyHint: true } }));
  pi.registerTool(tool("shot", () => "", {
    execute: async () => ({ content: [{ type: "image", mimeType: "image/png", data: "${PNG}" }] }),
  }));
  pi.registerTool(tool("stuck", () => new Promise(() => pi.notify("in the tool"))));
  pi.registerCommand("note", { handler: () => pi.sendMessage({ customType: "note", content: "A note." }) });`;

/** Everything that puts two of the user's messages together, or one right after a result. Each prompt must end well. */
export async function awkwardDay(options: Parameters<typeof startSession>[0]) {
  const setup = await startSession({ ...options, extensions: { day: EXTENSION }, settings: { mode: "allow-all" } });
  const { model, session } = setup;
  const answered = async (text: string) => {
    model.fallback = `Answer to ${text}`;
    expect((await session.prompt(text)).text).toContain(`Answer to ${text}`);
  };

  model.reply({
    calls: [
      { name: "look", args: { id: "a1" } },
      { name: "look", args: { id: "42" } },
    ],
  });
  await answered("two calls");
  expect(model.lastRequest.toolResults).toEqual(["seen", expect.stringMatching(/Invalid arguments.*pattern/s)]);

  model.reply({ calls: [{ name: "shot" }] });
  await answered("an image");

  model.reply({ calls: [{ name: "stuck" }] });
  const stuck = session.prompt("a call that is cancelled");
  await session.waitForNotice("in the tool");
  session.cancel();
  await stuck;
  await answered("after a cancelled call");

  const asked = model.requests.length;
  model.reply({ text: "Half an", hold: true });
  const streaming = session.prompt("an answer that is cancelled");
  await model.waitForRequest(asked);
  session.cancel();
  await streaming;
  await session.prompt("/note");
  await answered("after a cancelled answer and a note");

  const steered = Promise.withResolvers();
  const beforeSteering = model.requests.length;
  model.reply({ calls: [{ name: "look" }], hold: steered.promise });
  const turn = answered("a steered run");
  await model.waitForRequest(beforeSteering);
  await Promise.all([session.steer("Use tabs"), session.steer("And be brief")]);
  steered.resolve();
  await turn;
  for (const said of ["two calls", "an answer that is cancelled", "A note.", "Use tabs", "And be brief"])
    expect(model.lastRequest.text).toContain(said);
  return setup;
}
