import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { namesOf, plugin } from "./support.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const ROOT = "${CLAUDE_PLUGIN_ROOT}";
const hooks = (event: string, ...entries: object[]) => ({ hooks: { [event]: [{ hooks: entries }] } });

test("parts are found in their usual places, with or without a manifest", async () => {
  const source = await plugin({
    "commands/git/sync.md": "Sync",
    "skills/review/SKILL.md": "---\nname: fancy\ndescription: Reviews\n---\nReview",
    "agents/scout.md": "---\ndescription: Looks\ntools: Read, Glob\n---\nLook",
    "agents/web/a.md": "---\nname: crawler\n---\nCrawl",
    "agents/README.md": "About these agents",
    "hooks/hooks.json": hooks("Stop", { type: "command", command: "true" }),
    ".mcp.json": { db: { command: `${ROOT}/db`, timeout: 5000 } },
  });
  expect(namesOf(source.skills)).toEqual(["kit:fancy", "kit:git:sync"]);
  expect(source.agents).toMatchObject([{ name: "kit:scout", tools: ["read", "find"] }, { name: "kit:web:crawler" }]);
  expect(source.hooks).toMatchObject([{ event: "Stop" }]);
  expect(source.servers[0].entry).toMatchObject({ command: `${source.root}/db`, timeout: 5, env: source.variables });
  expect([...source.problems, ...source.unsupported]).toEqual([]);
});

test("files load as people save them", async () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const source = await plugin({
    [MANIFEST]: saved('{\n// Ours\n"name": "saved",\n}'),
    "commands/a.MD": saved(
      "---\nDescription: Use when: asked\nargument-hint: [file]\nallowed-tools: Bash(git add:*), Read\n---\nOne\nTwo",
    ),
    "commands/b.md": Buffer.from(saved("Wide"), "utf16le"),
    "skills/c/skill.md": "---\nallowed-tools: [Read, Bash(npm test *)]\ndisable-model-invocation: Yes\n---\nC",
    "hooks/hooks.json": saved(
      '{ "hooks": { "pretooluse": [{ "matcher": null, "hooks": [{ "command": "x", "timeout": "5" },] }] } }',
    ),
  });
  expect([...source.problems]).toEqual([]);
  expect(source.skills).toMatchObject([
    { name: "saved:c", allowedTools: ["Read", "Bash(npm test *)"], forModel: false },
    {
      description: "Use when: asked",
      argumentHint: "[file]",
      allowedTools: ["Bash(git add:*)", "Read"],
      body: "One\nTwo",
    },
    { body: "Wide" },
  ]);
  expect(source.hooks).toMatchObject([{ event: "PreToolUse", matcher: "", action: { timeout: 5 } }]);
});

test("a broken entry is named, and the rest load", async () => {
  const good = { type: "command", command: "true" };
  const source = await plugin({
    [MANIFEST]: { name: "kit", agents: "./gone.md", mcpServers: { bad: 3, good: { url: "http://localhost/" } } },
    "commands/bad.md": "---\nname: x",
    "commands/good.md": "Good",
    "hooks/hooks.json": {
      hooks: { Stop: [{ matcher: "(", hooks: [good] }, { hooks: [{ type: "command" }, good] }], SessionEnd: "true" },
    },
  });
  expect([source.skills.length, source.hooks.length, namesOf(source.servers)]).toEqual([1, 1, ["good"]]);
  expect([...source.problems].map((problem) => problem.split(": ")[0])).toEqual([
    "the MCP server bad",
    "commands/bad.md",
    "./gone.md",
    "a Stop hook in hooks/hooks.json",
    "a Stop hook in hooks/hooks.json",
    "a SessionEnd hook in hooks/hooks.json",
  ]);
  const linked = await plugin(
    { "commands/a.md": "A" },
    { prepare: (s) => symlinkSync("gone", s.path("kit/commands/b.md")) },
  );
  expect([...linked.problems]).toEqual(["commands/b.md: it does not exist, or is a link to nothing"]);
  await expect(plugin({ [MANIFEST]: "{ name" })).rejects.toThrow(/plugin.json: .* line 1/);
  await expect(plugin({ [MANIFEST]: { name: "../up" } })).rejects.toThrow("cannot name a plugin");
});

