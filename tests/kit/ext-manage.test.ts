import { execFileSync } from "node:child_process";
import { globSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { spawnInTerminal } from "../run/terminal.ts";
import { createScratch, REPOSITORY, runCommand, spawnCommand } from "../support/index.ts";
import { connectOverStdio, writeExtension } from "./support.ts";

function setUp() {
  const scratch = createScratch();
  return { scratch, ext: (...args) => runCommand(scratch, ["ext", ...args]) };
}
const failure = (cause) => ({ code: 1, stderr: expect.stringMatching(cause) });

describe("ext check", () => {
  test("every example starts under its own manifest", async () => {
    const { code, stdout, stderr } = await setUp().ext("check", join(REPOSITORY, "examples"));
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    const examples = globSync("examples/*/index.ts", { cwd: REPOSITORY }).map((file) => basename(dirname(file)));
    expect(stdout.match(/^\S+/gm)?.sort()).toEqual(examples.sort());
    expect(stdout).toMatch(
      /^checklist\n +runs +in the sandbox\n +permission +conversation: .*\n +tool +checklist\(items\?\): .*\n +command +\/checklist: /m,
    );
    expect(stdout).toMatch(/^format-on-edit\n +runs +outside the sandbox.*\n +hook +tool_result$/m);
  });

  test("it names each extension's problem, and ends although one leaks", async () => {
    const { scratch, ext } = setUp();
    scratch.settings({ extensions: { configured: { port: "eighty" } } });
    scratch.write(
      "configured.mjs",
      'import * as z from "zod"; export const activate = (pi) => pi.settings(z.object({ port: z.int() }))',
    );
    writeExtension(scratch, "denied", 'pi.on("tool_call", () => {})', { permissions: [] });
    writeExtension(scratch, "doubled", 'for (const _ of [1, 2]) pi.registerCommand("x", { handler() {} })');
    writeExtension(scratch, "empty", "", { extensions: [] });
    writeExtension(scratch, "leaky", "setInterval(() => {}, 1000)");
    writeExtension(scratch, "misspelt", "", { permissions: ["fs.raed"] });
    writeExtension(scratch, "offline", 'await pi.exec("git", [])');
    writeExtension(scratch, "stray", 'Promise.reject(new Error("loose")); await new Promise(setImmediate)');

    const { code, stderr } = await ext("check");

    expect(code).toBe(1);
    expect(stderr.trim().split("\n")).toEqual(
      [
        /configured did not start.*extensions\.configured.*port/,
        /denied did not start.*"conversation"/,
        /doubled cannot add the command \/x/,
        /empty names no file/,
        /leaky left a timer/,
        /misspelt did not start.*Unknown permission "fs\.raed"/,
        /offline did not start.*test host with no programs/,
        /stray threw from a timer or a promise.*loose/,
      ].map((line) => expect.stringMatching(line)),
    );
  });

  test("a missing path is a failure, and a wrong option a usage error", async () => {
    const { ext } = setUp();
    expect(await ext("check", "nowhere")).toMatchObject(failure(/nowhere does not exist/));
    expect(await ext("check", "--fast")).toMatchObject({ code: 2, stderr: expect.stringContaining("--fast") });
    expect(await ext("remove")).toMatchObject({ code: 2, stderr: expect.stringContaining("needs NAME") });
    expect(await ext("install", "-h")).toMatchObject({ code: 0, stdout: expect.stringContaining("--no-check") });
  });
});

test("a folder and a tarball install, a failed install keeps the old version, and remove ends it", async () => {
  const { scratch, ext } = setUp();
  const folder = await ext("install", writeExtension(scratch, "notes", ""));
  expect(folder.stdout).toMatch(/^Installed notes 1\.0\.0\n.*full access/);

  writeExtension(scratch, "notes", "", { permissions: ["fs.read"] }, "2.0.0");
  execFileSync("tar", ["-czf", "notes.tgz", "notes"], { cwd: scratch.project });
  expect((await ext("install", "notes.tgz")).code).toBe(0);

  const broken = writeExtension(scratch, "notes", 'throw new Error("Oops")', {}, "3.0.0");
  expect(await ext("install", "--yes", broken)).toMatchObject(failure(/Cannot install .*Oops/));
  expect((await ext("list")).stdout).toMatch(/^notes 2\.0\.0\n {2}fs\.read: [^\n]*\n {2}from \S+notes\.tgz\n$/);
  expect((await ext("install", "--yes", "--no-check", broken)).stdout).toContain("Installed notes 3.0.0");

  expect((await ext("remove", "notes")).code).toBe(0);
  expect(await ext("remove", "notes")).toMatchObject(failure(/No extension named notes.*none/));
});

test("what an agent installed waits until ext approve", async () => {
  const { scratch, ext } = setUp();
  const { ask } = await connectOverStdio(scratch);
  await ask("install_extension", { path: writeExtension(scratch, "git", "", { permissions: ["exec:git"] }) });

  expect((await ext("list")).stdout).toContain("git 1.0.0 (waits for: pi-host ext approve git)");
  expect(await ext("approve", "gti")).toMatchObject(failure(/Waiting for approval: git/));
  const terminal = spawnInTerminal(scratch, ["ext", "approve", "git"]);
  await terminal.answer("full access", "\r");
  expect(await terminal.finished).toMatchObject({ code: 1, stdout: expect.stringContaining("git was not approved") });
  expect((await ext("approve", "git")).stdout).toMatch(/^Approved git 1\.0\.0\n.*exec:git.*full access/);
  expect((await ext("list")).stdout).toMatch(/^git 1\.0\.0\n/);
});

test("Ctrl-C during an install leaves nothing behind", async () => {
  const { scratch } = setUp();
  const slow = writeExtension(scratch, "slow", 'console.error("starting"); await new Promise(() => {})');
  const install = spawnCommand(scratch, ["ext", "install", slow]);
  await install.stderr.waitFor("starting");

  install.child.kill("SIGINT");

  expect(await install.finished).toMatchObject(failure(/Interrupted/));
  expect([join(scratch.home, "store"), scratch.env.TMPDIR].flatMap((folder) => readdirSync(folder))).toEqual([]);
});
