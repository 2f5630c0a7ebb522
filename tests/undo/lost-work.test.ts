import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { callLine, eventually, runCommand } from "../support/index.ts";
import { HUGE_BYTES, keptFolders, startProject, TOO_BIG_BYTES } from "./support.ts";

const REPOSITORY = "git init -q && git add -A && git commit -qm first";
const readKept = (report: string, name: string) => fs.readFileSync(join(keptFolders(report).at(-1), name), "utf8");

describe("it destroys nothing", () => {
  test("what a command made stays when the command lost what cannot be restored", async () => {
    const deep = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`many/${n}/x`, "deep\n"]));
    const files = { ".gitignore": "data\nmany\n", "data/a.csv": "a\n", "big.csv": Buffer.alloc(HUGE_BYTES), ...deep };
    const { scratch, bash, say } = await startProject({ ...files, "../draft": "draft\n", "../conf": "conf\n" });
    for (const [command, made] of [
      ["gzip big.csv", "big.csv.gz"],
      ["mv data/*.csv . && sed -i.old s/a/b/ a.csv && rm a.csv.old", "a.csv"],
      ["cat many/99/x > x && rm many/99/x", "x"],
      ["cat ../draft > draft && rm ../draft", "draft"],
      ["cp ../conf conf.old && echo other > ../conf", "conf.old"],
    ]) {
      await bash(command);
      expect(await say("/undo --yes")).toContain(`cannot be restored: \`${made}\``);
      expect(scratch.exists(made)).toBe(true);
    }
    await bash("mkdir -p node_modules/x; echo 1 > data/new; touch made");
    expect(await say("/undo --yes")).toContain("Removed: `made`");
  });

  test("an archive stays when a later command removed its source, and a rebuild holds nothing back", async () => {
    const ignored = { "data/a": "1", "dist/old.js": "1", "build/kept.csv": "1", "test.log": "1", "dev.db": "1" };
    const { bash, say } = await startProject({ ".gitignore": "data\ndist\nbuild\n*.log\n*.db\n", ...ignored });
    await bash("rm -r dist; mkdir dist; echo 2 | tee dist/new.js test.log made");
    expect(await say("/undo --yes")).toContain("Removed: `made`");
    await bash("touch made");
    await bash("echo 2 > dev.db");
    expect(await say("/rewind 1 --yes")).toContain("Removed: `made`");

    await bash("tar czf data.tgz data");
    await bash("rm data/*");
    expect(await say("/rewind 1 --yes")).toContain("cannot be restored: `data.tgz`");
    for (const command of ["cat build/* > csv; rm build/*", "cp dist/new.js old; echo > dist/new.js"]) {
      await bash(command);
      expect(await say("/undo --yes")).toMatch(/cannot be restored: `(csv|old)`/);
    }
  });

  test("what it replaces or removes is kept where the report says, later prompts or not", async () => {
    const files = { a: "mine\n", b: "mine\n", "../draft": "draft\n", "../huge": Buffer.alloc(HUGE_BYTES) };
    const { scratch, bash, say } = await startProject(files);
    await bash("mv ../draft a; mv ../huge b");
    await bash("mkdir d; echo made > d/new");
    const report = await say("/rewind 1 --yes");
    await bash("true");
    expect([scratch.read("a"), scratch.read("b"), scratch.exists("d")]).toEqual(["mine\n", "mine\n", false]);
    expect([readKept(report, "a"), readKept(report, "d/new")]).toEqual(["draft\n", "made\n"]);
    expect(readKept(report, "b").length).toBe(HUGE_BYTES);
  });

  test("denied and protected files are never copied, and so never replaced", async () => {
    const files = { ".env": "KEY=first-secret", "vault/x": "second-secret", later: "third-secret", a: "plain" };
    const project = await startProject(files, { settings: { permissions: { deny: ["Read(vault/**)"] } } });
    const { scratch, bash, say } = project;
    /** All that undo has stored, with every deflated part of it inflated. */
    const stored = () => {
      const folder = join(scratch.home, "data/builtin-undo");
      const all = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
      const inflated = (bytes, at) => {
        try {
          return bytes[at] === 0x78 ? inflateSync(bytes.subarray(at)) : "";
        } catch {
          return "";
        }
      };
      const contents = all.map(({ parentPath, name }) => fs.readFileSync(join(parentPath, name)));
      return contents.flatMap((bytes) => [bytes, ...[...bytes.keys()].map((at) => inflated(bytes, at))]).join(" ");
    };
    await project.session.call("edit", { path: ".env", oldText: "first-secret", newText: "fourth-secret" });
    await bash("echo >> a; echo KEY=fifth-secret > .env.local");
    expect(await say("/rewind 1 --yes")).toMatch(/Restored: `a`\n.*denied files are not kept: `.env`, `.env.local`/);
    expect([scratch.read(".env"), scratch.exists(".env.local")]).toEqual(["KEY=fourth-secret", true]);
    expect(new Set(stored().match(/\w+-secret|plain/g))).toEqual(new Set(["third-secret", "plain"]));

    scratch.settings({ permissions: { deny: ["Read(vault/**)", "Read(later)"] } });
    await project.restart();
    await bash("true");
    expect(stored()).not.toContain("-secret");
  });
});

