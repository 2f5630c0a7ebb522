import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { scratch } from "./helpers.ts";

/** Every entry of a folder, with its kind, its permissions and its content. */
function treeOf(root: string, prefix = "") {
  const describe = (name) => {
    const path = join(root, prefix, name);
    const stats = fs.lstatSync(path);
    if (stats.isDirectory()) return [[`${prefix}${name}/`, ""], ...Object.entries(treeOf(root, `${prefix}${name}/`))];
    const content = stats.isFile() ? fs.readFileSync(path, "latin1") : `-> ${fs.readlinkSync(path)}`;
    return [[prefix + name, stats.isFile() && stats.mode & 0o100 ? `(runnable) ${content}` : content]];
  };
  return Object.fromEntries(fs.readdirSync(join(root, prefix)).flatMap(describe));
}

async function openProject(files = {}, { s = scratch(), ...options } = {}) {
  for (const [name, content] of Object.entries(files))
    s.write(name.startsWith("home/") ? name : `project/${name}`, content);
  const opened = await s.open({ mode: "allow-all", ...options });
  const { harness, updates, call } = opened;
  return {
    ...opened,
    s,
    tree: () => treeOf(s.path("project")),
    bash: (command) => call("bash", { command }),
    edit: (path, oldText, newText) => call("edit", { path, oldText, newText }),
    prompts: () => [...harness.replay()].filter(({ type }) => type === "user_message").length,
    /** It takes back what commands did without a question, and leaves the kept folder out of the answer. */
    async say(command) {
      const from = updates.length;
      await harness.prompt(/^\/(undo|rewind \d+)$/.test(command) ? `${command} --yes` : command);
      const reply = updates.slice(from).findLast(({ type }) => type === "reply")?.text;
      return reply?.replace(/\n- What was replaced or removed is kept.*/, "");
    },
    async restart() {
      await harness.close();
      return openProject({}, { s, ...options, sessionId: harness.sessionId });
    },
  };
}

test("after any commands, edits, undos, redos and restarts, the files are those of the conversation's point", async () => {
  const name = fc.constantFrom("a", "b", "d", "d/e", "d/e/f", "é x");
  const command = fc
    .tuple(name, name, fc.nat(9))
    .chain(([x, y, n]) =>
      fc.constantFrom(
        `echo ${n} >> '${x}'`,
        `printf '\\377\\0${n}' > '${x}'`,
        `rm -r '${x}'`,
        `mkdir -p '${x}' && echo ${n} > '${x}/in'`,
        `mv '${x}' '${y}'`,
        `rm -rf '${x}'; ln -s 'nowhere${n}' '${x}'`,
        `chmod +x '${x}'`,
      ),
    );
  const step = fc.oneof(
    fc.array(command, { minLength: 1, maxLength: 3 }).map((commands) => ["bash", { command: commands.join("; ") }]),
    fc.tuple(name, fc.nat(9)).map(([path, n]) => ["write", { path, content: `written ${n}\n` }]),
    fc.constantFrom(["/undo"], ["/undo"], ["/redo"], ["/redo"], ["/rewind 1"], ["restart"]),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), async (steps) => {
    let project = await openProject({ a: "one\n", "d/e/f": "deep\n" });
    /** The files before the first prompt and after each, and what `/redo` would bring back. */
    let past = [project.tree()];
    let undone = [];
    for (const [action, input] of [...steps, ["/rewind 1"]]) {
      if (input) {
        await project.call(action, input);
        past = [...past, project.tree()];
        undone = [];
      } else if (action === "restart") {
        project = await project.restart();
      } else if (action === "/redo") {
        // With nothing undone since the last prompt, there is nothing to redo.
        await project.say(action);
        past = undone.pop() ?? past;
      } else if (past.length > 1) {
        expect(await project.say(action)).not.toMatch(/Left|Not restored|Failed/);
        undone.push(past);
        past = past.slice(0, action === "/undo" ? -1 : 1);
      }
      expect([project.tree(), project.prompts()]).toEqual([past.at(-1), past.length - 1]);
    }
    await project.harness.close();
  });
  await fc.assert(property, { seed: 7, numRuns: 6, endOnFailure: true });
});

