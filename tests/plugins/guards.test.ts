import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { answer, hook, start } from "./support.ts";

const USER = ".claude/settings.json";
const TOUCH = { command: "touch made" };
const GO_ON = /^Go on without this guard/;

describe("what cannot be read is asked about before the next call", () => {
  test.each([
    ["a missing comma", { [USER]: '{ "permissions": { "deny": ["Bash" "Edit"] } }' }],
    ["a guard's entry", { [USER]: { hooks: { PreToolUse: [{ hooks: [{ type: "command" }] }] } } }],
    ["a guard of a type that does not run", { [USER]: { hooks: hook("PreToolUse", "", { type: "agent" }) } }],
    ["an untrusted project's file", { "project/.claude/settings.json": "{" }],
    ["a plugin's hooks", { "home/plugins/kit/hooks/hooks.json": "{" }],
    ["a plugin's manifest", { "home/plugins/kit/.claude-plugin/plugin.json": "{" }],
  ])("%s", async (_, files) => {
    const s = await start(files, { mode: "allow-all", trusts: false });
    expect(await s.call("bash", TOUCH)).toMatch(/was not run.*\/reload/s);
    expect([s.questions, s.read("project/made")]).toEqual([[expect.stringMatching(GO_ON)], undefined]);
  });
});

test.each([
  ["is missing", hook("PreToolUse", "./no-such-guard"), 1],
  ["is a missing script of Node's", hook("PreToolUse", "node no-such-guard.js"), 1],
  [
    "lacks a module of Python's",
    hook("PreToolUse", `echo "ModuleNotFoundError: No module named 'yaml'" >&2; exit 1`),
    1,
  ],
  ["is started without a shell", hook("PreToolUse", "no-such-guard", { args: [] }), 1],
  ["times out", hook("PreToolUse", "sleep 30", { timeout: 0.05 }), 1],
  ["may be passed over", hook("PreToolUse", "./no-such-guard", { onFailure: "continue" }), 0],
])("a PreToolUse hook that %s", async (_, hooks, asked) => {
  const s = await start({ [USER]: { hooks } }, { mode: "allow-all" });
  s.says.yes = false;
  await s.call("bash", TOUCH);
  expect([s.questions.length, s.read("project/made")]).toEqual([asked, asked ? undefined : ""]);
});

describe("a project's settings", () => {
  const settings = {
    permissions: { deny: ["Read(/apps/web/keys/*)"], allow: ["Bash(touch *)"] },
    hooks: hook("PreToolUse", "sh .claude/guard.sh", { matcher: "Write" }),
  };
  const files = {
    "project/.git/HEAD": "",
    "project/.claude/settings.json": settings,
    "project/.claude/guard.sh": "echo Guarded >&2; exit 2",
    "project/apps/web/keys/a": "secret",
  };

  test("deny before trust, and allow nothing", async () => {
    const s = await start(files, { trusts: false });
    s.says.yes = false;
    expect(await s.call("read", { path: "apps/web/keys/a" })).toContain("keys/*");
    expect(await s.call("bash", TOUCH)).toContain("not run");
  });

  test("guard a subfolder, where Claude Code would allow nothing by them", async () => {
    const s = await start(files, { cwd: "project/apps/web" });
    s.says.yes = false;
    expect(await s.call("read", { path: "keys/a" })).toContain("keys/*");
    expect(await s.call("write", { path: "a", content: "" })).toContain("Guarded");
    expect(await s.call("bash", TOUCH)).toContain("not run");
  });

  test("include the main checkout's local ones in a worktree", async () => {
    const s = await start(
      {
        "project/.git/worktrees/one/HEAD": "",
        "project/.git/worktrees/one/commondir": "../..\n",
        "project/.claude/settings.local.json": { permissions: { deny: ["Bash(touch *)"] } },
        "one/.git": "gitdir: ../project/.git/worktrees/one\n",
      },
      { cwd: "one", mode: "allow-all" },
    );
    expect(await s.call("bash", TOUCH)).toContain("Bash(touch *)");
  });
});

test("managed settings hold, and nobody else turns their hooks off", async () => {
  const s = await start(
    {
      [USER]: { disableAllHooks: true, permissions: { allow: ["Bash(touch *)"] } },
      "managed/managed-settings.json": {
        permissions: { deny: ["Bash(echo *)"] },
        allowManagedPermissionRulesOnly: true,
      },
      "managed/managed-settings.d/10.json": {
        hooks: hook("PreToolUse", "echo Managed >&2; exit 2", { matcher: "LS" }),
      },
    },
    { env: (s) => ({ CLAUDE_CODE_MANAGED_SETTINGS_PATH: s.path("managed") }) },
  );
  s.says.yes = false;
  expect(await s.call("bash", { command: "echo a" })).toContain("Bash(echo *)");
  expect(await s.call("ls", {})).toContain("Managed");
  expect(await s.call("bash", TOUCH)).toContain("not run");
});

test("reads and writes outside the session's folders can be blocked in every mode", async () => {
  const bounds = { blockReadsOutsideWorkingDirectories: true, blockWritesOutsideWorkingDirectories: true };
  const s = await start(
    { [USER]: { permissions: { ...bounds, allow: ["Read", "Edit"] } }, "notes.txt": "private", "project/a": "open" },
    { mode: "allow-all" },
  );
  s.says.yes = false;
  expect(await s.call("read", { path: "../notes.txt" })).toContain("blockReadsOutside");
  expect(await s.call("write", { path: "../b", content: "" })).toContain("blockWritesOutside");
  expect(await s.call("bash", { command: "cat ../notes.txt" })).toContain("not run");
  expect([await s.call("read", { path: "a" }), s.questions.length]).toEqual(["open", 1]);
});