describe("it takes back only the agent's work", () => {
  test("what changed while a command ran is listed and asked about, and another window's edit is not", async () => {
    const project = await startProject({ notes: "old", theirs: "old", code: "old" });
    const { scratch, say, answers, questions } = project;
    const other = await project.otherWindow();
    const command = await project.begin("echo 1 > made");
    scratch.write("notes", "saved meanwhile");
    await other.call("edit", { path: "theirs", oldText: "old", newText: "another window's" });
    await command.finish();
    await project.session.call("edit", { path: "code", oldText: "old", newText: "new" });
    const state = () => ["notes", "theirs", "code"].map((name) => scratch.read(name)).concat(scratch.exists("made"));

    expect(await say("/rewind 1")).toMatch(/^Nothing was taken back.*Changed: `notes`\n- Made: `made`\n.*--yes/s);
    expect([questions.length, state()]).toEqual([1, ["saved meanwhile", "another window's", "new", true]]);
    answers.push("Leave them as they are");
    expect(await say("/rewind 1")).toContain("as you chose: `made`, `notes`");
    expect(state()).toEqual(["saved meanwhile", "another window's", "old", true]);
    await say("/redo");
    answers.push("Choose file by file", "Take it back", "Leave it");
    await say("/rewind 1");
    expect(state()).toEqual(["saved meanwhile", "another window's", "old", false]);
    await say("/redo");
    expect(readKept(await say("/rewind 1 --yes"), "notes")).toBe("saved meanwhile");
    expect(state()).toEqual(["old", "another window's", "old", false]);
  });

  test("a script must answer beforehand", async () => {
    const { scratch } = await startProject();
    const run = (...args) => runCommand(scratch, ["run", "--model", "offline/scripted", ...args]);
    await run(callLine("bash", { command: "touch made" }));
    const refused = await run("--continue", "/undo");
    expect([refused.code, refused.stdout, scratch.exists("made")]).toEqual([
      1,
      expect.stringContaining("`made`"),
      true,
    ]);
    expect([(await run("--continue", "/undo --yes")).code, scratch.exists("made")]).toEqual([0, false]);
  });

  test("what a job writes between commands stays, and what it writes during one is asked about", async () => {
    const project = await startProject({ a: "1" });
    const { scratch, session, say } = project;
    const steps = ["between", "during"].map((name) => `until [ -e ../${name} ]; do sleep 0.02; done; touch ${name}`);
    await session.call("bash", { command: `${steps.join("; ")}; sleep 60`, background: true });
    const letWrite = (name) => {
      scratch.write(`../${name}`, "");
      return eventually(() => expect(scratch.exists(name)).toBe(true));
    };
    await letWrite("between");
    const command = await project.begin("echo 2 > a");
    await letWrite("during");
    await command.finish();
    project.answers.push("Choose file by file", "Take it back", "Leave it");
    expect(await say("/rewind 1")).toMatch(/Restored: `a`\n.*as you chose: `during`\n.*the job `until.*still runs/);
    expect(project.names()).toEqual(["a", "between", "during"]);
    await say("/redo");
    await say("/jobs stop all");
    expect(await say("/rewind 1 --no")).toMatch(/may be left: the job `until.* ran in the background/);
  });

  test("a checkout is left to Git, with the uncommitted work that it dropped, and a repository stays whole", async () => {
    const before = (sh) => {
      sh(`${REPOSITORY}; git checkout -qb feature; echo feature > a; git add -A; git commit -qm second`);
      sh(`git checkout -q main; echo uncommitted > a; mkdir lib; cd lib; echo 1 > x; ${REPOSITORY}`);
    };
    const { scratch, sh, bash, say } = await startProject({ a: "main\n", b: "1" }, { before });
    await bash("git checkout -qf feature && echo 2 > b");
    const report = await say("/undo --yes");
    expect(report).toMatch(/Restored: `b`\n.*Git changed them.*: `a`\n.*`.git` \(went to `\w{7} second`\)/);
    expect([sh("git status --porcelain -uno"), readKept(report, "a")]).toEqual(["", "uncommitted\n"]);

    await bash("mv lib vendor; git clone -q vendor copy");
    expect(await say("/undo --yes")).toContain("stays in one piece: `copy/x`, `lib/x`, `vendor/x`");
    expect([scratch.exists("lib"), sh("git -C vendor status --porcelain; git -C copy status --porcelain")]).toEqual([
      false,
      "",
    ]);
  });

  test("a clone into an empty folder stays whole", async () => {
    const before = (sh) => sh(`mkdir lib; cd ../origin; ${REPOSITORY}`);
    const { bash, say } = await startProject({ "../origin/x": "1" }, { before });
    await bash("git clone -q ../origin lib; touch made");
    expect(await say("/undo --yes")).toMatch(/Removed: `made`\n.*stays in one piece: `lib\/x`/);
  });

  test("the commands of a subagent in a worktree are taken back, and its commit is named", async () => {
    const files = { a: "1", "../home/agents/apart.md": "---\ndescription: Works apart\nisolation: worktree\n---\n" };
    const { names, say } = await startProject(files, { before: (sh) => sh(REPOSITORY) });
    const prompt = callLine("bash", { command: "echo 2 > a; touch made; git commit -qam Mine" });
    await say(callLine("task", { description: "Try it", agent: "apart", prompt }));
    const report = await say("/undo --yes");
    expect(report).toMatch(/Restored: `.pi\/worktrees\/[\w-]+\/a`\n- Removed: `.*\/made`\n.*went to `\w{7} Mine`/);
    expect([report.includes("ignored"), names().filter((name) => name.endsWith("made"))]).toEqual([false, []]);
  });

  test.each(["apps/web", "tree"])("a commit of a session in %s is named, and its files go back", async (cwd) => {
    const before = (sh) => sh(`${REPOSITORY}; git worktree add -q tree`);
    const { scratch, bash, say } = await startProject({ "apps/web/x": "1", top: "1" }, { before, cwd });
    await bash('git checkout -qb topic; echo 2 > "$(git rev-parse --show-toplevel)/top"; git commit -qam "Change top"');
    expect(await say("/undo --yes")).toMatch(/Restored: `(..\/..\/)?top`\n.*went to `\w{7} Change top`/);
    expect([scratch.read("top"), scratch.read("tree/top")]).toEqual(["1", "1"]);
  });

  test("a tracked file is restored although it is ignored, and a folder's Git configuration runs nothing", async () => {
    const files = { ".gitignore": "dist\n*.log\n", "dist/sub/a": "1", "dist/b": "1", "x.log": "1", "y.log": "1" };
    const before = (sh) => sh("git init -q; git add -f dist/sub/a x.log; git config core.fsmonitor 'touch ../ran #'");
    const { scratch, bash, say } = await startProject(files, { before });
    await bash("rm dist/sub/a; echo 2 | tee dist/b x.log; git -c core.fsmonitor=false add -f y.log");
    expect(await say("/undo --yes")).toMatch(
      /Restored: `dist\/sub\/a`, `x.log`\n.*ignored files are not kept: `dist\/b`\n/,
    );
    expect([scratch.read("y.log"), scratch.exists("../ran")]).toEqual(["1", false]);
  });
});

