import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratch } from "./helpers.ts";

const WRITE = { path: "a.txt", content: "x" };
const extension = (body: string) => `export function activate(pi) { ${body} }`;

async function open(files, { cwd = "project", yes = false, asks = true, mode = "allow-all" } = {}) {
  const s = scratch({ "project/.git/HEAD": "", "project/apps/web/keep": "", ...files });
  const questions = [];
  const client = {
    requestTrust: async (request) => questions.push(request) && yes,
    requestPermission: async (request) => (questions.push(request) && yes ? "allow_project" : "reject"),
  };
  const again = async (folder: string) => {
    const session = await s.open({ mode, cwd: s.path(folder), client: asks ? client : {} });
    await session.harness.start();
    return session;
  };
  return { ...s, ...(await again(cwd)), again, questions };
}

describe("a guard that cannot run", () => {
  test("stops the calls of a command's script and of its subagent", async () => {
    const s = await open(
      {
        "home/extensions/guard.mjs": extension('throw new Error("typo")'),
        "home/extensions/go.mjs": extension(`pi.registerCommand("go", { async handler(_, ctx) {
          await ctx.executeTool("write", ${JSON.stringify(WRITE)});
          ctx.reply((await ctx.runAgent({ prompt: 'call write ${JSON.stringify(WRITE)}' })).text);
        } });`),
      },
      { asks: false },
    );
    await s.harness.prompt("/go");
    expect(s.updates.findLast(({ type }) => type === "reply").text).toContain("a guard is not in force");
    expect(existsSync(s.path("project/a.txt"))).toBe(false);
  });

  test("is not a sandboxed extension that could see no call", async () => {
    const broken = (permissions: string[]) => ({
      "home/extensions/x/package.json": { name: "x", pi: { extensions: ["gone.js"], permissions } },
    });
    expect(await (await open(broken([]))).call("write", WRITE)).not.toContain("not run");
    expect(await (await open(broken(["conversation"]))).call("write", WRITE)).toContain("not run");
  });

  test("can be reported by a sandboxed extension, and taken back", async () => {
    const s = await open({
      "home/extensions/x/package.json": { name: "x", pi: { extensions: ["x.js"], permissions: ["conversation"] } },
      "home/extensions/x/x.js": extension(`const mended = pi.reportMissingGuard("No policy.");
        pi.registerCommand("mend", { handler: () => mended() });`),
    });
    expect(await s.call("write", WRITE)).toContain("x: No policy.");
    await s.harness.prompt("/mend");
    expect(await s.call("write", WRITE)).not.toContain("not run");
  });

  test("is asked about again when it breaks a second time", async () => {
    const file = "project/.pi/permissions.json";
    const s = await open({ [file]: "{" }, { yes: true });
    for (const content of ["{", "{}", "{"]) {
      s.write(file, content);
      await s.harness.prompt("/reload");
      await s.call("ls");
    }
    expect(s.questions.map(({ title }) => title)).toEqual(Array(2).fill("Go on without this guard?"));
  });
});

test.each([
  ["ours", extension('pi.on("tool_result", () => { throw new Error("oops"); });'), /^The call did run, but.*oops/],
  ["ours that may be skipped", extension('pi.on("tool_result", () => null.x, { onError: "skip" });'), /^secret/],
  ["Pi's", 'export default (pi) => pi.on("tool_result", () => null.x);', /^secret/],
])("a failing handler of tool_result: %s", async (_, source, expected) => {
  const s = await open({ "home/extensions/x.mjs": source, "project/b.txt": "secret" });
  for (const _ of [1, 2]) expect(await s.call("read", { path: "b.txt" })).toMatch(expected);
});

test.each([
  ["takes no answer for a yes", 'if ((await ctx.ui.custom(() => {})) === "deny") return { block: true };', 1],
  ["blocks without one", "if (!(await ctx.ui.custom(() => {}))) return { block: true };", 0],
])("a Pi guard that draws its question and %s runs nothing unasked", async (_, body, asked) => {
  const s = await open({
    "home/extensions/x.mjs": `export default (pi) => pi.on("tool_call", async (_, ctx) => { ${body} });`,
  });
  await s.call("write", WRITE);
  expect([existsSync(s.path("project/a.txt")), s.questions.length]).toEqual([false, asked]);
});

describe("a project's rules", () => {
  const FILE = "project/.pi/permissions.json";

  test("restrict before trust and from a subfolder, with paths that start at their own folder", async () => {
    const s = await open(
      {
        [FILE]: { deny: ["Read(apps/web/keys/*)"], allow: ["Bash(touch *)"] },
        "project/apps/web/keys/a": "secret",
      },
      { cwd: "project/apps/web", mode: "ask" },
    );
    expect(s.questions).toMatchObject([{ title: "Trust this project?" }]);
    expect(await s.call("read", { path: "keys/a" })).toContain("Read(apps/web/keys/*)");
    expect(await s.call("bash", { command: "touch a" })).toContain("not run");
  });

  test("allow only where they were written for", async () => {
    const s = await open({ [FILE]: { allow: ["Edit(docs/**)"] } }, { cwd: "project/apps/web", mode: "ask", yes: true });
    const decisionOn = async (path: string) => {
      const before = s.questions.length;
      await s.call("write", { path, content: "x" });
      return s.questions.length > before ? "asked" : "ran";
    };
    expect([await decisionOn("../../docs/a"), await decisionOn("docs/a")]).toEqual(["ran", "asked"]);
  });

  test("that only restrict need no trust", async () => {
    const s = await open({ [FILE]: { deny: ["Write"] } });
    expect([s.questions, s.notices]).toEqual([[], []]);
    await s.harness.prompt("/permissions");
    expect(s.updates.findLast(({ type }) => type === "reply").text).toContain("`Write`");
  });

  test("hold beside one that cannot be read, after a yes too", async () => {
    const s = await open({ [FILE]: { deny: ["Bash(", "Edit(a.txt)"] } }, { yes: true });
    expect(await s.call("write", WRITE)).toContain("Edit(a.txt)");
    expect(s.questions).toMatchObject([{ title: "Go on without this guard?" }]);
  });

  test.each([{ allow: { make: true } }, { rules: [{ tool: "bash" }] }, { permission: { bash: "ask" } }])(
    "in another extension's format get a notice: %j",
    async (content) => {
      const s = await open({ [FILE]: content }, { asks: false });
      expect(await s.call("write", WRITE)).not.toContain("not run");
      expect(s.notices).toEqual([expect.stringContaining("permissions.json is not used")]);
    },
  );

  test('an "always" holds in the whole project, and one that a subfolder has stored holds there', async () => {
    const s = await open({}, { cwd: "project/apps/web", mode: "ask", yes: true });
    s.write("home/permissions.json", {
      version: 1,
      projects: { [s.path("project/apps/web")]: { allow: ["Edit(./x)"] } },
    });
    await s.call("write", { path: "x", content: "x" });
    await s.call("bash", { command: "node --version" });
    await (await s.again("project")).call("bash", { command: "node --version" });
    expect(s.questions).toHaveLength(1);
  });
});

