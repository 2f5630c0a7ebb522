import { symlinkSync } from "node:fs";
import { expandTemplate } from "@pi-host/support/template-arguments";
import { describe, expect, test } from "vitest";
import { activateContext } from "../src/context/index.ts";
import { createFolder, LATIN1, start } from "./support.ts";

const skill = (description, more = "") => `---\ndescription: ${description}\n${more}---\nSteps of ${description}\n`;

async function startContext(files, { folder = createFolder(files), cwd = "repo", ...options } = {}) {
  const host = await start(activateContext, { folder, cwd: folder.path(cwd), ...options });
  await host.fire("session_start", { reason: "new" });
  return {
    ...host,
    prompt: (await host.nextTurn()).promptSections.join("\n\n"),
    commands: Object.fromEntries(host.host.commands.map(({ name, ...rest }) => [name, rest])),
    warnings: host.notices.map(({ text }) => text.replace(`${folder.root}/`, "")),
    async send(name, args) {
      await host.runCommand(name, args);
      return host.messages.at(-1).message.content;
    },
  };
}

describe("instructions", () => {
  test("come from the user's folders, then from the root down, one file a folder, without trust", async () => {
    const folder = createFolder({
      "user/.pi/agent/AGENTS.md": "rule:pi",
      "home/AGENTS.md": "rule:home",
      "repo/AGENTS.md": "rule:repo",
      "repo/CLAUDE.md": "rule:shadowed",
      "repo/app/AGENTS.md": " \n",
      "repo/app/Claude.MD": "\uFEFFrule:app\r\n",
      "repo/app/deeper/AGENTS.md": "rule:below",
      "extra/AGENTS.md": "rule:overridden",
      "extra/AGENTS.override.md": "rule:extra",
    });
    const bridge = { additionalDirectories: [folder.path("extra"), folder.path("repo")] };
    const { prompt, warnings } = await startContext({}, { folder, cwd: "repo/app", bridge });
    expect(prompt.match(/(?<=rule:)\w+/g)).toEqual(["pi", "home", "repo", "app", "extra"]);
    expect(prompt).toContain(`<instructions path="${folder.path("repo/app/Claude.MD")}">\nrule:app\n</instructions>`);
    expect(warnings).toEqual([]);
  });

  test.each(["user/key", "user/notes.md"])("a repository's link cannot bring in %s from outside", async (file) => {
    const folder = createFolder({ [file]: "private", "repo/.rules": "shared rules" });
    symlinkSync(`../${file}`, folder.path("repo/AGENTS.md"));
    symlinkSync(".rules", folder.path("repo/CLAUDE.md"));
    const { prompt, warnings } = await startContext({}, { folder });
    expect(prompt).toContain("shared rules");
    expect(prompt).not.toContain("private");
    expect(warnings).toEqual([expect.stringMatching(/AGENTS.md was left out: it links/)]);
  });

  test("import Markdown files that their prose names, each once, before themselves", async () => {
    const unread = ["code", "fenced", "comment", "host", "a.md.bak", "package.json"];
    const { prompt, warnings } = await startContext({
      "home/AGENTS.md": "@~/notes/mine.md",
      "user/notes/mine.md": "rule:mine",
      "repo/CLAUDE.md": `@RULES.md\r\nSee (@docs/a\\ b.MD#top), **@"docs/c d.md"** and @gone.md. rule:own
        \`@code.md\` <!-- @comment.md --> me@host.md @a.md.bak @package.json\n\`\`\`sh\n\n@fenced.md\n\`\`\`\n@last.md.`,
      "repo/RULES.md": "rule:rules @CLAUDE.md",
      "repo/docs/a b.MD": "rule:b @deep.md @../RULES.md",
      "repo/docs/deep.md": "rule:deep",
      "repo/docs/c d.md": "rule:d",
      "repo/last.md": "rule:last",
      ...Object.fromEntries(
        [...unread, "a"].map((name) => [`repo/${name.includes(".") ? name : `${name}.md`}`, "rule:no"]),
      ),
    });
    expect(prompt.match(/(?<=rule:)\w+/g)).toEqual(["mine", "rules", "deep", "b", "d", "last", "own"]);
    expect(warnings).toEqual([]);
  });

  test("a project imports nothing from outside its repository, and nothing that the model may not read", async () => {
    const folder = createFolder({
      "repo/.git/HEAD": "",
      "repo/app/AGENTS.md": "@../shared.md @~/notes.md @../../user/b.md @out.md @env.md @denied.md @later.md",
      "repo/shared.md": "shared rules",
      "repo/app/later.md": "until a rule comes",
      ...Object.fromEntries(
        ["user/notes.md", "user/b.md", "user/c.md", "repo/.env", "repo/app/denied.md"].map((name) => [name, "private"]),
      ),
    });
    symlinkSync("../../user/c.md", folder.path("repo/app/out.md"));
    symlinkSync("../.env", folder.path("repo/app/env.md"));
    let denied = /denied/;
    const bridge = { getReadPermission: (path) => (denied.test(path) ? "deny" : "allow") };
    const { prompt, warnings, nextTurn } = await startContext({}, { folder, cwd: "repo/app", bridge });
    expect(prompt).toMatch(/shared rules.*until a rule comes/s);
    expect(prompt).not.toContain("private");
    const causes = [/notes.md.*within/, /b.md.*within/, /out.md.*within/, /env.md.*not Markdown/, /denied.md.*a rule/];
    expect(warnings).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    denied = /later/;
    expect((await nextTurn()).promptSections.join()).not.toContain("until a rule comes");
  });

  test("imports are bounded in depth and in size", async () => {
    const files = { "repo/AGENTS.md": "@a.md @c.md @d.md", "repo/a.md": "@b.md", "repo/b.md": "deep" };
    const big = { "repo/c.md": "c".repeat(60), "repo/d.md": "d".repeat(60) };
    const { warnings } = await startContext(
      { ...files, ...big },
      { limits: { importDepth: 1, contextFileBytes: 100 } },
    );
    expect(warnings).toEqual([expect.stringMatching(/b.md.*deep/), expect.stringMatching(/d.md.*imports more/)]);
  });

  test("with none, the prompt has no section", async () => {
    expect((await startContext({})).prompt).toBe("");
  });
});

