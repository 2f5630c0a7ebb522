import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  choose,
  createScratch,
  eventually,
  processesWith,
  REPOSITORY,
  runCommand,
  startSession,
} from "../support/index.ts";
import { needSandbox, PI_CONFINE, shellIn, startConfined } from "./support.ts";

const bashOf = (request) => JSON.stringify(request.tools.find(({ name }) => name === "bash"));

test("only accept-edits drops the question, and rules and unconfined bring it back", async (context) => {
  needSandbox(context);
  const { bash, agent, session, scratch, questions, model } = await startConfined({
    settings: { permissions: { deny: ["Bash(touch denied)"], ask: ["Bash(touch asked)"] } },
  });
  expect(await bash("touch free; exit 3")).toBe("[Exit code 3]");
  expect(bashOf(model.lastRequest)).toContain("unconfined");
  expect(await bash("touch denied")).toContain("was not run");
  expect(await bash("touch ../out", { unconfined: true })).toBe("(no output)");
  agent.handle("session/request_permission", choose("reject_once"));
  await bash("touch asked");
  await bash("name=denied; touch $name");
  expect(await bash("cd $TMPDIR && for n in 1 2; do echo $n > $n.txt; done; cat 2.txt")).toBe("2\n");
  await session.configure("mode", "ask");
  await bash("touch other");
  expect(questions()).toEqual([
    "Outside the sandbox: touch ../out",
    "touch asked",
    "name=denied; touch $name",
    "touch other",
  ]);
  expect([readdirSync(scratch.project), scratch.exists("../out")]).toEqual([["free"], true]);

  await session.configure("mode", "allow-all");
  expect(await bash("touch ../again")).toContain("The sandbox stopped a write outside");
});

test("another extension's tool that runs commands is asked about, and so is a script's unconfined one", async (context) => {
  needSandbox(context);
  const runner = `export const activate = (pi) => void pi.registerTool({ name: "run", description: "Runs",
    parameters: { type: "object" }, effects: ({ command }) => ({ runs: [command] }), execute: () => ({ content: [] }) });`;
  const { call, questions, agent, scratch } = await startConfined({ files: { "../home/extensions/mine.mjs": runner } });
  agent.handle("session/request_permission", choose("reject_once"));
  await call("run", { command: "touch a" });
  const code = `await tools.bash({ command: "touch b; touch ../c; true" });
    await tools.bash({ command: "touch ../d", unconfined: true });`;
  await call("codemode", { code });
  expect(questions()).toEqual([expect.stringContaining("run"), "Outside the sandbox: touch ../d"]);
  expect(["b", "../c", "../d"].filter((path) => scratch.exists(path))).toEqual(["b"]);
});

test("another extension's bash is asked about, since it may not be confined", async () => {
  const replacement = `export const activate = (pi) => void pi.registerTool({ name: "bash", description: "Runs",
    parameters: { type: "object" }, effects: ({ command }) => ({ runs: [command] }), execute: () => ({ content: [] }) });`;
  const { bash, questions } = await startConfined({ files: { "../home/extensions/mine.mjs": replacement } });
  await bash("touch a");
  expect(questions()).toHaveLength(1);
});

test.for(["close", "SIGKILL"])(
  "nothing starts before a command, and nothing is left after %s",
  async (how, context) => {
    needSandbox(context);
    const { bash, call, agent, session, scratch } = await startConfined();
    const confining = () =>
      processesWith(scratch.root).filter(({ command }) => /runtime\.js|socat|bwrap|sleep 600/.test(command));
    const folders = () => readdirSync(scratch.env.TMPDIR);
    await call("ls", {});
    expect([confining(), folders()]).toEqual([[], []]);

    await bash("setsid sleep 600 & touch started; sleep 600", { background: true });
    await eventually(() => expect(readdirSync(scratch.project)).toEqual(["started"]));
    expect(confining().length).toBeGreaterThan(3);
    await (how === "close" ? session.close() : agent.kill());
    await eventually(() => expect([confining(), folders()]).toEqual([[], []]));
    expect(readdirSync(scratch.project)).toEqual(["started"]);
  },
);

test("a runtime that has died is started again, and no command runs without it", async (context) => {
  needSandbox(context);
  const { bash, scratch } = await startConfined();
  await bash("touch a");
  const [runtime] = processesWith(scratch.root).filter(({ command }) => /^\S+ \S+runtime\.js/.test(command));
  process.kill(runtime.pid, "SIGKILL");
  await eventually(() => expect(readdirSync(scratch.env.TMPDIR)).toEqual([]));
  expect(await bash("touch b ../out")).toContain("The sandbox stopped");
  expect([scratch.exists("b"), scratch.exists("../out")]).toEqual([true, false]);
});

test.for([
  ["is missing", "", /PATH has no bwrap.*Install bubblewrap and socat/s],
  ["fails", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1", /No permissions.*user namespaces/s],
  [
    "confines nothing",
    'while [ "$1" != -- ]; do shift; done; eval "$PI_CONFINE_SCRIPT"',
    /trial command was not confined/,
  ],
])(
  "where bubblewrap %s, the session and doctor say so, and commands are asked about",
  async ([, fake, said], context) => {
    needSandbox(context);
    const scratch = createScratch();
    scratch.write("../bin/keep", "");
    for (const name of ["bash", "socat", "which", "true"]) {
      symlinkSync(shellIn(scratch)(`which ${name}`).trim(), scratch.path("../bin", name));
    }
    if (fake) chmodSync(scratch.write("../bin/bwrap", `#!/bin/sh\n${fake}`), 0o755);
    const env = { PATH: scratch.path("../bin") };
    const { bash, session, questions } = await startConfined({ env });
    expect([await bash("echo one > one"), await bash("export A=1; /bin/sh -c 'echo two'")]).toEqual([
      "(no output)",
      "two\n",
    ]);
    expect(questions().at(-1)).toContain("echo two");
    expect(session.notices).toEqual([expect.stringMatching(said)]);
    const doctor = await runCommand(scratch, ["doctor", "--extension", PI_CONFINE], { env });
    expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(said) });
  },
);

test("doctor tries the sandbox, and names a domain that is no host", async (context) => {
  needSandbox(context);
  const scratch = createScratch();
  const doctor = async () => (await runCommand(scratch, ["doctor", "--extension", PI_CONFINE])).stdout;
  expect(await doctor()).toMatch(/Confinement\n +ok +A trial command was confined/);
  scratch.settings({ confine: { domains: ["https://example.com/x"] } });
  expect(await doctor()).toMatch(/FAILED.*domains.*no scheme or path/s);
});

test("of the variables in Claude Code's settings, only an unconfined command gets the secret ones", async (context) => {
  needSandbox(context);
  const { bash } = await startConfined({
    files: { "../user/.claude/settings.json": { env: { COLOUR: "blue", DEPLOY_TOKEN: "hunter2" } } },
    settings: { extensionPaths: [join(REPOSITORY, "packages/pi-plugins")] },
  });
  const line = 'echo "$COLOUR:$DEPLOY_TOKEN" | tr a-z A-Z';
  expect([await bash(line), await bash(line, { unconfined: true })]).toEqual(["BLUE:\n", "BLUE:HUNTER2\n"]);
});

test("without the package, bash has no unconfined", async () => {
  const { model, session } = await startSession();
  model.reply({ calls: [{ name: "bash", args: { command: "true", unconfined: true } }] }, "Done.");
  await session.prompt("Go on.");
  expect(bashOf(model.lastRequest)).not.toContain("unconfined");
  expect(model.lastRequest.toolResults[0]).toContain("does not take unconfined");
});