test("what does nothing here is listed", async () => {
  const source = await plugin({
    ".lsp.json": {},
    "output-styles/terse.md": "",
    "hooks/hooks.json": {
      hooks: {
        FileChanged: [{}],
        Stop: [{ hooks: [{ type: "agent", prompt: "x" }] }],
        SessionStart: ["clear", "clear|compact"].map((matcher) => ({ matcher, command: "x" })),
      },
    },
    "package.json": { dependencies: { ws: "8" } },
    "package-lock.json": {},
    ".mcp.json": { socket: { type: "ws" }, odd: { url: "http://localhost/", Command: "hidden" } },
  });
  expect([...source.unsupported]).toEqual([
    "the WebSocket MCP server socket",
    "the field Command of an MCP server",
    "FileChanged hooks",
    "Stop hooks of the type agent",
    "SessionStart hooks for clear",
    "LSP servers",
    "output styles",
    "installing the npm packages of its package.json",
  ]);
  expect(source.servers).toEqual([{ name: "odd", entry: { url: "http://localhost/" } }]);
});

test("no path leaves the plugin, through a link either", async () => {
  const prepare = (s) => {
    s.write("outside/a.md", "Outside");
    symlinkSync(s.path("outside"), s.path("kit/linked"));
    symlinkSync(s.path("outside/a.md"), s.path("kit/commands/a.md"));
  };
  const escapes = [
    `${ROOT}/../outside/a.md`,
    `sh "${ROOT}"/linked/a.md`,
    "$CLAUDE_PLUGIN_ROOT/..",
    "${CLAUDE_PLUGIN_ROOT:-.}/../x",
  ];
  const source = await plugin(
    {
      [MANIFEST]: {
        name: "kit",
        skills: "../outside",
        agents: ["./linked"],
        mcpServers: { up: { command: escapes[0] } },
      },
      "commands/b.md": "Inside",
      "hooks/hooks.json": hooks("Stop", ...escapes.map((command) => ({ command }))),
    },
    { prepare },
  );
  expect([namesOf(source.skills), source.agents, source.hooks, source.servers]).toEqual([["kit:b"], [], [], []]);
  expect([...source.problems].filter((problem) => problem.endsWith("leads out of the plugin"))).toHaveLength(8);
});

test("links that form loops do not make the reading endless", async () => {
  const prepare = (s) => {
    for (let link = 0; link < 200; link++) symlinkSync(".", s.path(`kit/commands/${link}`));
  };
  const source = await plugin({ "commands/a.txt": "" }, { prepare });
  expect([...source.problems].at(-1)).toContain("after 10000 other files");
});

test("options reach programs, and a sensitive one neither a shell command nor the model", async () => {
  const userConfig = { token: { sensitive: true }, region: { default: "eu" }, needed: { required: true } };
  const [token, region, needed] = Object.keys(userConfig).map((key) => `\${user_config.${key}}`);
  const source = await plugin(
    {
      [MANIFEST]: {
        name: "kit",
        userConfig,
        mcpServers: { a: { command: "a", args: [token] }, b: { command: needed } },
      },
      "hooks/hooks.json": hooks("Stop", { command: `echo ${token}` }),
    },
    { options: { token: "s3cret" } },
  );
  expect(source.servers).toMatchObject([{ entry: { args: ["s3cret"] } }]);
  expect(source.environment).toMatchObject({ CLAUDE_PLUGIN_OPTION_TOKEN: "s3cret", CLAUDE_PLUGIN_OPTION_REGION: "eu" });
  expect(source.fillForModel(`${token} ${region}`)).toBe(`${token} eu`);
  expect([...source.problems].join()).toMatch(/needs plugins.options.kit.needed.*cannot stand in a shell command/);
});
