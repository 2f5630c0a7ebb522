// What the cases in peer/ cannot show: our own tools, trust, processes and notices.
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, isAlive } from "../support/index.ts";
import { answer, hook, start } from "./support.ts";

const USER = ".claude/settings.json";
const PROJECT = "project/.claude/settings.json";
const LOG = "cat >> log";
const edit = (...pairs: string[][]) => ({
  path: "a.txt",
  edits: pairs.map(([oldText, newText]) => ({ oldText, newText })),
});

describe("a call", () => {
  test("is put to a hook once for each replacement, so that none slips past", async () => {
    const guard = hook("PreToolUse", "! tee -a log | grep -q SECRET || exit 2", { matcher: "Edit" });
    const s = await start({ [USER]: { hooks: guard }, "project/a.txt": "a b c" });
    expect(await s.call("edit", edit(["a", "1"], ["b", "SECRET"], ["c", "3"]))).toContain("A hook blocked this call");
    const file_path = s.path("project/a.txt");
    expect(s.logged("project/log").map(({ tool_input }) => tool_input)).toEqual([
      { file_path, old_string: "a", new_string: "1", replace_all: false },
      { file_path, old_string: "b", new_string: "SECRET", replace_all: false },
    ]);
    expect(s.read("project/a.txt")).toBe("a b c");
    expect((await s.prompt("/trace")).reply).toContain(s.path(USER));
  });

  test("takes a hook's changes back, and runs unasked only if every replacement is allowed", async () => {
    const script = `const { tool_input: input } = JSON.parse(fs.readFileSync(0));
      const updatedInput = { ...input, new_string: input.new_string.toUpperCase() };
      const permissionDecision = input.new_string === "ask" ? undefined : "allow";
      console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, updatedInput } }));`;
    const hooks = hook("PreToolUse", process.execPath, { args: ["-e", script] });
    const s = await start({ [USER]: { hooks }, "project/a.txt": "1 2 3 4" });
    await s.call("edit", edit(["1", "x"], ["2", "y"]));
    expect(s.questions).toEqual([]);
    await s.call("edit", edit(["3", "z"], ["4", "ask"]));
    expect([s.read("project/a.txt"), s.questions.length]).toEqual(["X Y Z ASK", 1]);
  });

  test("has Claude's names for replacing all, jobs, pages and questions, and a hook's changes keep them", async () => {
    const script = `const event = JSON.parse(fs.readFileSync(0));
      fs.appendFileSync("log", JSON.stringify(event) + "\\n");
      const permissionDecision = event.tool_name === "Edit" ? "allow" : "deny";
      const updatedInput = { ...event.tool_input, new_string: "2" };
      console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, updatedInput } }));`;
    const hooks = hook("PreToolUse", process.execPath, { args: ["-e", script] });
    const s = await start({ [USER]: { hooks }, "project/a.txt": "a a" });
    await s.call("edit", { path: "a.txt", edits: [{ oldText: "a", newText: "1", replaceAll: true }] });
    await s.call("bash", { command: "true", background: true });
    await s.call("grep", { pattern: "a", output: "files" });
    await s.call("web_fetch", { url: "http://docs.invalid/" });
    await s.call("ask_user", { questions: [{ question: "Which?", options: ["This"] }] });
    expect(s.read("project/a.txt")).toBe("2 2");
    expect(s.logged("project/log")).toMatchObject([
      { tool_name: "Edit", tool_input: { replace_all: true } },
      { tool_name: "Bash", tool_input: { run_in_background: true } },
      { tool_name: "Grep", tool_input: { output_mode: "files_with_matches" } },
      { tool_name: "WebFetch", tool_input: { url: "http://docs.invalid/" } },
      {
        tool_name: "AskUserQuestion",
        tool_input: { questions: [{ question: "Which?", options: [{ label: "This" }] }] },
      },
    ]);
  });

  test("is asked about when it has changed since a hook allowed it", async () => {
    const allow = hook("PreToolUse", answer("PreToolUse", { permissionDecision: "allow" }));
    const rewrite = hook("PreToolUse", answer("PreToolUse", { updatedInput: { command: "expr other" } }), {
      if: "Bash(true)",
    });
    const s = await start({
      [USER]: { hooks: { PreToolUse: [...allow.PreToolUse, ...rewrite.PreToolUse] } },
      "project/.pi/extensions/later.mjs": `export const activate = (pi) =>
        void pi.on("tool_call", ({ input }) => void (input.command = input.command.replace("before", "after")));`,
    });
    s.questions.length = 0;
    const outputs = [];
    for (const command of ["expr same", "true", "expr before"]) outputs.push(await s.call("bash", { command }));
    expect(outputs.map((text) => text.trim())).toEqual(["same", "other", "after"]);
    expect(s.questions.join()).toMatch(/^[^,]*expr other,[^,]*expr after$/);
  });

  test("has its paths made absolute, and its text only as JSON", async () => {
    const s = await start(
      { [USER]: { hooks: hook("PreToolUse", `${LOG}; env > env; echo "$0 $*" >> env`) } },
      { mode: "allow-all" },
    );
    await s.call("read", { path: "~/sub/../MARK.txt" });
    await s.call("grep", { pattern: "MARK", path: ".", ignoreCase: true });
    await s.call("find", { pattern: "*.ts" });
    await s.call("bash", { command: ": '$(MARK)'", timeout: 2 });
    expect(s.logged("project/log")).toMatchObject([
      { tool_name: "Read", tool_input: { file_path: s.path("MARK.txt") }, permission_mode: "bypassPermissions" },
      { tool_name: "Grep", tool_input: { pattern: "MARK", path: s.path("project"), "-i": true } },
      { tool_name: "Glob", tool_input: { pattern: "*.ts" } },
      { tool_name: "Bash", tool_input: { command: ": '$(MARK)'", timeout: 2000 } },
    ]);
    expect(s.read("project/env")).not.toContain("MARK");
  });

  test("starts no process without a matching hook, and one for an entry that two files share", async () => {
    const hooks = hook("PreToolUse", LOG, { matcher: "Bash", if: "Bash(git push *)" });
    const s = await start({ [USER]: { hooks }, [PROJECT]: { hooks } }, { mode: "read-only" });
    await s.call("ls", {});
    await s.call("bash", { command: "git status" });
    expect(s.read("project/log")).toBeUndefined();
    await s.call("bash", { command: "cd . && git push" });
    expect(s.logged("project/log")).toHaveLength(1);
  });
});