test("what the user has changed is named and left, by an undo and by a redo", async () => {
  const { s, bash, say, tree } = await openProject({ mine: "0", theirs: "0", gone: "0", between: "0" });
  await bash("true");
  s.write("project/between", "the user's, between two prompts");
  await bash("echo 1 | tee mine theirs made also-made; rm gone; mkdir new; touch new/agents");
  for (const name of ["theirs", "made", "gone", "new/users"]) s.write(`project/${name}`, "user");
  expect(await say("/undo")).toMatch(
    /Restored: `mine`\n.*Removed: `also-made`, `new\/agents`\n.*since: `gone`, `made`, `theirs`$/,
  );
  const users = {
    between: "the user's, between two prompts",
    theirs: "user",
    made: "user",
    gone: "user",
    "new/": "",
    "new/users": "user",
  };
  expect(tree()).toEqual({ ...users, mine: "0" });

  s.write("project/mine", "user");
  expect(await say("/redo")).toMatch(/^Brought back.*since: `mine`$/s);
  expect(tree()).toEqual({ ...users, mine: "user", "also-made": "1\n", "new/agents": "" });
  expect(await say("/redo")).toBe("There is nothing to redo.");
});

test("what the user saves while a question is open is theirs, and steering goes with its prompt", async () => {
  const client = {
    async requestPermission() {
      project.s.write("project/notes", "typed meanwhile");
      await project.harness.steer("And be quick");
      return "allow_once";
    },
  };
  const project = await openProject({ notes: "" }, { client, mode: "ask" });
  await project.bash("touch made");
  expect(project.prompts()).toBe(2);
  await project.say("/undo");
  expect([project.tree(), project.prompts()]).toEqual([{ notes: "typed meanwhile" }, 0]);
});

test("a cancelled command and a template's run are taken back, in a project opened through a link", async () => {
  const s = scratch({ "home/prompts/make.md": 'call bash {"command":"touch by-template"}' });
  fs.symlinkSync(s.path("project"), s.path("link"));
  const { harness, bash, edit, say, tree } = await openProject({ a: "one" }, { s, cwd: s.path("link") });
  await edit("a", "one", "1");
  await say("/make");
  const running = bash("touch started; sleep 60");
  await vi.waitFor(() => expect(tree()).toHaveProperty("started"), 10_000);
  harness.cancel();
  await running;
  expect(await say("/undo")).toMatch(/\n- Removed: `started`$/);
  expect(await say("/undo")).toMatch(/\n- Removed: `by-template`$/);
  expect([await say("/undo"), tree()]).toEqual([expect.stringMatching(/\n- Restored: `a`$/), { a: "one" }]);
});

test("the repository is left alone, and what cannot be restored is named and never removed", async () => {
  const files = {
    ".gitignore": ".env\nsecret\ndist/\n",
    ".env": "1",
    secret: "1",
    "dist/out": "1",
    "sub/a": "1",
    b: "1",
  };
  const { s, bash, edit, say, tree } = await openProject(files);
  const git = (line) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b", ...line.split(" ")], { cwd: s.path("project") });
  for (const line of ["-C sub init -q", "init -q", "add b", "commit -qm first"]) git(line);
  s.write("project/huge", Buffer.alloc(10_000_001));
  const repository = treeOf(s.path("project/.git"));
  await setTimeout(30); // Past the coarse clock of file times.

  await bash("echo 2 | tee -a sub/a dist/out huge > /dev/null; mv secret visible; : > .gitignore");
  const report = await say("/undo");
  expect(report.split("\n").slice(2)).toEqual([
    "- Restored: `.gitignore`, `sub/a`",
    "- Not restored, because ignored files are not kept: `dist`, `secret`",
    "- Not restored, because files over 10 MB are not kept: `huge`",
    "- Left, because they were moved here from a place that is not kept: `visible`",
  ]);
  expect(tree()).toMatchObject({ ".env": "1", visible: "1", "sub/a": "1" });
  expect(treeOf(s.path("project/.git"))).toEqual(repository);

  // `edit` keeps its own record, so it is taken back in an ignored file too.
  await edit("dist/out", "1", "3");
  await bash("git -c user.name=a -c user.email=a@b commit -q --allow-empty -m second");
  expect(await say("/rewind 1")).toMatch(
    /and 1 later prompt.*Restored: `dist\/out`\n- Not restored, because repositories.*`\.git`/s,
  );
});