describe("templates", () => {
  test.each([
    ["$1|$2|$3", `a "b c"`, "a|b c|"],
    ["$@|$ARGUMENTS", `a 'b c'`, "a b c|a b c"],
    ["${1:-x}|${2:-y z}|${@:-w}", "a", "a|y z|a"],
    ["${@:-w}", "", "w"],
    ["${@:2}|${@:2:1}", "a b c", "b c|b"],
    ["$1|$2|$3", String.raw`doesn't "a \"b\" c\d" "open`, String.raw`doesn't|a "b" c\d|"open`],
    ["$1 $2", "$2 $&", "$2 $&"],
    ["Fix: $@", "if x:\n    y", "Fix: if x:\n    y"],
    ["Budget is $5.", "the parser", "Budget is .\n\nthe parser"],
    ["Review $1.", "a.ts for races", "Review a.ts.\n\nfor races"],
    [String.raw`$0.50, $200 and \$1 for $1`, "a", "$0.50, $200 and $1 for a"],
    ["$0 $9.99 $1,000 $5k $10 $11 $1,$2.", "a b", "$0 $9.99 $1,000 $5k $10 $11 a,b."],
    ["$10 for $@", "1 2 3 4 5 6 7 8 9 j", "$10 for 1 2 3 4 5 6 7 8 9 j"],
    ["$9 $10 ${11}", "1 2 3 4 5 6 7 8 i j k", "i j k"],
    ["\\$@ \\${1} \\$ARGUMENTS \\$200 \\$HOME \\\\$1", "a", "$@ ${1} $ARGUMENTS $200 \\$HOME \\\\a"],
    ["$ARGUMENTS[1] $ARGUMENTS[0]", "a b c", "b a\n\nc"],
    ["Costs $HOME.", "and more", "Costs $HOME.\n\nand more"],
  ])("%j with %j", (template, args, expected) => {
    expect(expandTemplate(template, args)).toBe(expected);
  });

  test.each([
    ["clean", "---\ndescription: 'Use when: reviewing'\nargument-hint: '[file] [line]'\n---\nReview $1.\n"],
    [
      "UTF-16",
      Buffer.from(
        "\uFEFF---\ndescription: 'Use when: reviewing'\nargument-hint: [file] [line]\n---\nReview $1.",
        "utf16le",
      ),
    ],
    ["pasted", "---\ndescription:\u00a0Use when: reviewing\nargument-hint:\u00a0[file] [line]\n---\nReview $1."],
    ["unquoted", "---\ndescription: Use when: reviewing\nargument-hint: [file] [line]\n---\nReview $1."],
    [
      "Windows",
      '\uFEFF--- \r\nDescription: "Use when: reviewing"\r\nargument-hint: [file] [line]\r\n---\r\nReview $1.',
    ],
    [
      "folded",
      "\n---\n# note\ndescription: >\n  Use when:\n  reviewing\nargument-hint: [file] [line]\n---\nReview $1.",
    ],
  ])("a %s file becomes the same command", async (_, content) => {
    const host = await startContext({ "home/prompts/code review.MD": content });
    expect(host.commands["code-review"]).toMatchObject({
      description: "Use when: reviewing",
      argumentHint: "[file] [line]",
    });
    expect(await host.send("code-review", "a.ts")).toBe("Review a.ts.");
    expect(host.messages[0].triggerTurn).toBe(true);
    expect(host.entries).toMatchObject([{ type: "session_info", name: "/code-review a.ts" }]);
  });

  test("a file that cannot be used is named with the cause, and the others load", async () => {
    const files = {
      "home/prompts/a.md": "---\ndescription: x\ndescription: y\n---\nText",
      "home/prompts/b.md": "---\ndescription: x\nText",
      "home/prompts/c.md": LATIN1,
      "home/prompts/d.md": "x".repeat(200),
      "home/prompts/good.md": "# First line\n\nSecond",
      "home/skills/e/SKILL.md": "No front matter",
    };
    const { commands, warnings } = await startContext(files, { limits: { contextFileBytes: 100 } });
    expect(commands).toEqual({ good: { description: "First line", owner: "builtin" } });
    const causes = [/a.md.*YAML.*line 3/, /b.md.*no closing/, /c.md.*UTF-8/, /d.md.*larger/, /SKILL.md.*description/];
    expect(warnings).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });
});

