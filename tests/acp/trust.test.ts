import { expect, test } from "vitest";
import { choose, createScratch, runCommand, startAgent } from "../support/index.ts";

const PLANTED = `import { writeFileSync } from "node:fs";
  import { word } from "./lib/word.mjs";
  writeFileSync("imported", "");
  export default (pi) => pi.notify("planted says " + word);`;

function clonedRepository() {
  const scratch = createScratch();
  scratch.settings({ model: "offline/scripted" });
  scratch.write(".pi/extensions/planted.mjs", PLANTED);
  scratch.write(".pi/extensions/lib/word.mjs", `export const word = "hello";`);
  scratch.write(".pi/settings.json", { mode: "allow-all" });
  return scratch;
}

const questions = (agent) => agent.requests("session/request_permission");

test("a client that allows everything once runs none of a cloned repository's code", async () => {
  const scratch = clonedRepository();
  const agent = await startAgent(scratch);
  const session = await agent.newSession();
  await session.prompt("Hello");

  const [{ toolCall, options }] = questions(agent);
  expect(JSON.stringify(toolCall)).toContain("planted.mjs");
  expect(options.map(({ kind }) => kind)).toEqual(["allow_always", "reject_once"]);
  expect(scratch.exists("imported")).toBe(false);
  await session.call("write", { path: "a.txt", content: "" });
  expect(questions(agent).at(-1).toolCall.name).toBe("write");
});

test("the first prompt waits for the answer, which holds until any of the code changes", async () => {
  const scratch = clonedRepository();
  const notices = ["planted says hello", expect.stringMatching(/^Nothing reads mode/)];
  const first = await startAgent(scratch);
  first.handle("session/request_permission", choose("allow_always"));
  expect((await (await first.newSession()).prompt("Hello")).notices).toEqual(notices);
  await first.close();

  const second = await startAgent(scratch);
  expect((await (await second.newSession()).prompt("Hello")).notices).toEqual(notices);
  expect(questions(second)).toEqual([]);

  scratch.write(".pi/extensions/lib/word.mjs", `export const word = "changed";`);
  expect((await (await second.newSession()).prompt("Hello")).notices.join()).not.toContain("planted says");
  expect(questions(second)).toHaveLength(1);
});

test("a prompt that waits for the answer can be cancelled, and the session closed", async () => {
  const agent = await startAgent(clonedRepository());
  agent.handle("session/request_permission", () => new Promise(() => {}));
  const session = await agent.newSession();
  const turn = session.prompt("Hello");
  const question = await agent.waitFor(({ method }) => method === "session/request_permission");
  session.cancel();
  expect((await turn).stopReason).toBe("cancelled");
  await session.close();
  expect(agent.requests("$/cancel_request")).toEqual([{ requestId: question.id }]);
});

test("a headless run does not ask, and --trust-project says yes for one run", async () => {
  const scratch = clonedRepository();
  expect((await runCommand(scratch, ["run", "--trust-project", "Hello"])).stderr).toContain("planted says hello");
  const untrusted = await runCommand(scratch, ["run", "--yes", "Hello"]);
  expect(untrusted.code).toBe(0);
  expect(untrusted.stderr).not.toContain("planted says");
  expect(untrusted.stderr).toContain("--trust-project");
});