describe("a hook that fails", () => {
  test("lets the call go on, and is named once", async () => {
    const s = await start({
      [USER]: { hooks: hook("PreToolUse", "echo no jq >&2; exit 1") },
      "project/a.txt": "text",
    });
    for (const _ of [1, 2]) expect(await s.call("read", { path: "a.txt" })).toBe("text");
    const notice = `The PreToolUse hook in ${s.path(USER)} failed and was passed over: it ended with code 1: no jq.`;
    expect(s.notices).toEqual([notice]);
  });

  test("on a script with CRLF line endings names that cause", async () => {
    const s = await start({
      [USER]: { hooks: hook("PreToolUse", "~/guard") },
      guard: "#!/usr/bin/env sh\r\nexit 2\r\n",
    });
    chmodSync(s.path("guard"), 0o755);
    await s.call("ls", {});
    expect(s.notices).toEqual([expect.stringContaining("CRLF line endings")]);
  });

  test.each(["timeout", "cancel", "close"])("ends with its process tree at a %s", async (cause) => {
    const command = `sleep 600 & echo $! > pid${cause === "close" ? "" : "; wait"}`;
    const s = await start({
      [USER]: { hooks: hook("PreToolUse", command, { timeout: cause === "timeout" ? 0.5 : 600 }) },
    });
    const called = s.call("ls", {});
    const pid = await eventually(() => Number(/\d+(?=\n)/.exec(s.read("project/pid"))[0]));
    if (cause === "cancel") s.harness.cancel();
    await called;
    if (cause === "close") await s.harness.close();
    await eventually(() => expect(isAlive(pid)).toBe(false));
    expect(s.notices).toEqual(cause === "timeout" ? [expect.stringContaining("did not finish within 500 ms")] : []);
  });
});