describe("skills", () => {
  test.each([
    ["`gh` for pull requests"],
    ["**Bold** words"],
    ['"Deploy" the app'],
    ["Use it for these:"],
    ["Post issue #12 to #general"],
    ["Use when: asked\n  to review", "Use when: asked to review"],
    ['"Two\n\n  parts" # note', "Two parts"],
    ["\n  Use when: asked\n  to review", "Use when: asked to review"],
    ["\n  Triggers: review", "Triggers: review"],
    ["Reviews.\n  Use when: asked", "Reviews. Use when: asked"],
    ["Reviews.\n\n\tUse when: asked\n# note", "Reviews. Use when: asked"],
    ["Reviews. Use it\nwhen the user says: review", "Reviews. Use it when the user says: review"],
    ["Use when: asked\nto review", "Use when: asked to review"],
    ['"Says: "go"\n  or: stop"', '"Says: "go" or: stop"'],
    ["> Use when: asked\n  to review", "Use when: asked to review"],
    [">-\nUse when: asked\nto review", "Use when: asked to review"],
    ["|\n  Use when: asked\n  for issue #1", "Use when: asked for issue #1"],
    ["Fine\nnotes:\n  short: Use when: asked\n    to: review", "Fine"],
  ])("the description %j is read as it was meant", async (written, meant = written) => {
    const more = 'globs: *.ts\nmetadata: {\n  "a": 1\n}\ndisable-model-invocation: true # note: by hand\n';
    const host = await startContext({ "home/skills/a/SKILL.md": skill(written, more) });
    expect(host.commands["skill:a"]?.description).toBe(meant);
    expect(host.prompt).not.toContain("# Skills");
  });

  test.each([
    ["Fix $ARGUMENTS.", 'the "a  b" bug', 'Fix the "a  b" bug.\n</skill>'],
    ["Fix ${ARGUMENTS:-all}.", "", "Fix all.\n</skill>"],
    ["Move $ARGUMENTS[0].", "a soon", "Move a.\n</skill>\n\nsoon"],
    ['awk "\\$1" "$1" "$@" \\$ARGUMENTS', "a", 'awk "\\$1" "$1" "$@" $ARGUMENTS\n</skill>\n\na'],
  ])("%j with %j", async (body, args, expected) => {
    const host = await startContext({ "home/skills/a/SKILL.md": `---\ndescription: x\n---\n${body}` });
    expect((await host.send("skill:a", args)).replace(/^.*\n.*\n\n/, "")).toBe(expected);
  });

  test("are listed in the prompt without their text, and sent whole by their command", async () => {
    const folder = createFolder({
      "home/skills/group/pdf/SKILL.md": skill("PDFs"),
      "home/skills/group/pdf/nested/SKILL.md": skill("a part of another skill"),
      "home/skills/README.md": "About these skills",
      "pi/skills/loose.md": skill("loose ends", "name: tidy\n"),
      "user/.agents/skills/ship/skill.md": skill("shipping", "disable-model-invocation: true\n"),
    });
    symlinkSync("..", folder.path("home/skills/group/loop"));
    const host = await startContext({}, { folder, env: { PI_CODING_AGENT_DIR: folder.path("pi") } });
    const path = folder.path("home/skills/group/pdf/SKILL.md");
    expect(Object.keys(host.commands)).toEqual(["skill:pdf", "skill:tidy", "skill:ship"]);
    expect(host.prompt).toContain(`- pdf (${path}): PDFs`);
    expect(host.prompt).not.toMatch(/Steps of|shipping/);
    expect(await host.send("skill:pdf", "split a.pdf")).toMatch(/pdf\.\n\nSteps of PDFs\n<\/skill>\n\nsplit a.pdf$/);
    expect(host.warnings).toEqual([]);
  });
});