describe("it ends whole", () => {
  const slowToEnd = (name) => `trap 'sleep 0.3; touch ${name}; exit' TERM`;

  test("the last files of a cancelled command go with its own prompt", async () => {
    const project = await startProject();
    await (await project.begin(slowToEnd("late"))).cancel();
    expect([await project.say("/undo --yes"), project.names()]).toEqual([
      expect.stringContaining("Removed: `late`"),
      [],
    ]);

    await (await project.begin(slowToEnd("late"))).cancel();
    await project.bash("touch next");
    await project.say("/undo --yes");
    expect(project.names()).toEqual(["late"]);
    await project.restart();
    await project.say("/undo --yes");
    expect(project.names()).toEqual([]);
  });

  test("so do those of 16 cancelled subagents", async () => {
    const { scratch, session, say, names, restart } = await startProject({
      "../home/extensions/many.mjs": `export const activate = (pi) => pi.registerCommand("many", { handler: (line, ctx) =>
        Promise.allSettled(Array.from({ length: 16 }, () => ctx.runAgent({ prompt: line }))) });`,
    });
    const command = `${slowToEnd("late-$$")}; touch early-$$; sleep 60 & wait`;
    const running = session.prompt(`/many ${callLine("bash", { command })}`);
    await eventually(() => expect(names().length).toBeGreaterThan(0));
    session.cancel();
    await running;
    expect(await say("/undo --yes")).toMatch(/Removed: `early-.*`late-/);
    await restart();
    expect(fs.readdirSync(scratch.project)).toEqual([]);
  });

  test.each([true, false])("a command during which the agent ended is taken back (killed: %s)", async (crash) => {
    const project = await startProject({ a: "1", b: "1" });
    await project.begin("rm a; touch made");
    await project.restart({ crash });
    await project.bash("echo 2 > b");
    await project.say("/undo --yes");
    expect([project.names(), project.scratch.read("b")]).toEqual([["b", "made"], "1"]);
    await project.say("/undo --yes");
    expect([project.names(), project.scratch.read("a")]).toEqual([["a", "b"], "1"]);
  });

  test("a cancelled undo says what is done, and can finish", async () => {
    const files = Object.fromEntries(Array.from({ length: 1_500 }, (_, n) => [`f${n}`, "old"]));
    const { scratch, session, bash, say } = await startProject(files);
    await bash("for f in f*; do echo new > $f; done");
    const undoing = session.prompt("/undo --yes");
    while (scratch.read("f0") !== "old") await setImmediate();
    session.cancel();
    const [notice] = (await undoing).notices;
    expect(notice).toMatch(/\/undo was cut short: [\d,]+ of 1,500 files are done, and the conversation has not moved/);
    const report = await say("/undo --yes");
    expect([keptFolders(report).length, new Set(Object.keys(files).map((name) => scratch.read(name)))]).toEqual([
      2,
      new Set(["old"]),
    ]);
    await say("/redo");
    expect(new Set(Object.keys(files).map((name) => scratch.read(name)))).toEqual(new Set(["new\n"]));
  });

  test("on a full disk an undo says what is done and can finish, and a copy that does not fit is dropped", async () => {
    const project = await startProject({ a: "1", big: randomBytes(TOO_BIG_BYTES) });
    const { scratch, bash, say } = project;
    await bash("rm a big");
    await project.restart({ isDiskFull: true });
    expect(await say("/undo --yes")).toMatch(/cut short: 1 of 2 files.*Restored: `a`\n- Failed with .*: `big`/s);
    await project.restart();
    await project.session.waitForNotice("/undo was cut short");
    expect([await say("/undo --yes"), project.names()]).toEqual([expect.stringMatching(/^Took back/), ["a", "big"]]);

    await project.restart({ isDiskFull: true });
    const { updates, notices } = await project.session.prompt(callLine("bash", { command: "touch made" }));
    expect(notices).toEqual([expect.stringContaining("/undo cannot take back what commands change")]);
    const positionOf = (text) => updates.findIndex((update) => JSON.stringify(update).includes(text));
    expect(positionOf("/undo cannot")).toBeLessThan(positionOf('"completed"'));
    const baselines = join(scratch.home, "data/builtin-undo/baselines");
    expect(fs.readdirSync(baselines).flatMap((name) => fs.readdirSync(join(baselines, name)))).toEqual([]);
  });
});

