import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, callLine, createScratch, REPOSITORY, runCommand } from "../support/index.ts";

const TSC = [process.execPath, join(REPOSITORY, "node_modules/typescript-native/bin/tsc")];

test("from an empty folder to a tested, running extension, with no install", async () => {
  const scratch = createScratch();
  const cwd = scratch.path("Café Words");
  const run = (args, command?) => runCommand(scratch, args, { cwd, command });

  const { stdout } = await runCommand(scratch, ["ext", "init", "Café Words"]);
  expect(stdout).toMatch(/^Wrote cafe-words\..*cd 'Café Words'/s);
  const link = /\[([^[\]]+)\]\(([\w./-]+)(?:#[\w-]*)?\)/g;
  for (const page of ["docs/extensions.md", "docs/specs/sandbox.md"]) {
    const shipped = scratch.read(join(cwd, "sdk", page));
    expect(shipped.replace(link, "$1")).toBe(scratch.read(join(REPOSITORY, page)).replace(link, "$1"));
    const targets = [...shipped.matchAll(link)].map(([, , target]) => join(cwd, "sdk", page, "..", target));
    expect(targets).not.toEqual([]);
    expect(targets.filter((target) => !scratch.exists(target))).toEqual([]);
  }

  const tested = await run(["test", "--no-update-notifier"], ["npm"]);
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringMatching(/pass 1\b/) });
  expect(await run(["ext", "check"])).toMatchObject({ code: 0, stdout: expect.stringContaining("count_words(text)") });
  expect((await run(["ext", "install", "."])).code).toBe(0);
  const answer = await runCommand(scratch, [
    "run",
    "--model",
    "offline/scripted",
    callLine("count_words", { text: "a b" }),
  ]);
  expect(answer.stdout).toContain("Words: 2");
});

test("a clone has a few files, and its test passes once pi-host is on the PATH", async () => {
  const scratch = createScratch();
  await runCommand(scratch, ["ext", "init", "words"]);
  const script = `cd words; git init -q; git add .; git -c user.name=A -c user.email=a@example.com commit -qm A
    git clone -q . ../clone; git ls-files`;
  const committed = await runCommand(scratch, ["-ec", script], { command: ["sh"] });
  expect(committed.stdout.trim().split("\n")).toHaveLength(7);

  const launcher = scratch.write("bin/pi-host", `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`);
  chmodSync(launcher, 0o755);
  const env = { PATH: `${scratch.path("bin")}:${scratch.env.PATH}` };
  const inClone = { cwd: scratch.path("clone"), env };
  const tested = await runCommand(scratch, ["test", "--no-update-notifier"], { ...inClone, command: ["npm"] });
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringMatching(/pass 1\b/) });
  expect((await runCommand(scratch, ["status", "--short"], { ...inClone, command: ["git"] })).stdout).toBe("");
});

test("ext check and an editor both see a mistake in the README's loose file", async () => {
  const scratch = createScratch();
  const folder = join(scratch.home, "extensions");
  const guard = /```ts\n(.*?)```/s.exec(scratch.read(join(REPOSITORY, "README.md")))[1];
  scratch.write(join(folder, "guard.ts"), guard.replace("input.command", "input.comand"));
  scratch.write(
    join(folder, "sound.ts"),
    `import { join } from "node:path";
    import type { ExtensionAPI } from "@pi-host/core";
    import * as z from "zod";
    export const activate = (pi: ExtensionAPI) => void join(pi.settings(z.object({ in: z.string().default("") })).in);`,
  );

  const { code, stderr } = await runCommand(scratch, ["ext", "check", folder]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^pi-host: \S+guard\.ts:5: Property 'comand' does not exist[^\n]*\n$/);
  const editor = await runCommand(scratch, ["-p", folder], { command: TSC });
  expect(editor.stdout).toMatch(/^\S+guard\.ts\(5,\d+\): [^\n]*'comand'[^\n]*\n$/);

  scratch.write("mine/tsconfig.json", "{}");
  expect((await runCommand(scratch, ["ext", "types", "mine"])).stdout).toContain("left alone");
  expect(scratch.read("mine/tsconfig.json")).toBe("{}");
});

test("it type-checks, the shipped declarations included, and those catch mistakes", async () => {
  const scratch = createScratch();
  await runCommand(scratch, ["ext", "init"]);
  // All that `npm install` adds for the compiler.
  mkdirSync(scratch.path("node_modules/@types"));
  symlinkSync(join(REPOSITORY, "node_modules/@types/node"), scratch.path("node_modules/@types/node"));
  scratch.write(
    "src/mistakes.ts",
    `import type { ExtensionAPI } from "@pi-host/core";
    import * as z from "zod";
    declare const pi: ExtensionAPI;
    // @ts-expect-error
    pi.on("tool_cal", () => {});
    // @ts-expect-error
    pi.on("input", () => ({ action: "stop" }));
    // @ts-expect-error
    pi.settings(z.object({ port: z.number() })).port.trim();`,
  );

  expect(await runCommand(scratch, ["--skipLibCheck", "false"], { command: TSC })).toMatchObject({
    code: 0,
    stdout: "",
  });
});

test("it overwrites nothing, and --update rewrites only the sdk", async () => {
  const scratch = createScratch();
  const init = (...args) => runCommand(scratch, ["ext", "init", ...args]);
  scratch.write("taken/package.json", "mine");
  expect(await init("taken")).toMatchObject({ code: 1, stderr: expect.stringContaining("already has package.json") });
  expect(await init("taken", "--update")).toMatchObject({ code: 1, stderr: expect.stringContaining("no sdk/core") });
  expect([scratch.read("taken/package.json"), scratch.exists("taken/src")]).toEqual(["mine", false]);

  scratch.write(".gitignore", "mine");
  await init();
  for (const file of ["src/index.ts", "sdk/core/index.js", "sdk/core/old.js"]) scratch.write(file, "mine");
  expect((await init("--update")).code).toBe(0);

  expect([".gitignore", "src/index.ts"].map((file) => scratch.read(file))).toEqual(["mine", "mine"]);
  expect(scratch.read("node_modules/@pi-host/core/index.js")).toContain("defineHook");
  expect(scratch.exists("sdk/core/old.js")).toBe(false);
});

test("works on a drive without links, and leaves nothing behind when it fails", async () => {
  const scratch = createScratch();
  const initWithout = (call, suffix) => {
    const preload = scratch.write(
      "preload.cjs",
      `const fs = require("node:fs"), real = fs.${call};
      fs.${call} = (path, ...rest) => { if (path.endsWith("${suffix}")) throw new Error("Refused"); return real(path, ...rest); };
      require("node:module").syncBuiltinESMExports();`,
    );
    return runCommand(scratch, ["ext", "init", "new/notes"], { env: { NODE_OPTIONS: `--require ${preload}` } });
  };
  expect(await initWithout("writeFileSync", "extensions.md")).toMatchObject({ code: 1 });
  expect(scratch.exists("new")).toBe(false);
  expect(await initWithout("symlinkSync", "core")).toMatchObject({ code: 0 });
  const script = 'import("@pi-host/core/testing").then(({ createTestHost }) => console.log(typeof createTestHost))';
  expect(String(execFileSync(process.execPath, ["-e", script], { cwd: scratch.path("new/notes") }))).toBe("function\n");
});