test("a command that changes files is a prompt of its own, and one that only reads is none", async () => {
  const extension = `export function activate(pi) {
    pi.registerCommand("sh", { handler: (command, ctx) => ctx.executeTool("bash", { command }) });
    pi.registerCommand("child", { handler: (prompt, ctx) => ctx.runAgent({ prompt }) });
  }`;
  const { bash, harness, say, tree } = await openProject({ "home/extensions/x.mjs": extension });
  await say('/child call write {"path":"a","content":"1"}');
  await bash("printf 2 > b");
  await say("/sh printf 3 > c");
  await say("/sh cat c");

  expect(await say("/undo")).toMatch(/^Took back `\/sh`\..*- Removed: `c`$/s);
  await say("/redo");
  await say("/sh rm c");
  expect(await say("/rewind 3")).toMatch(/^Took back `\/sh` and 1 later prompt.*No file had to change/s);
  expect(await say("/redo")).toMatch(/No file had to change/);
  expect(tree()).toEqual({ a: "1", b: "2" });
  expect(await say("/rewind 1")).toMatch(/^Took back `\/child` and 3 later prompts/);
  expect([tree(), [...harness.replay()].map(({ type }) => type)]).toEqual([{}, []]);
});

test.runIf(process.platform === "linux")(
  "hard links are restored, and a name that is not UTF-8 is told of",
  async () => {
    const { s, bash, say, tree } = await openProject({ a: "1" });
    fs.linkSync(s.path("project/a"), s.path("project/b"));
    fs.writeFileSync(Buffer.concat([Buffer.from(s.path("project/caf")), Buffer.of(0xe9)]), "");
    await bash("printf 2 >> a; rm caf*");
    expect(await say("/undo")).toMatch(/\n\n- Restored: `a`\n- Not restored, because they could not be read: `caf.`$/);
    expect(tree()).toEqual({ a: "1", b: "1" });
  },
);

test("a prompt that only reads stores nothing, and small edits of a file store little", async () => {
  const lines = Array.from({ length: 1_500 }, (_, n) => `<${n}> ${crypto.randomUUID()}`);
  const { s, call, edit, say, tree } = await openProject({ a: lines.join("\n") });
  await call("read", { path: "a" });
  await call("ls");
  expect(fs.existsSync(s.path("home/data"))).toBe(false);
  for (let n = 0; n < 20; n++) await edit("a", `<${n}>`, `[${n}]`);
  expect(Object.values(treeOf(s.path("home"))).join("").length).toBeLessThan(60_000 + 20 * 10_000);
  await say("/rewind 2");
  expect(tree().a).toBe(lines.join("\n"));
});

test("/rewind lists the prompts or asks, bad input changes nothing, and a record that has expired is told of", async () => {
  const select = async ({ title, choices }) => {
    if (!title.includes("which prompt")) return choices[0];
    return choices.length > 2 ? choices[1] : undefined;
  };
  const dialogs = { select };
  const { s, bash, say, notices, prompts, tree } = await openProject({}, { client: { dialogs } });
  expect([await say("/undo"), await say("/rewind")]).toEqual([
    "There is nothing to undo.",
    "There is nothing to rewind.",
  ]);
  for (const name of ["one", "two"]) await bash(`touch ${name}`);
  expect(await say("/rewind")).toMatch(/NUMBER.*\n\n1\. `call bash.*one.*\n2\. `call bash.*two/);
  for (const command of ["/rewind 0", "/rewind 3", "/rewind -1", "/undo 2"]) await say(command);
  expect([notices.length, prompts()]).toEqual([4, 2]);
  await bash("touch three");
  await say("/rewind");
  expect([tree(), prompts()]).toEqual([{ one: "" }, 1]);
  fs.rmSync(s.path("home/data/builtin-undo/changes"), { recursive: true });
  expect(await say("/undo")).toContain("their record has expired");
});

test.each([{}, { order: "last" }])(
  "an extension that cancels the move keeps the files as they are (%j)",
  async (options) => {
    const veto = `export const activate = (pi) => pi.on("session_before_tree", () => ({ cancel: true }), ${JSON.stringify(options)});`;
    const { bash, say, tree, prompts } = await openProject({ "home/extensions/veto.mjs": veto });
    await bash("touch made");
    expect([await say("/undo"), tree(), prompts()]).toEqual([expect.stringMatching(/cancelled/), { made: "" }, 1]);
  },
);

test("the commands give way to an extension's, and a setting turns them off", async () => {
  const own = 'export const activate = (pi) => pi.registerCommand("undo", { handler: (_, ctx) => ctx.reply("mine") });';
  const first = await openProject({ "home/extensions/own.mjs": own });
  expect([await first.say("/undo"), first.notices]).toEqual(["mine", []]);
  const off = await openProject({ "home/settings.json": { extensions: { "builtin-undo": { enabled: false } } } });
  await off.bash("touch made");
  expect([off.harness.commands.some(({ name }) => name === "undo"), fs.existsSync(off.s.path("home/data"))]).toEqual([
    false,
    false,
  ]);
});
