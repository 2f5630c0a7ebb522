import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratch } from "./helpers.ts";

const extension = (body: string) => ({ "home/extensions/x.mjs": `export function activate(pi) { ${body} }` });
const HOLDS_EVERY_TURN = extension('pi.addTurnBarrier(() => { pi.notify("held"); return new Promise(() => {}); });');

function said(s, harness) {
  const lines = readFileSync(s.path(`home/sessions/${harness.sessionId}.jsonl`), "utf8")
    .trim()
    .split("\n");
  const entries = lines.map((line) => JSON.parse(line));
  return entries
    .filter(({ type, message }) => type === "message" && message.role === "user")
    .map(({ message }) => message.content[0].text);
}

test("steering that comes right behind its prompt does not get ahead of it", async () => {
  const s = scratch(
    extension('pi.on("input", async (event) => { if (!event.streamingBehavior) await new Promise(setImmediate); });'),
  );
  const { harness } = await s.open();
  const answer = harness.prompt("first");
  expect(await harness.steer("second")).toEqual({ outcome: "injected" });
  await answer;
  expect(said(s, harness)).toEqual(["first", "second"]);
});

test("a waiting prompt that is cancelled is answered at once, and the running one goes on", async () => {
  const { harness, notices } = await scratch(HOLDS_EVERY_TURN).open();
  const running = harness.prompt("first");
  const cancel = new AbortController();
  const waiting = harness.prompt("second", { signal: cancel.signal });
  await vi.waitFor(() => expect(notices).toEqual(["held"]), 10_000);
  cancel.abort();
  expect([(await waiting).stopReason, harness.isIdle]).toEqual(["cancelled", false]);
  harness.cancel();
  expect([(await running).stopReason, harness.isIdle]).toEqual(["cancelled", true]);
});

test("a message from agent_end that asks for no turn is shown in that prompt and starts none", async () => {
  const s = scratch(
    extension('pi.on("agent_end", () => pi.sendMessage({ customType: "x", content: "Done.", display: true }));'),
  );
  const { harness, updates } = await s.open();
  await harness.prompt("hi");
  expect(updates.filter(({ type }) => type === "text" || type === "reply").map(({ type }) => type)).toEqual([
    "text",
    "reply",
  ]);
});

test("a cancelled reload answers at once, and the next prompt waits for its end", async () => {
  const s = scratch();
  const [asked, answer] = [Promise.withResolvers<void>(), Promise.withResolvers<boolean>()];
  const requestTrust = () => {
    asked.resolve();
    return answer.promise;
  };
  const { harness, call } = await s.open({ client: { requestTrust } });
  await harness.start();
  s.write(
    "project/.pi/extensions/deny.mjs",
    'export const activate = (pi) => void pi.on("tool_call", () => ({ block: true }));',
  );
  const reloading = harness.prompt("/reload");
  await asked.promise;
  harness.cancel();
  expect((await reloading).stopReason).toBe("cancelled");
  const next = call("ls");
  answer.resolve(true);
  expect(await next).toBe("Blocked by deny");
});

test("a redactor sees steering and extensions' messages before they are stored, and its refusal blocks no later prompt", async () => {
  const s = scratch(
    extension(`pi.on("message_end", ({ message }) => {
      const text = JSON.stringify(message);
      if (text.includes("poison")) throw new Error("no");
      return { message: JSON.parse(text.replaceAll("hunter2", "***")) };
    }, { onError: "block" });
    pi.registerCommand("send", { handler: () => pi.sendMessage({ customType: "x", content: "poison", display: true }) });`),
  );
  const { harness, notices, updates } = await s.open();
  const answer = harness.prompt("first");
  const [refused, accepted] = [harness.steer("poison"), harness.steer("hunter2")];
  await expect(refused).rejects.toMatchObject({ code: "hook_blocked" });
  await Promise.all([accepted, answer, harness.prompt("/send"), harness.prompt("last")]);
  expect(said(s, harness)).toEqual(["first", "***", "last"]);
  expect(readFileSync(s.path(`home/sessions/${harness.sessionId}.jsonl`), "utf8")).not.toContain("hunter2");
  expect([notices.at(-1), updates.some(({ type }) => type === "reply")]).toEqual([
    expect.stringContaining("dropped"),
    false,
  ]);
});

test("steering for a prompt that a handler deals with is handed back", async () => {
  const { harness } = await scratch(extension('pi.on("input", () => ({ action: "handled" }));')).open();
  const [, steered] = await Promise.all([harness.prompt("ping"), harness.steer("more")]);
  expect(steered).toEqual({ outcome: "promptRequired", reason: "turnEnded" });
});

test("an extension's abort spares the prompts that wait", async () => {
  const s = scratch(extension('pi.on("input", (event, ctx) => { if (event.text === "first") ctx.abort(); });'));
  const { harness } = await s.open();
  const answers = await Promise.all([harness.prompt("first"), harness.prompt("second")]);
  expect(answers.map(({ stopReason }) => stopReason)).toEqual(["cancelled", "end_turn"]);
});

test("a command that arrives behind a barrier is run, and a known one waits for none", async () => {
  const s = scratch(
    extension(`const command = (name) => pi.registerCommand(name, { handler: (args) => pi.notify(name + args) });
      command("early");
      const remove = pi.addTurnBarrier(() => { pi.notify("waited"); command("late"); remove(); });`),
  );
  const { harness, notices } = await s.open();
  for (const text of ["/early", "/late !"]) expect((await harness.prompt(text)).stopReason).toBe("handled");
  expect(notices).toEqual(["early", "waited", "late!"]);
  const sent = ["/unknown words", "/tmp is full", "/api/users", "/notes.txt"];
  for (const text of ["/unknown", ...sent]) await harness.prompt(text);
  expect(said(s, harness)).toEqual(sent);
  expect(notices.slice(3)).toEqual([
    "There is no command /unknown.",
    "There is no command /unknown. The model gets it as text.",
  ]);
});
