import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spawnInTerminal } from "../run/terminal.ts";
import { createScratch, runCommand } from "../support/index.ts";
import { writeExtension } from "./support.ts";

const SANDBOXED = { permissions: [] };
const failure = (cause) => ({ code: 1, stderr: expect.stringMatching(cause) });

function setUp({ repository = "sha1", usersDefault = "sha1" } = {}) {
  const scratch = createScratch();
  const folder = scratch.path("notes");
  return {
    scratch,
    url: `git+file://${folder}`,
    ext: (...args) => runCommand(scratch, ["ext", ...args], { env: { GIT_DEFAULT_HASH: usersDefault } }),
    commit(version, pi = SANDBOXED, body = "") {
      writeExtension(scratch, "notes", body, pi, version);
      const script = `git init -q -b main --object-format=${repository}; git add .
        git -c user.name=A -c user.email=a@example.com commit -qm A; git rev-parse HEAD`;
      return execFileSync("sh", ["-ec", script], { cwd: folder, env: scratch.env, stdio: "pipe" }).toString().trim();
    },
  };
}

test("a branch is pinned until ext update, and a commit for good", async () => {
  const { ext, url, commit } = setUp({ usersDefault: "sha256" });
  const first = commit("1.0.0");
  expect((await ext("install", `${url}#main`, "--no-check")).code).toBe(0);
  const second = commit("2.0.0");
  expect((await ext("list")).stdout).toBe(
    `notes 1.0.0\n  sandboxed, with no permissions\n  from ${url}#main at ${first.slice(0, 12)}\n`,
  );
  expect((await ext("update", "--no-check")).stdout).toMatch(
    new RegExp(`^Updated to notes 2.0.0.*${second.slice(0, 12)}`, "s"),
  );

  expect((await ext("install", `${url}#${first.slice(0, 7)}`, "--no-check")).stdout).toContain("Installed notes 1.0.0");
  expect((await ext("update", "notes")).stdout).toBe("notes is up to date.\n");
  expect(await ext("install", `${url}#abcdef0`)).toMatchObject(failure(/cannot be fetched.*abcdef0/));
  expect(await ext("update", "ntoes")).toMatchObject(failure(/Installed: notes/));
});

test("a repository with SHA-256 ids installs, also by a short one", async () => {
  const { ext, url, commit } = setUp({ repository: "sha256" });
  const first = commit("1.0.0");
  commit("2.0.0");
  expect((await ext("install", url, "--no-check")).stdout).toContain("Installed notes 2.0.0");
  expect((await ext("install", `${url}#${first.slice(0, 7)}`, "--no-check")).stdout).toContain("Installed notes 1.0.0");
});

test("more rights than before need a yes, and none of the code runs without it", async () => {
  const { scratch, ext, url, commit } = setUp();
  commit("1.0.0");
  await ext("install", url, "--no-check");
  commit("2.0.0", { permissions: ["fs.read"] });
  expect(await ext("update")).toMatchObject({
    ...failure(/more than before.*--yes/),
    stdout: expect.stringMatching(/does not have:\n {2}fs\.read/),
  });

  commit("3.0.0", {}, 'console.log("it ran")');
  for (const command of ["install", "link"]) {
    const refused = await ext(command, scratch.path("notes"));
    expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining("runs in the sandbox, and this") });
    expect(refused.stdout).not.toContain("it ran");
  }
  expect((await ext("update", "--yes")).stdout).toMatch(/full access.*it ran.*Updated to notes 3\.0\.0/s);
  commit("4.0.0", { permissions: ["fs.read"] });
  expect((await ext("update", "--no-check")).stdout).toMatch(/^Updated to notes 4\.0\.0/);
});

test("a terminal is shown the rights, and asked, before the code runs", async () => {
  const scratch = createScratch();
  const folder = writeExtension(scratch, "notes", 'console.log("it ran")');
  const answered = async (keys) => {
    const terminal = spawnInTerminal(scratch, ["ext", "install", folder]);
    await terminal.answer("with these rights?", keys);
    return terminal.finished;
  };
  const refused = await answered("\r");
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringMatching(/full access.*none of it ran/s) });
  expect(refused.stdout).not.toMatch(/^it ran/m);
  expect(await answered("y")).toMatchObject({ code: 0, stdout: expect.stringMatching(/it ran.*Installed notes/s) });
});

test("ext check gives an import the time that a session gives it", async () => {
  const scratch = createScratch();
  scratch.write("slow.mjs", "await new Promise((done) => setTimeout(done, 1200)); export function activate() {}");
  scratch.settings({ limits: { activationMs: 1000 } });
  expect(await runCommand(scratch, ["ext", "check", "slow.mjs"])).toMatchObject({ code: 0 });
  scratch.settings({ limits: { importMs: 100 } });
  expect(await runCommand(scratch, ["ext", "check", "slow.mjs"])).toMatchObject(failure(/import did not finish/));
});

test.each([
  ["TypeScript", "index.ts", {}],
  ["JavaScript", "index.js", {}],
  ["the sandbox", "index.ts", SANDBOXED],
])("a failure in %s is told with its line and the log", async (_, file, pi) => {
  const scratch = createScratch();
  const folder = writeExtension(scratch, "my (old) notes", "", { ...pi, extensions: [file] });
  scratch.write(`${folder}/package.json`, { name: "notes", type: "module", pi: { ...pi, extensions: [file] } });
  scratch.write(
    `${folder}/${file}`,
    `${file.endsWith("ts") ? "interface Unused {\n}" : "\n"}
    export function activate(pi) {
      pi.on("session_start", () => {
        JSON.parse("{");
      });
    }`,
  );
  const { stderr } = await runCommand(scratch, ["run", "-e", folder, "/session"]);
  const log = join(scratch.home, "logs/pi-host.log");
  expect(stderr).toContain(`(at ${folder}/${file}:5; the stack is in ${log})`);
  expect(scratch.read(log)).toContain(`${file}:5`);
});
