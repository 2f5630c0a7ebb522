import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

const run = (...args) =>
  spawnSync(process.execPath, ["--conditions=@pi-host/source", "main.ts", "../checklist/index.ts", ...args], {
    cwd: import.meta.dirname,
    encoding: "utf8",
  });

test("a program with a three-member bridge lists and calls an extension's tools", () => {
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringMatching(/^checklist: Shows/) });
  expect(run("checklist")).toMatchObject({ status: 0, stdout: "There are no tasks.\n" });
});

test("what the bridge lacks is an error of the call, not a crash", () => {
  expect(run("checklist", '{"items":[]}')).toMatchObject({
    status: 1,
    stdout: "This host does not offer conversation\n",
  });
});
