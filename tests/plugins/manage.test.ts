import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { hook, start } from "./support.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const kitIn = (folder: string, name = "kit") => ({
  [`${folder}/${MANIFEST}`]: { name, version: "1.0.0" },
  [`${folder}/commands/hi.md`]: "First",
});

function commit(folder: string): string {
  const env = { PATH: process.env.PATH, HOME: folder };
  const script =
    "git init -q; git add .; git -c user.name=A -c user.email=a@example.com commit -qm A; git rev-parse HEAD";
  return execFileSync("sh", ["-ec", script], { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
}

test("an install shows what will run, asks first and runs nothing", async () => {
  const s = await start({
    ...kitIn("kit"),
    "kit/commands/show.md": "---\nallowed-tools: Bash(touch *)\n---\n!`touch inline`",
    "kit/hooks/hooks.json": {
      hooks: { ...hook("SessionStart", "touch started\u001b[2K"), ...hook("SessionEnd", "touch ended") },
    },
    "kit/.mcp.json": { db: { command: "${CLAUDE_PLUGIN_ROOT}/db", args: ["a b"], env: { LD_PRELOAD: "x" } } },
    "kit/.lsp.json": {},
  });
  symlinkSync(s.write("outside.md", "Outside"), s.path("kit/commands/out.md"));
  s.says.yes = false;
  await s.prompt("/plugin install ../kit");
  expect(readdirSync(s.path("home/plugins"))).toEqual([]);
  expect(s.questions[0].split("\n").slice(2)).toEqual([
    "It will run these, with your rights:",
    "- SessionStart hook: touch started\\u{1b}[2K",
    "- SessionEnd hook: touch ended",
    "- MCP server db: 'LD_PRELOAD=x' ./db 'a b'",
    "- /kit:show: touch inline",
    "- /kit:show may use without asking: Bash(touch *)",
    "Not supported here:",
    "- LSP servers",
    "Broken:",
    "- commands/out.md: it is a link that leads out of the plugin",
  ]);

  s.says.yes = true;
  await s.prompt('/plugin install "../kit"');
  await s.harness.close();
  expect(readdirSync(s.path("project"))).toEqual([]);
  const next = await s.open();
  expect(next.notices).toEqual([expect.stringMatching(/MCP servers of kit are not connected.*pi-mcp is missing/)]);
  expect((await next.prompt("/plugin")).reply).toMatch(
    /kit 1.0.0.*enabled\n.*\/kit:hi.*Not supported here: LSP servers/s,
  );
});

test("a commit can be named by a short id", async () => {
  const s = await start(kitIn("repository"));
  const first = commit(s.path("repository"));
  s.write("repository/commands/hi.md", "Second");
  commit(s.path("repository"));
  const { reply } = await s.prompt(`/plugin install file://${s.path("repository")}#${first.slice(0, 7)}`);
  expect(reply).toContain(`Installed kit 1.0.0 at ${first.slice(0, 12)}`);
});

test("a git URL is pinned until an update, and a plugin can be turned off and removed", async () => {
  const s = await start(kitIn("repository"));
  const first = commit(s.path("repository"));
  const url = `file://${s.path("repository")}`;
  expect((await s.prompt(`/plugin install ${url}`)).reply).toContain(`Installed kit 1.0.0 at ${first.slice(0, 12)}`);
  expect((await s.prompt("/plugin update")).reply).toBe("kit is up to date.");
  s.write("repository/commands/hi.md", "Second");
  const second = commit(s.path("repository"));
  await s.prompt("/reload");
  expect((await s.prompt("/kit:hi")).sent).toBe("First");

  await s.prompt(`/plugin update ${url}`);
  expect(s.questions.at(-1)).toContain(second);
  await s.prompt("/plugin disable KIT");
  expect(s.harness.commands.map(({ name }) => name)).not.toContain("kit:hi");
  await s.prompt("/plugin enable kit");
  expect((await s.prompt("/kit:hi")).sent).toBe("Second");
  await s.prompt(`/plugin install ${url}#${first}`);
  expect(s.read("home/plugins/kit/commands/hi.md")).toBe("First");
  await s.prompt("/plugin remove kit");
  expect([readdirSync(s.path("home/plugins")), s.notices]).toEqual([[".records.json"], []]);
});

test("a marketplace's entries come from its own folders or from git, and cannot leave either", async () => {
  const s = await start({
    ...kitIn("other/sub", "far"),
    "shop/near/README.md": "",
    "shop/shared/a/SKILL.md": "Shared",
  });
  symlinkSync("../shared", s.path("shop/near/skills"));
  const far = { source: "git-subdir", url: `file://${s.path("other")}`, path: "sub", sha: commit(s.path("other")) };
  const sources = {
    near: "./near",
    far,
    up: "./../other/sub",
    packed: { source: "npm" },
    flag: { ...far, sha: "--upload-pack=x" },
  };
  s.write("shop/.claude-plugin/marketplace.json", {
    name: "shop",
    plugins: Object.entries(sources).map(([name, source]) => ({ name, source })),
  });
  await s.prompt("/plugin install ../shop");
  await s.prompt("/plugin marketplace add ../shop");
  for (const name of [...Object.keys(sources), "gone"]) await s.prompt(`/plugin install ${name}@shop`);
  for (const line of ["install a@b", "install nowhere", "install .", "remove gone", "frobnicate"])
    await s.prompt(`/plugin ${line}`);
  expect([s.read("home/plugins/near/skills/a/SKILL.md"), s.read("home/plugins/far/commands/hi.md")]).toEqual([
    "Shared",
    "First",
  ]);
  const causes = ["This is a marketplace", "leads out", "the kind npm", "cannot name a branch", "has no plugin gone"];
  const more = ["no marketplace b", "is no folder, git URL", "holds no plugin", "no plugin gone", "Use /plugin"];
  expect(s.notices).toEqual([...causes, ...more].map((cause) => expect.stringContaining(cause)));
});

test("Claude Code's plugins run as its settings say, a broken one is named, and none of its files is written", async () => {
  const enabledPlugins = { "on@shop": true, "off@shop": false, "broken@shop": true, "gone@shop": true };
  const s = await start({
    ".claude/settings.json": { enabledPlugins },
    ...kitIn("cache/on", "on"),
    ...kitIn("cache/off", "off"),
    [`cache/broken/${MANIFEST}`]: "{",
  });
  const plugins = Object.fromEntries(
    ["on", "off", "broken"].map((name) => [`${name}@shop`, [{ installPath: s.path(`cache/${name}`) }]]),
  );
  s.write(".claude/plugins/installed_plugins.json", { version: 2, plugins });
  const next = await s.open();
  const theirs = () => next.harness.commands.map(({ name }) => name).filter((name) => name.endsWith(":hi"));
  expect(theirs()).toEqual(["on:hi"]);
  expect(next.notices).toEqual([
    expect.stringMatching(/broken@shop is not loaded: .*plugin.json/),
    expect.stringContaining("/plugin install gone@shop"),
  ]);
  for (const line of ["disable on", "enable off@shop", "remove on"]) await next.prompt(`/plugin ${line}`);
  expect([theirs(), next.notices.at(-1)]).toEqual([["off:hi"], expect.stringContaining("belongs to Claude Code")]);
  expect(JSON.parse(s.read(".claude/settings.json"))).toEqual({ enabledPlugins });
});

test("records of version 1 are read", async () => {
  const records = readFileSync(new URL("fixtures/records-v1.json", import.meta.url), "utf8");
  const s = await start({ ...kitIn("home/plugins/kit"), "home/plugins/.records.json": records });
  expect((await s.prompt("/plugin")).reply).toBe("**kit**, from kit@shop at 0123456789ab: disabled");
  expect((await s.prompt("/plugin marketplace")).reply).toBe("- `shop`: `https://example.com/shop.git`");
});

test("of two servers whose names come out alike, the second is named and left out", async () => {
  const { notices } = await start({
    "home/plugins/kit/.claude-plugin/plugin.json": { name: "kit" },
    "home/plugins/kit/.mcp.json": { "a.b": { command: "one" }, a_b: { command: "two" } },
  });
  expect(notices.join("\n")).toContain("The MCP server a_b of kit is left out: another is also plugin_kit_a_b.");
});