test("a project's extensions run in its subfolders", async () => {
  const guard = extension('pi.on("tool_call", () => ({ block: true, reason: "Guarded" }));');
  const s = await open({ "project/.pi/extensions/guard.mjs": guard }, { cwd: "project/apps/web", yes: true });
  expect(await s.call("write", WRITE)).toBe("Guarded");
});

test("a worktree inside its repository has AGENTS.md once", async () => {
  const s = scratch({
    "project/AGENTS.md": "Use tabs.",
    "home/extensions/x.mjs": extension('pi.on("before_agent_start", (event) => void pi.notify(event.systemPrompt));'),
  });
  const script =
    "git init; git add .; git -c user.name=a -c user.email=a@example.com commit -m a; git worktree add a/b";
  execFileSync("sh", ["-ec", script], { cwd: s.path("project"), env: { PATH: process.env.PATH }, stdio: "ignore" });
  const { harness, notices } = await s.open({ cwd: s.path("project/a/b") });
  await harness.prompt("Hello");
  expect(notices.join().match(/Use tabs/g)).toHaveLength(1);
});

test("what names nothing gets a notice", async () => {
  const s = await open({
    "home/settings.json": { permissions: { deny: ["touch", "Glob", "mcp__later"] }, tools: { remove: ["ls"] } },
    "home/extensions/x.mjs": extension('pi.on("tool_call", () => {}, { tool: ["bsh", "Bash", "ls", "mcp__later"] });'),
    "project/.pi/settings.json": { skills: ["../skills"], theme: "dark" },
  });
  expect(s.notices).toEqual([
    expect.stringMatching(/^Nothing reads skills in /),
    expect.stringMatching(/"touch".*names no tool.*Bash\(touch \*\)/),
    'Extension x guards "bsh", which is no tool of this session.',
  ]);
});

test("deny and ask rules in a project's settings hold without trust, and its allow rules do not", async () => {
  const permissions = { deny: ["Edit(/a.txt)"], ask: ["Bash(ls *)"], allow: ["Bash(touch *)"] };
  const s = await open({ "project/.pi/settings.json": { permissions } }, { mode: "accept-edits" });
  expect(await s.call("write", WRITE)).toContain("Edit(/a.txt)");
  for (const command of ["ls -l", "touch ../made"]) await s.call("bash", { command });
  expect(s.questions.map(({ title }) => title)).toEqual(["ls -l", "touch ../made"]);
  expect(s.notices).toEqual([expect.stringMatching(/^Nothing reads permissions\.allow in /)]);
});

test.each([
  ['{ "permissions": { "deny": ["Bash" "Edit"] } }', false],
  ['{ "permissions": { "deny": { "Edit": true } } }', false],
  ['{ "theme": ', true],
])("a project's settings %s stop calls only if rules are lost", async (text, runs) => {
  const s = await open({ "project/.pi/settings.json": text });
  await s.call("write", WRITE);
  expect(existsSync(s.path("project/a.txt"))).toBe(runs);
});

test("a skill's disallowed-tools hold until the prompt ends", async () => {
  const skill = `---\ndescription: Looks\ndisallowed_tools: Edit(a.txt)\n---\nLook.`;
  const s = await open({
    "home/skills/look/SKILL.md": skill,
    "home/extensions/x.mjs": extension(
      `pi.on("agent_end", () => void pi.notify(pi.getPermissionRules().map(({ rule }) => rule).join() || "none"));`,
    ),
  });
  await s.harness.prompt("/skill:look");
  await s.harness.prompt("Hello");
  await s.call("read", { path: s.path("home/skills/look/SKILL.md") });
  expect(s.notices).toEqual(["Edit(a.txt)", "none", "Edit(a.txt)"]);
});

test("a tool that comes late, or has another name in Claude Code, gets no such notice, and its rule holds", async () => {
  const s = await open({
    "home/settings.json": { permissions: { deny: ["late", "job", "recall", "Agent"] } },
    "home/extensions/x.mjs": extension(`const ready = new Promise((resolve) => setTimeout(resolve, 200)).then(() =>
      pi.registerTool({ name: "late", description: "", parameters: { type: "object" }, execute: () => ({ content: [] }) }));
      pi.addTurnBarrier(() => ready);`),
  });
  expect(await s.call("late")).toContain("denies it");
  expect(await s.call("task", { description: "a", prompt: "a" })).toContain("denies it");
  expect(s.notices).toEqual([]);
});
