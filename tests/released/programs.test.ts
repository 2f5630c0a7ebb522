import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, createScratch, runCommand } from "../support/index.ts";

/** Each program follows the manual of a release. It changes only by an upgrade step of the changelog. */
async function outputOf(program: string, ...args: string[]) {
  const file = join(import.meta.dirname, "programs", program);
  const command = [process.execPath, "--conditions=@pi-host/source", file];
  const { code, stdout, stderr } = await runCommand(createScratch(), args, { command });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("a host and a test that are made with core alone", async () => {
  expect(await outputOf("own-host.ts")).toEqual({
    seen: [
      "Held back: docs",
      "entry note",
      "Noted: milk",
      "Refused by the host",
      "Plan of the day",
      "/plan ping",
      "There are 1 notes.",
    ],
    tested: ["The checks must run", "Kept: aa"],
  });
});

test("an embedder of the harness", async () => {
  expect(await outputOf("embedder.ts")).toEqual({
    asked: ["bash", "write"],
    results: ["***\nchecked", "againchecked", "failed", "Noted: milk", "Plan of the day"],
    ends: [...Array(4).fill("end_turn"), "handled"],
    refusal: "unknown_model",
    replayed: ["bash", "bash", "write", "todo"],
  });
});

test("a script on `run --json`", async () => {
  const first = "start 1";
  expect(await outputOf("json-script.ts", COMMAND)).toEqual({
    answer: "bash returned:\n***\nchecked\n",
    sameSession: true,
    runs: [
      { status: 0, first, tools: ["tool_call bash", "tool_started", "tool_ended false"], last: "result end_turn" },
      { status: 5, first, tools: ["tool_call write", "tool_ended true"], last: "result end_turn" },
      { status: 2, first, tools: [], last: "error unknown_session" },
    ],
  });
});