test("/rewind takes back only the files or only the conversation, and /diff shows what stands", async () => {
  const project = await startProject({ a: "one\n", gone: "bye\n" });
  const { scratch, session, bash, say, answers } = project;
  expect(await say("/diff")).toBe("No file has changed.");
  await session.call("edit", { path: "a", oldText: "one", newText: "two" });
  await bash("rm gone; echo '```' > made; printf '\\0' > binary");
  const second =
    "--- a/gone\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-bye\n--- /dev/null\n+++ b/made\n@@ -0,0 +1,1 @@\n+```\n````";
  expect(await say("/diff")).toContain(`--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-one\n+two\n${second}`);
  expect(await say("/diff 2")).toBe(
    `\`\`\`\`diff\n${second}\n\n- Not shown, because they cannot be compared as text: \`binary\``,
  );

  expect(await say("/rewind 1 --files --yes")).toContain("The conversation stays");
  expect([project.names(), scratch.read("a"), await say("/diff")]).toEqual([
    ["a", "gone"],
    "one\n",
    "No file has changed.",
  ]);
  expect(await say("/rewind")).toMatch(/\n1\. .*\n2\. /);
  expect([await say("/redo"), scratch.read("a")]).toEqual([expect.stringMatching(/^Brought back the files/), "two\n"]);
  expect(await say("/redo")).toBe("There is nothing to redo.");

  expect(await say("/rewind 2 --conversation")).toContain("The files stay");
  expect([project.names(), await say("/rewind")]).toEqual([
    ["a", "binary", "made"],
    expect.not.stringContaining("\n2. "),
  ]);
  answers.push(`1. ${callLine("edit", { path: "a", oldText: "one", newText: "two" })}`, "Only the files");
  await say("/rewind");
  expect(scratch.read("a")).toBe("one\n");
  await session.prompt("Go on");
  expect(JSON.stringify(scratch.entries(session.id))).toContain("The user has taken back the changes to files");
});