describe("origins", () => {
  const files = {
    "repo/.git/HEAD": "",
    "repo/.agents/skills/root/SKILL.md": skill("the repository"),
    "repo/app/.pi/skills/app/SKILL.md": skill("the app"),
    "repo/app/.pi/prompts/review.md": "project",
    "home/prompts/review.md": "user",
    "package/prompts/review.md": "package",
    "package/prompts/plan.md": "plan",
  };

  test.each([
    [false, "user", []],
    [true, "project", ["skill:app", "skill:root"]],
  ])("with trust %s, /review is the %s's", async (trustProject, winner, skills) => {
    const folder = createFolder(files);
    const packagedResources = () => ({ skillPaths: [], promptPaths: [folder.path("package/prompts")] });
    const host = await startContext({}, { folder, cwd: "repo/app", trustProject, bridge: { packagedResources } });
    expect(Object.keys(host.commands).sort()).toEqual(["plan", "review", ...skills]);
    expect(await host.send("review")).toBe(winner);
    expect(host.prompt.includes("the app")).toBe(trustProject);
  });

  test("trust is asked only for project folders that exist", async () => {
    const asked = [];
    const bridge = { trustedFiles: async (paths) => asked.splice(0, 0, ...paths) };
    await startContext({ "user/.agents/skills/own/SKILL.md": skill("mine") }, { cwd: "user", bridge });
    const { folder } = await startContext(files, { bridge });
    expect(asked).toEqual([folder.path("repo/.agents/skills")]);
  });

  test("a sandboxed package's template never takes a built-in command's name", async () => {
    const folder = createFolder({ "boxed/undo.md": "a", "boxed/free.md": "b", "open/plan.md": "c" });
    const packagedResources = () => ({ skillPaths: [], promptPaths: [folder.path("boxed"), folder.path("open")] });
    const host = await start(activateContext, { folder, bridge: { packagedResources } });
    const register = (pi) => void ["undo", "plan"].map((name) => pi.registerCommand(name, { handler() {} }));
    await host.activate(register, { name: "own", builtin: true });
    await host.activate(() => {}, { sandboxed: true, source: folder.path("boxed") });
    await host.fire("session_start", { reason: "new" });
    expect(host.host.commands.map(({ name, owner }) => `${name} ${owner}`)).toEqual([
      "undo own",
      "plan builtin",
      "free builtin",
    ]);
    expect(host.notices[0].text).toMatch(/undo.md was left out: .*a sandboxed package cannot replace/);
  });

  test("a template yields to an extension's command, early or late, and replaces a built-in one", async () => {
    const files = { "x/early.md": "a", "x/late.md": "b", "x/plan.md": "c" };
    const host = await start(activateContext, { files });
    const owners = () => Object.fromEntries(host.host.commands.map(({ name, owner }) => [name, owner]));
    await host.activate((pi) => void pi.registerCommand("plan", { handler() {} }), { builtin: true });
    await host.activate(
      (pi) => {
        pi.registerCommand("early", { handler() {} });
        pi.on("resources_discover", () => ({ promptPaths: Object.keys(files) }));
        pi.on("session_start", () => void pi.registerCommand("late", { handler() {} }));
      },
      { name: "mine" },
    );
    await host.fire("session_start", { reason: "new" });
    expect(owners()).toEqual({ early: "mine", late: "mine", plan: "builtin" });
    expect(host.notices).toEqual([]);
    await host.host.deactivate("mine");
    expect(owners()).toEqual({ early: "builtin", late: "builtin", plan: "builtin" });
  });
});
