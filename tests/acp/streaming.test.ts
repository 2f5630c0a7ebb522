import { expect, test } from "vitest";
import { eventually, PNG, startSession } from "../support/index.ts";

test("text is shown while the model is still writing", async () => {
  const { model, session } = await startSession();
  const rest = Promise.withResolvers();
  model.reply({ text: "So far", hold: rest.promise });
  const turn = session.prompt("Hello");
  expect((await session.waitForUpdate("agent_message_chunk")).content.text).toBe("So far");
  rest.resolve();
  expect((await turn).stopReason).toBe("end_turn");
});

test("a reader that stalls gets all the text, in far fewer messages", async () => {
  const { scratch, model, agent, session } = await startSession({
    extensions: { marker: `pi.on("agent_settled", () => fs.writeFileSync(pi.cwd + "/settled", ""));` },
  });
  const chunks = Array.from({ length: 30_000 }, (_, index) => `${index} `);
  model.reply({ text: chunks, usage: { input: 1, output: 1 } });
  agent.process.child.stdout.pause();
  const turn = session.prompt("Count.");
  await eventually(() => expect(scratch.exists("settled")).toBe(true));
  agent.process.child.stdout.resume();
  const { text, updates } = await turn;
  expect(text).toBe(chunks.join(""));
  expect(updates.length).toBeLessThan(chunks.length / 5);
});

test("images, links and embedded files reach the model", async () => {
  const { scratch, model, session } = await startSession();
  const uri = (name: string) => `file://${scratch.project}/${name}`;
  await session.prompt([
    { type: "text", text: "Compare " },
    { type: "resource_link", name: "my notes.md", uri: uri("my%20notes.md") },
    { type: "text", text: " with " },
    { type: "resource", resource: { uri: uri("a.ts#L1-2"), text: "const unsaved = 1;" } },
    { type: "image", mimeType: "image/png", data: PNG },
    { type: "resource", resource: { uri: uri("b.png"), mimeType: "image/png", blob: PNG } },
    { type: "resource", resource: { uri: uri("c.bin"), blob: "//79" } },
  ]);
  const { text, images } = model.lastRequest.messages.at(-1);
  expect(text).toContain(`Compare @${scratch.path("my notes.md")} with @${scratch.path("a.ts")}#L1-2`);
  expect(text).toContain("const unsaved = 1;");
  expect(text).toContain("c.bin is binary");
  expect(images).toEqual(Array(2).fill({ mimeType: "image/png", data: PNG }));
});
