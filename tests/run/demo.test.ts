import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, REPOSITORY, runCommand, startModel } from "../support/index.ts";

// Without the wrapper, whose bootstrap could rebuild the command under the other tests.
const runDemo = (scratch) =>
  runCommand(scratch, [join(REPOSITORY, "scripts/demo.mjs")], { command: [process.execPath] });

test("with no model it uses the scripted one, says so, and leaves no session behind", async () => {
  const scratch = createScratch();
  const { code, stdout, stderr } = await runDemo(scratch);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(
    /claimed: files\n.*not a language model.*\ntool +mcp__files__read_text_file .*\nanswer .*flowerpot/s,
  );
  expect(stdout).toMatch(/^notice .*files \(stdio\)$/m);
  expect(readdirSync(join(scratch.home, "sessions"))).toEqual([]);
});

test("it uses the user's model when there is one, and fails when that does", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  model.reply(
    ({ text }) => ({ calls: [{ name: "mcp__files__read_text_file", args: { path: /Read (\S+)/.exec(text)[1] } }] }),
    ({ toolResults }) => `It says: ${toolResults[0]}`,
    { error: { status: 401, message: "This key was revoked" } },
  );
  expect(await runDemo(scratch)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/test\/model: yours.*It says: The spare key/s),
  });
  expect(await runDemo(scratch)).toMatchObject({ code: 1, stderr: expect.stringContaining("This key was revoked") });
});