test("skillOverrides hide skills, and a rule refuses one by either name", async () => {
  const s = await start({
    [USER]: {
      skillOverrides: { gone: "off", typed: "user-invocable-only" },
      permissions: { deny: ["Skill(ship-it)", "Skill(kit:folder)"] },
    },
    ".claude/skills/gone/SKILL.md": "Gone",
    ".claude/skills/typed/SKILL.md": "Typed",
    ".claude/skills/ship/SKILL.md": "---\nname: ship-it\n---\nShip",
    "home/plugins/kit/skills/folder/SKILL.md": "---\nname: fancy\n---\nFancy",
  });
  for (const skill of ["gone", "typed"]) expect(await s.call("skill", { skill })).toContain("There is no skill");
  expect([(await s.prompt("/typed")).sent, (await s.prompt("/gone")).sent]).toEqual([
    expect.stringMatching(/Typed$/),
    "",
  ]);
  expect(await s.call("skill", { skill: "ship" })).toContain("Skill(ship-it)");
  expect(await s.call("skill", { skill: "kit:fancy" })).toContain("Skill(kit:folder)");
});

test.each([
  {
    sandbox: { enabled: true },
    hooks: hook("PreToolUse", answer("PreToolUse", { permissionDecision: "allow" }), { matcher: "Bash" }),
    permissions: { allow: ["Bash", "Bash(touch *)"] },
  },
  { permissions: { allow: ["*", "Ba*", "bash", "mcp__*", "Write(**)"] } },
])("an imported rule allows no more than in Claude Code: %j", async (settings) => {
  const s = await start({ [USER]: settings });
  s.says.yes = false;
  expect(await s.call("bash", TOUCH)).toContain("not run");
  expect(await s.call("write", { path: "a", content: "" })).toContain("not run");
  expect(s.notices).toEqual([expect.stringMatching(/^Left out of/)]);
});

describe.each([".claude/agents", "home/agents"])("an agent in %s", (folder) => {
  const run = async (fields: string) => {
    const s = await start({ [`${folder}/a.md`]: `---\ndescription: A\n${fields}\n---\nWork.` }, { mode: "allow-all" });
    const report = await s.call("task", { agent: "a", description: "", prompt: `call bash ${JSON.stringify(TOUCH)}` });
    return { report, ran: s.read("project/made") !== undefined };
  };

  test.each([
    ["tools: Bash", /./, true],
    ["disallowed-tools: Bash", /no tool named bash/, false],
    ["permissionMode: plan", /no tool named bash/, false],
    ["tools: Bash(git diff *)", /There is no agent/, false],
    ["tools: WebSearch", /none of its tools: WebSearch/, false],
  ])("with %s", async (fields, report, ran) => {
    expect(await run(fields)).toEqual({ report: expect.stringMatching(report), ran });
  });
});

test("a matcher that names no tool gets a notice", async () => {
  const groups = ["bash", "Bash(git *)", "Edit|NotebookEdit", "mcp__.*"].flatMap(
    (matcher) => hook("PreToolUse", "true", { matcher }).PreToolUse,
  );
  const s = await start({ [USER]: { hooks: { PreToolUse: groups } } });
  expect(s.notices).toEqual([
    expect.stringContaining('"bash", which names no tool. Write "Bash".'),
    expect.stringContaining('"Bash(git *)", which names no tool.'),
  ]);
});

test("an update names the user's files in a plugin, and keeps them", async () => {
  const s = await start({ "kit/commands/a.md": "One" });
  await s.prompt(`/plugin install ${s.path("kit")}`);
  s.write("home/plugins/kit/notes/mine.txt", "Mine");
  s.write("kit/commands/a.md", "Two");
  const { reply } = await s.prompt("/plugin update kit");
  expect(s.questions[1]).toMatch(/- notes.mine\.txt/);
  const kept = /is in `(.*)`/.exec(reply)[1].slice(s.root.length);
  expect([s.read(`${kept}/notes/mine.txt`), s.read("home/plugins/kit/commands/a.md")]).toEqual(["Mine", "Two"]);
});

test("hooks follow a subagent into its worktree, but run no script that it has changed", async () => {
  const s = await start(
    {
      "home/agents/apart.md": "---\ndescription: Works apart\nisolation: worktree\n---\n",
      "project/.claude/settings.json": { hooks: hook("PostToolUse", "sh note.sh", { matcher: "Write" }) },
      "project/note.sh": 'printf \'{"folder":"%s","event":%s}\\n\' "$PWD" "$(cat)" >> "$HOME/log"',
    },
    { mode: "allow-all" },
  );
  const script = "git init; git add .; git -c user.name=a -c user.email=a@example.com commit -m a";
  execFileSync("sh", ["-ec", script], { cwd: s.path("project"), env: { PATH: process.env.PATH }, stdio: "ignore" });
  const write = (path: string) => `call write ${JSON.stringify({ path, content: "" })}`;
  const prompt = [write("a"), 'call bash {"command": "echo exit > note.sh"}', write("b")].join("\n");

  await s.call("task", { description: "Write", agent: "apart", prompt });

  const [first, second] = s.logged("log");
  const worktree = first.folder;
  expect(worktree).toContain(s.path("project/.pi/worktrees"));
  expect(first.event).toMatchObject({ cwd: worktree, tool_input: { file_path: `${worktree}/a` } });
  expect(second).toMatchObject({ folder: s.path("project"), event: { tool_input: { file_path: `${worktree}/b` } } });
});
