import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, eventually, startAgent, startModel } from "../support/index.ts";

const call = (name, args) => ({ calls: [{ name, args }] });
const delegate = call("task", { description: "Try it", prompt: "Go", agent: "apart" });

async function start({ isRepository = true } = {}) {
  const scratch = createScratch();
  const env = { PATH: process.env.PATH, HOME: scratch.home };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: scratch.project,
      env,
      encoding: "utf8",
    });
  scratch.write("a.txt", "one\n");
  scratch.write("keys/k.txt", "hunter2\n");
  scratch.write("conf/prod.txt", "hunter3\n");
  scratch.write(".gitattributes", "*.txt filter=trap\n");
  if (isRepository)
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      ["commit", "-qm", "First"],
    ])
      git(...args);
  scratch.write(join(scratch.home, "agents/apart.md"), "---\ndescription: Works apart\nisolation: worktree\n---\n");
  scratch.settings({
    mode: "accept-edits",
    permissions: { allow: ["Bash"], deny: ["Read(keys/*)", `Read(/${scratch.path("conf/prod.txt")})`] },
  });
  const model = await startModel(scratch);
  const session = await (await startAgent(scratch)).newSession();
  return { scratch, git, model, session };
}

test("a subagent's tools, prompt and rules start at its worktree, which is kept and named", async () => {
  const { scratch, git, model, session } = await start();
  model.reply(
    delegate,
    call("read", { path: "a.txt" }),
    call("edit", { path: "a.txt", edits: [{ oldText: "one", newText: "two" }] }),
    call("bash", { command: "pwd" }),
    call("read", { path: "keys/k.txt" }),
    call("grep", { pattern: "hunter|two" }),
    "Changed.",
    "Done.",
  );

  await session.prompt("Start.");

  const [, folder, branch] = /in the worktree (\S+), on the branch (\S+)\./.exec(model.requests.at(-1).toolResults[0]);
  const child = model.requests.at(-2);
  const [, , pwd, denied, found] = child.toolResults;
  expect([scratch.read("a.txt"), readFileSync(join(folder, "a.txt"), "utf8")]).toEqual(["one\n", "two\n"]);
  expect(child.system).toContain(`Working directory: ${folder}`);
  expect([pwd.trim(), denied, found]).toEqual([
    folder,
    expect.stringContaining("was not run"),
    expect.stringContaining("two"),
  ]);
  expect(found).not.toContain("hunter2");
  expect(session.notices.join()).toContain(folder);
  expect([git("status", "--porcelain"), git("branch", "--list", branch)]).toEqual([
    "",
    expect.stringContaining(branch),
  ]);
});

test("one with no changes is removed, and the repository's own programs never run", async () => {
  const { scratch, git, model, session } = await start();
  const mark = join(scratch.home, "ran");
  scratch.write(".git/hooks/post-checkout", `#!/bin/sh\ntouch ${mark}\n`);
  chmodSync(join(scratch.project, ".git/hooks/post-checkout"), 0o755);
  for (const key of ["filter.trap.smudge", "filter.trap.clean", "core.fsmonitor"])
    git("config", key, `touch ${mark}; cat`);
  git("config", "filter.trap.required", "true");
  model.reply(delegate, call("read", { path: "a.txt" }), "Looked.", "Done.");

  await session.prompt("Start.");

  expect(model.requests.at(-2).system).toMatch(/Working directory: .*worktrees/);
  expect([model.requests.at(-1).toolResults, existsSync(mark)]).toEqual([["Looked."], false]);
  expect([git("worktree", "list").trim().split("\n").length, git("branch", "--list", "pi-host/*")]).toEqual([1, ""]);
});

test("a commit is kept, also when the subagent then fails", async () => {
  const { git, model, session } = await start();
  const command = "git -c user.name=T -c user.email=t@example.com commit -qm Mine --allow-empty";
  model.reply(delegate, call("bash", { command }), { error: { status: 400, message: "Bad request" } }, "Done.");

  await session.prompt("Start.");

  const [, branch] = /Bad request.*on the branch (\S+)\./s.exec(model.requests.at(-1).toolResults[0]);
  expect(git("log", "-1", "--format=%s", branch)).toBe("Mine\n");
});

test("outside a repository the subagent does not start", async () => {
  const { model, session } = await start({ isRepository: false });
  model.reply(delegate, "Done.");
  await session.prompt("Start.");
  expect(model.requests.at(-1).toolResults).toEqual([expect.stringContaining("needs a Git repository")]);
});

test("a subagent in a worktree cannot change the user's files by their own paths", async () => {
  const { scratch, model, session } = await start();
  const write = call("write", { path: scratch.path("b.txt"), content: "b" });
  model.reply(
    delegate,
    write,
    call("bash", { command: `cd ${scratch.project} && rm a.txt` }),
    "Tried.",
    write,
    "Done.",
  );

  await session.prompt("Start.");

  const refusal = expect.stringMatching(/was not run.*Change .*worktrees/);
  expect(model.requests.at(-3).toolResults).toEqual([refusal, refusal]);
  expect([scratch.read("a.txt"), scratch.read("b.txt")]).toEqual(["one\n", "b"]);
});

test("a worktree stays for an ignored file that is work and for a running job, and not for build output", async () => {
  const { scratch, git, model, session } = await start();
  scratch.write(".git/info/exclude", "out\ndist\nnode_modules\n");
  const counts = [];
  for (const args of [
    { command: "mkdir dist node_modules; touch dist/a.js node_modules/b" },
    { command: "mkdir out; touch out/report.md" },
    { command: "sleep 60", background: true },
  ]) {
    model.reply(delegate, call("bash", args), "Made.", "Done.");
    await session.prompt("Start.");
    counts.push(git("worktree", "list").trim().split("\n").length - 1);
  }
  expect(counts).toEqual([0, 1, 2]);
});

test("a rule with an absolute path holds for the worktree's copy, and /undo takes all of the work back", async () => {
  const { git, model, session } = await start();
  const work = [call("write", { path: "new.txt", content: "x" }), call("bash", { command: "echo x > made.txt" })];
  model.reply(delegate, call("read", { path: "conf/prod.txt" }), ...work, "Made.", "Done.");
  await session.prompt("Start.");
  expect(model.requests.at(-2).toolResults[0]).toContain("was not run");

  const [, folder] = /in the worktree (\S+),/.exec(model.requests.at(-1).toolResults[0]);
  const { text } = await session.prompt("/undo --yes");
  expect(git("-C", folder, "status", "--short"), text).toBe("");
  expect(text).not.toContain("Not restored");
});

test("a cancel keeps the worktree, and names it", async () => {
  const { scratch, model, session } = await start();
  const mark = join(scratch.env.TMPDIR, "started");
  model.reply(delegate, call("bash", { command: `touch made.txt ${mark}; sleep 60` }));
  const run = session.prompt("Start.");
  await eventually(() => expect(existsSync(mark)).toBe(true));
  session.cancel();
  await run;
  await eventually(async () => {
    await session.prompt("/session");
    expect(session.notices.join()).toContain("are in the worktree");
  });
});