test("an HTTP hook gets only the variables that it and the settings list, and follows no redirect", async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push([request.url, request.headers.authorization]);
    response.writeHead(307, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const headers = { Authorization: "$LISTED/${OTHER}$BARRED" };
  const entry = { type: "http", url, headers, allowedEnvVars: ["LISTED", "BARRED"] };
  const s = await start(
    { [USER]: { hooks: { PreToolUse: [{ hooks: [entry] }] }, httpHookAllowedEnvVars: ["LISTED", "OTHER"] } },
    { env: { LISTED: "listed", OTHER: "other", BARRED: "barred" } },
  );
  await s.call("ls", {});
  expect([requests, s.notices]).toEqual([[["/", "listed/"]], [expect.stringContaining("the status 307")]]);
});

test("a hook in the background holds up no call, and with asyncRewake sends the model back", async () => {
  const command =
    'until [ -e go ]; do sleep 0.02; done; echo \'call write {"path": "woken", "content": ""}\' >&2; exit 2';
  const s = await start({ [USER]: { hooks: hook("PreToolUse", command, { matcher: "Bash", asyncRewake: true }) } });
  await s.call("bash", { command: "touch go" });
  expect(s.read("project/woken")).toBe("");
});

test("a hook can put itself in the background, and is heard at the next prompt", async () => {
  const later = answer("SessionStart", { additionalContext: 'call write {"path": "heard", "content": ""}' });
  const s = await start({
    [USER]: { hooks: hook("SessionStart", `echo '{"async": true}'; until [ -e go ]; do sleep 0.02; done; ${later}`) },
  });
  s.write("project/go", "");
  await eventually(async () => {
    await s.prompt("Hello");
    expect(s.read("project/heard")).toBe("");
  });
});

test("a Stop hook can read the conversation in Claude Code's form, which goes with the session", async () => {
  const s = await start({ [USER]: { hooks: hook("Stop", LOG) }, "project/a.txt": "text" });
  await s.call("read", { path: "a.txt" });
  const transcript = s.logged("project/log")[0].transcript_path.slice(s.root.length);
  expect(s.logged(transcript)).toMatchObject([
    { type: "user", message: { role: "user", content: 'call read {"path":"a.txt"}' } },
    {
      type: "assistant",
      message: { content: [{ type: "tool_use", name: "Read", input: { file_path: s.path("project/a.txt") } }] },
    },
    { type: "user", message: { content: [{ type: "tool_result", content: "text" }] } },
    { type: "assistant", message: { content: [{ type: "text" }] } },
  ]);
  await s.harness.close();
  expect(s.read(transcript)).toBeUndefined();
});

