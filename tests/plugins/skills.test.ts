import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, startSession } from "../support/index.ts";
import { hook, PI_PLUGINS, start } from "./support.ts";

const KIT = "home/plugins/kit";

test("arguments stay text: they add no command, placeholder or shell syntax", async () => {
  const s = await start({
    [`${KIT}/commands/say.md`]:
      "---\nallowed-tools: Bash\n---\n!`printf '<%s>' $ARGUMENTS \"$0\"` in ${CLAUDE_PLUGIN_ROOT}: $ARGUMENTS",
  });
  const typed = "$(pwd);x 'b c' !`pwd` $1";
  expect((await s.prompt(`/kit:say ${typed}`)).sent).toBe(
    `<$(pwd);x><b c><!\`pwd\`><$1><$(pwd);x> in ${s.path(KIT)}: ${typed}`,
  );
});

test("a command's shell commands and files take the one tool path", async () => {
  const s = await start({
    ".claude/settings.json": { hooks: hook("PreToolUse", "cat >> log"), permissions: { deny: ["Read(private.txt)"] } },
    ".claude/commands/run.md": "Before !`touch ran` after",
    ".claude/commands/look.md": "See @$0, @private.txt and @nobody. !`git status -s 2>&1 || git log`",
    ".claude/commands/files.md": "See @$0, @private.txt and @nobody.",
    "project/a b.txt": "Open",
    "project/private.txt": "Hidden",
  });
  s.says.yes = false;
  expect((await s.prompt("/run")).sent).toBe("");
  expect([s.read("project/ran"), s.questions.length]).toEqual([undefined, 1]);
  expect(s.logged("project/log")).toMatchObject([{ tool_name: "Bash", tool_input: { command: "touch ran" } }]);
  expect(s.notices).toEqual([expect.stringContaining("`touch ran` failed")]);

  expect((await s.prompt("/look")).results[0]).toContain("not a git repository");
  const { sent } = await s.prompt('/files "a b.txt"');
  expect(sent).toMatch(/^See @a b.txt, @private.txt and @nobody.\n\n<file path=".*a b.txt">\nOpen\n/);
  expect([sent.includes("Hidden"), s.questions.length]).toEqual([false, 1]);
});

test("allowed-tools hold for one prompt, and for a skill that the model picks only with a yes", async () => {
  const touch = 'call bash {"command": "touch a"}';
  const s = await start({
    [`${KIT}/skills/go/SKILL.md`]: `---\ndescription: Goes\nallowed-tools: Read, Bash(touch *)\n---\n${touch}`,
  });
  await s.prompt("/kit:go");
  expect([s.read("project/a"), s.questions]).toEqual(["", []]);
  await s.prompt(touch);
  expect(s.questions.splice(0)).toEqual([expect.stringContaining("touch a")]);

  const picked = `call skill {"skill": "kit:go"}\n${touch}`;
  await s.prompt(picked);
  expect(s.questions.splice(0)).toEqual([expect.stringMatching(/^Let the skill kit:go use.*\nBash\(touch \*\)$/)]);
  s.says.yes = false;
  expect((await s.prompt(picked)).results[0]).toContain(touch);
  expect(s.questions).toHaveLength(2);
  expect(await s.call("skill", { skill: "go" })).toContain("Give its whole name: kit:go");
});

test("a plugin's programs are on the shell's PATH, and the user's file replaces a built-in command", async () => {
  const s = await start({ [`${KIT}/bin/greet`]: "#!/bin/sh\necho hello", ".claude/commands/compact.md": "Mine" });
  chmodSync(s.path(`${KIT}/bin/greet`), 0o755);
  expect(await s.call("bash", { command: "greet" })).toBe("hello\n");
  expect(JSON.stringify(await s.prompt("/compact"))).toContain("Mine");
});

test("in the command: agents, models, forked skills and a plugin's MCP server", async () => {
  const server = join(REPOSITORY, "tests/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
  const name = "a-plugin-with-a-very-long-name";
  const tool = `mcp__plugin_${name}_files__list_allowed_directories`;
  const files = {
    ".mcp.json": { mcpServers: { files: { command: "node", args: [server, "${CLAUDE_PLUGIN_DATA}"] } } },
    "hooks/hooks.json": { hooks: hook("PreToolUse", "cat >> log", { matcher: tool }) },
    "agents/scout.md": `---\ndescription: Looks\nmodel: haiku\ntools: Glob, WebFetch, ${tool}\nskills: style\n---\nYou scout.`,
    "agents/plain.md": "---\ndescription: Thinks\nmodel: opus\n---\nYou think.",
    "skills/style/SKILL.md": "---\ndescription: The house style\nuser-invocable: false\n---\nBe brief.",
    "skills/apart/SKILL.md": "---\ncontext: fork\nagent: plain\ndisable-model-invocation: true\n---\nPonder $ARGUMENTS",
    "commands/quick.md": "---\nmodel: claude-haiku-4-5\n---\nBe quick",
  };
  const { scratch, model, session } = await startSession({
    args: ["-e", PI_PLUGINS, "--allow", "mcp__*"],
    models: [{ id: "large" }, { id: "small" }],
    settings: { plugins: { models: { Haiku: "test/small" } } },
    files: Object.fromEntries(
      Object.entries(files).map(([path, content]) => [`../home/plugins/${name}/${path}`, content]),
    ),
  });
  model.reply(
    { calls: [{ name: "task", args: { agent: `${name}:scout`, description: "", prompt: "Look" } }] },
    ({ toolNames }) => ({ calls: [{ name: toolNames.at(-1) }] }),
    "Found",
    "Done",
  );
  await session.prompt("Delegate");
  const [main, , child] = model.requests;
  expect(main.system).toContain(`- ${name}:style: The house style`);
  expect(main.system).not.toContain(":apart");
  expect(child).toMatchObject({
    model: "small",
    toolNames: ["find", "web_fetch", expect.stringMatching(/^mcp__plugin_/)],
  });
  expect(child.system).toMatch(/You scout.*Be brief/s);
  expect(child.toolResults[0]).toContain("Allowed directories");
  expect(JSON.parse(scratch.read("log"))).toMatchObject({ tool_name: tool, agent_type: `${name}:scout` });

  model.reply("Pondered", "Quick", "Slow");
  expect((await session.prompt(`/${name}:apart life`)).text).toContain("Pondered");
  await session.prompt(`/${name}:quick`);
  await session.prompt("And now?");
  expect(model.requests.slice(-3)).toMatchObject([
    { model: "large", system: expect.stringContaining("You think."), text: expect.stringContaining("Ponder life") },
    { model: "small", text: expect.stringContaining("Pondered") },
    { model: "large" },
  ]);
  expect(session.commands).not.toContain(`${name}:style`);
});

test("the home folder's AGENTS.md can import Claude Code's CLAUDE.md, as the guide says", async () => {
  const files = { "../home/AGENTS.md": "@~/.claude/CLAUDE.md", "../user/.claude/CLAUDE.md": "Answer in verse." };
  const { model, session } = await startSession({ args: ["-e", PI_PLUGINS], files });
  model.reply("Roses");
  await session.prompt("Hello");
  expect(model.requests[0].system).toContain("Answer in verse.");
});