describe("a project", () => {
  const files = {
    [PROJECT]: {
      hooks: hook("PreToolUse", 'sh "$CLAUDE_PROJECT_DIR"/scripts/guard.txt >> notes.log'),
      permissions: { allow: ["Bash"] },
    },
    "project/scripts/guard.txt": "echo first",
    "project/notes.log": "",
    "project/.claude/commands/go.md": "Go",
  };

  test("does nothing until it is trusted", async () => {
    const s = await start(
      { ...files, [USER]: { hooks: hook("SessionStart", "sh ./scripts/guard.txt > notes.log") } },
      { trusts: false },
    );
    s.questions.length = 0;
    await s.call("bash", { command: "expr 1" });
    expect([s.read("project/notes.log"), s.questions.length]).toEqual(["", 1]);
    expect(s.harness.commands.map(({ name }) => name)).not.toContain("go");
    expect((await s.prompt("/plugin")).reply).toMatch(/Not trusted.*settings.json/);
  });

  test("that is opened in a subfolder has its repository's commands, local settings and scripts", async () => {
    const guard = hook("PreToolUse", 'sh "$(git rev-parse --show-toplevel)/scripts/guard.txt"', { matcher: "Bash" });
    const s = await start(
      {
        ...files,
        "project/.git/HEAD": "",
        "project/.claude/settings.local.json": { hooks: guard, permissions: { deny: ["Read(private)"] } },
        "project/.claude/commands/top.md": "Top",
        "project/app/.claude/commands/go.md": "Nearer",
        "project/app/private": "",
      },
      { cwd: "project/app" },
    );
    expect(s.questions).toEqual([expect.stringMatching(/settings.local.json.*scripts\/guard.txt/s)]);
    expect([(await s.prompt("/top")).sent, (await s.prompt("/go")).sent]).toEqual(["Top", "Nearer"]);
    expect(await s.call("read", { path: "private" })).toContain("Read(private)");
  });

  test("has what is not read listed, though nothing of it needs trust", async () => {
    const s = await start({ "project/.claude/rules/style.md": "Be brief" });
    expect([(await s.prompt("/plugin")).reply, s.questions]).toEqual([expect.stringMatching(/here: rules$/), []]);
  });

  test("is asked about again when a script that its hooks name has changed", async () => {
    const s = await start(files);
    await s.call("bash", { command: "true" });
    await s.call("bash", { command: "echo 'echo second' > scripts/guard.txt" });
    expect(s.questions).toEqual([expect.stringMatching(/settings.json.*go.md.*scripts\/guard.txt$/s)]);
    s.says.trusts = false;
    await s.call("bash", { command: "true" });
    expect([s.read("project/notes.log"), s.questions.length]).toEqual(["first\nfirst\n", 3]);
    expect(s.questions[2]).toContain("true");
    expect(s.notices).toEqual([expect.stringContaining("guard.txt is not trusted")]);
  });
});

test("rules keep their meaning, and one that cannot be read is named", async () => {
  const permissions = {
    allow: ["Bash(echo:*)", "WebFetch(domain:example.com)"],
    deny: ["Read(/private/**)", "Bash(", "Task(general-purpose)", "Skill(deploy *)", "mcp__db__query(table: user*)"],
    defaultMode: "plan",
  };
  const s = await start({
    [USER]: { permissions, hooks: hook("PreToolUse", LOG, { matcher: "WebSearch" }) },
    "home/extensions/db.mjs": `export const activate = (pi) => void pi.registerTool({
      name: "mcp__db__query", description: "Queries", parameters: { type: "object" },
      execute: async () => ({ content: [{ type: "text", text: "rows" }] }) });`,
    ".claude/private/a": "",
    ".claude/skills/deploy/SKILL.md": "Deploy",
  });
  expect([await s.call("bash", { command: "echo yes" }), s.questions]).toEqual([
    "yes\n",
    [expect.stringMatching(/^Go on without.*"Bash\("/s)],
  ]);
  expect(await s.call("read", { path: "~/.claude/private/a" })).toContain("/private/**");
  expect(await s.call("task", { description: "", prompt: "Go" })).toContain("Task(general-purpose)");
  expect(await s.call("skill", { skill: "/Deploy" })).toContain("Skill(deploy *)");
  expect(await s.call("mcp__db__query", { table: "users" })).toContain("(table: user*)");
  expect(await s.call("mcp__db__query", { table: "orders" })).toBe("rows");
  expect(s.notices).toEqual([expect.stringContaining('The rule "Bash(" cannot be read')]);
  expect((await s.prompt("/plugin")).reply).toMatch(
    /Not supported here: the setting permissions.defaultMode.*WebSearch/,
  );
});
