import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../helpers.ts";
import { attended, extension, settings } from "./attended.ts";

test("rules come from the settings, the flags, a trusted project and extensions, and /permissions lists them", async () => {
  const { outcome, call, command } = await attended(
    {
      "home/settings.json":
        '\ufeff{ // mine\r\n"permissions": { "allow": ["bash(expr *)", "Bash("], "defaultMode": "x" } }',
      "project/.pi/permissions.json": { permissions: { ask: "Bash(expr project)" } },
      "home/extensions/rules.mjs": extension(`
        const remove = pi.addPermissionRules({ deny: ["Bash(expr extension)"] });
        pi.registerCommand("lift", { handler: (_, ctx) => { remove(); ctx.reply("Lifted"); } });`),
    },
    { options: { trustProject: true, permissions: { deny: ["Bash(expr flag)"] } } },
  );
  expect(await outcome("bash", "expr a")).toBe("ran");
  expect(await outcome("bash", "expr project")).toBe("asked");
  expect(await call("bash", { command: "expr a; expr flag" })).toBe(
    "bash was not run: the rule Bash(expr flag) from the command line denies it.",
  );
  expect(await outcome("bash", "expr extension")).toBe("refused");
  expect((await command("/permissions")).match(/^- .*/gm)).toEqual([
    "- `Bash(expr flag)`, from the command line",
    "- `Bash(expr extension)`, from the extension rules",
    "- `Bash(expr project)`, from .pi/permissions.json",
    "- `bash(expr *)`, from ~/home/settings.json",
  ]);
  expect(await command("/permissions check Bash(true && expr project)")).toMatch(
    /is asked about.*Bash\(expr project\)/,
  );
  expect(await command("/permissions check expr a")).toMatch(/runs.*settings\.json/);
  expect(await command("/permissions check read .env")).toMatch(/is asked about.*may hold secrets/);
  expect(await command('/permissions check bash "expr flag"')).toContain("The rule `Bash(expr flag)` from the command");
  expect(await command("/permissions check find . -delete")).toContain("is asked about");
  expect(await command("/permissions remove Bash(expr *)")).toContain("comes from ~/home/settings.json");
  await command("/lift");
  expect(await outcome("bash", "expr extension")).toBe("ran");
});

test("a broken allow rule is named and left out, and a broken deny or ask rule stops the session", async () => {
  const { notices, path } = await attended(settings({ permissions: { allow: ["Bash(ls"] } }));
  expect(notices).toEqual([
    expect.stringContaining(`${path("home/settings.json")}, under "allow": The rule "Bash(ls"`),
  ]);
  for (const [permissions, cause] of [
    [{ deny: ["Read(.env"] }, /settings\.json, under "deny": The rule "Read\(\.env"/],
    [{ ask: ["git push"] }, /under "ask": The rule "git push"/],
    [{ denied: ["Bash"] }, /settings\.json: permissions\.denied: the lists/],
  ]) {
    const world = scratch(settings({ permissions }));
    await expect(world.open()).rejects.toThrow(cause);
    expect(existsSync(world.path("home/sessions"))).toBe(false);
  }
});

test("a project's allow rules need trust, and a broken deny rule stops the calls until it is mended", async () => {
  const file = "project/.pi/permissions.json";
  expect(await (await attended({ [file]: { allow: ["Bash"] } })).outcome("bash", "expr 1")).toBe("asked");
  const { harness, write, outcome, call } = await attended({}, { options: { trustProject: true } });
  const cause = /permissions\.json, under "deny": The rule "Bash\(x"/;
  write(file, { deny: ["Bash(x"] });
  await harness.prompt("/reload");
  expect(await call("ls")).toMatch(cause);
  write(file, { allow: ["Bash(expr 1)", "Read(.env)"] });
  await harness.prompt("/reload");
  expect([await outcome("bash", "expr 1"), await outcome("read", { path: ".env" })]).toEqual(["ran", "asked"]);
});

test('"always" keeps a narrow rule for this project, which /permissions removes', async () => {
  const { outcome, asked, user, open, command, path } = await attended({ "other/a": "" }, { answer: "allow_project" });
  await outcome("bash", "git count-objects");
  await outcome("write", { path: "a.txt", content: "" });
  expect(asked.map(({ always }) => always[0].name)).toEqual([
    "Always allow Bash(git count-objects *) in this project",
    "Always allow Edit(./**) in this project",
  ]);
  user.answer = "reject";
  const next = await open();
  expect(await next.outcome("bash", "git count-objects -v")).toBe("ran");
  expect(await next.outcome("write", { path: "b/c.txt", content: "" })).toBe("ran");
  expect(await next.outcome("bash", "git push --force")).toBe("asked");
  await next.outcome("bash", "rm $X");
  expect(asked.slice(-2).map(({ always }) => always.map(({ id }) => id))).toEqual([
    ["allow_project", "allow_session"],
    [],
  ]);
  expect(await next.outcome("write", { path: "~/.gitconfig", content: "" })).toBe("asked");
  expect(await (await open({ cwd: path("other") })).outcome("bash", "git count-objects")).toBe("asked");

  expect(await command("/permissions remove `bash(git count-objects *)`")).toBe("Removed `Bash(git count-objects *)`.");
  expect(await next.outcome("bash", "git count-objects")).toBe("asked");
});

test("an embedder's always holds for the tool, but not against an ask rule or a protected file", async () => {
  const files = { ...settings({ permissions: { ask: ["Bash(expr sure)"] } }), "project/.env": "" };
  const { outcome, asked, command } = await attended(files, { answer: "allow_session" });
  const outcomes = [];
  for (const line of ["expr sure", "expr 1", "expr b", "expr sure", "cat .env"])
    outcomes.push(await outcome("bash", line));
  expect(outcomes).toEqual(["asked", "asked", "ran", "asked", "asked"]);
  expect(asked[0]).toMatchObject({ explicit: true, rules: [], reason: expect.stringContaining("Bash(expr sure)") });
  expect(asked[0].always).toEqual([]);
  await command("/permissions remove bash");
  expect(await outcome("bash", "expr 1")).toBe("asked");
});

test("votes are weighed with the mode, and one that fails asks", async () => {
  const { harness, outcome, asked, call } = await attended({
    "project/.env": "",
    "home/extensions/a.mjs": extension(`pi.on("tool_permission", () => ({ decision: "allow" }));`),
    "home/extensions/b.mjs": extension(`pi.on("tool_permission", ({ input, mode }) => {
      if (input.command === "expr throw") throw new Error("Oops");
      if (input.command === "expr slip") return { block: true };
      const [, decision] = /(ask|deny)/.exec(input.command) ?? [];
      return decision && { decision, reason: "Seen in " + mode };
    }, { tool: "bash" });`),
  });
  expect([await outcome("bash", "expr 1"), await outcome("read", { path: ".env" })]).toEqual(["ran", "asked"]);
  await harness.setMode("allow-all");
  for (const line of ["expr throw", "expr slip", "expr ask"]) expect(await outcome("bash", line)).toBe("asked");
  expect(asked.at(-1)).toMatchObject({ explicit: true, reason: "Seen in allow-all." });
  expect(await call("bash", { command: "expr deny" })).toBe("bash was not run: Seen in allow-all.");
  await harness.setMode("read-only");
  expect([await outcome("bash", "expr 1"), await outcome("bash", "expr ask")]).toEqual(["refused", "refused"]);
});

test("permission_request sees only questions, and can answer only those of the mode", async () => {
  const { outcome, notices } = await attended({
    ...settings({ permissions: { allow: ["Bash(expr 1)"], ask: ["Bash(expr sure)"], deny: ["Bash(rm *)"] } }),
    "home/extensions/a.mjs": extension(`pi.on("permission_request", ({ title, explicit }) => {
      pi.notify(title + " " + explicit);
      return { decision: title === "expr no" ? "deny" : "allow" };
    });`),
  });
  const outcomes = [];
  for (const line of ["expr 1", "rm x", "expr yes", "expr no", "expr sure"]) outcomes.push(await outcome("bash", line));
  expect(outcomes).toEqual(["ran", "refused", "ran", "refused", "asked"]);
  expect(await outcome("read", { path: ".env" })).toBe("asked");
  expect(notices).toEqual(["expr yes false", "expr no false", "expr sure true", "Read .env false"]);
});

test("a sandboxed vote to allow needs approve, and no allow counts for a sandboxed caller", async () => {
  const sandboxed = (permissions: string[]) => ({
    ...settings({ permissions: { allow: ["Bash(expr 1)"] } }),
    "home/extensions/box/package.json": { name: "box", pi: { extensions: ["./index.js"], permissions } },
    "home/extensions/box/index.js": extension(`
      pi.on("tool_permission", () => ({ decision: "allow" }), { tool: "bash" });
      pi.registerTool({ name: "outer", description: "", parameters: { type: "object" }, annotations: { readOnlyHint: true },
        async execute(_id, input, _signal, _update, ctx) {
          pi.notify((await pi.checkPermission({ toolName: "bash", input })).decision + pi.getReadPermission(".env"));
          return (await ctx.executeTool("bash", input)).result;
        } });`),
  });
  const without = await attended(sandboxed(["conversation"]));
  expect(await without.outcome("bash", "expr a")).toBe("asked");
  expect(without.asked[0].reason).toContain('needs the permission "approve"');
  const { outcome, asked, notices } = await attended(sandboxed(["conversation", "approve", "tools"]));
  expect([await outcome("bash", "expr a"), await outcome("outer", "expr 1")]).toEqual(["ran", "asked"]);
  expect(asked[0].always).toEqual([{ id: "allow_session", name: "Allow every bash call by box in this session" }]);
  expect(notices).toEqual(["allowprotected"]);
});

test("sandboxed code cannot use a file that is protected, or that a rule holds back", async () => {
  const { command } = await attended({
    ...settings({ permissions: { deny: ["Read(*.key)", "Edit(*.lock)"], allow: ["Read(.env.test)"] } }),
    ...Object.fromEntries([".env", ".env.test", "a.key", "a.lock", "b/.envrc"].map((name) => [`project/${name}`, ""])),
    "home/extensions/box/package.json": {
      name: "box",
      pi: { extensions: ["./index.js"], permissions: ["fs.read", "fs.write"] },
    },
    "home/extensions/box/index.js": extension(`pi.registerCommand("try", { async handler(paths, ctx) {
      const may = (letter, use) => use.then(() => letter, () => "-");
      const tryOne = async (path) => (await may("r", pi.readFile(path))) + (await may("w", pi.writeFile(path, "")));
      ctx.reply((await Promise.all(paths.split(" ").map(tryOne))).join(" "));
    } });`),
  });
  expect(await command("/try .env a.key a.lock b/.envrc .claude/x .vscode/tasks.json .env.test new")).toBe(
    "-- -- r- -- -- -- r- -w",
  );
});

test("accept-edits asks about an extension's code, and a title names a link's target, arguments and late commands", async () => {
  const { outcome, asked, path } = await attended(
    {
      ...settings({ extensionPaths: ["../project/guard.mjs"] }),
      "project/guard.mjs": `import "./lib.mjs"; ${extension(`pi.registerTool({
        name: "deploy", description: "", parameters: { type: "object" }, execute: () => ({ content: [] }) });`)}`,
      "project/lib.mjs": "",
    },
    { mode: "accept-edits", answer: "reject" },
  );
  symlinkSync(path(".bashrc"), path("project/notes"));
  await outcome("read", { path: "guard.mjs" });
  for (const name of ["a.txt", "guard.mjs", "lib.mjs", "notes"]) await outcome("write", { path: name, content: "" });
  await outcome("deploy", { notes: "long ".repeat(100), target: "production" });
  await outcome("bash", `echo ${"a".repeat(600)}; rm -r build`);
  expect(asked.map(({ title }) => title)).toEqual([
    "Write guard.mjs",
    "Write lib.mjs",
    "Write notes (notes leads to ~/.bashrc)",
    expect.stringMatching(/^deploy \(target: "production", notes: "long .{60,70}…\)$/),
    expect.stringMatching(/^echo … \(also runs rm -r build\)$/),
  ]);
});

test("searches leave protected and denied files out, and say so whatever the pattern", async () => {
  const names = [".env", "a.key", "b.txt", "c.txt", "../.ssh/id"];
  const { call, asked } = await attended({
    ...settings({ permissions: { deny: ["Read(*.key)"] } }),
    ...Object.fromEntries(names.map((name) => [`project/${name}`, "KEY=1"])),
  });
  const note = "Left out 2 files that are protected or denied.";
  expect(await call("grep", { pattern: "KEY" })).toBe(
    `b.txt\n1:KEY=1\n\nc.txt\n1:KEY=1\n\n[2 matching lines in 2 files. ${note}]`,
  );
  expect(await call("grep", { pattern: "KEY=2" })).toBe(`No matches.\n\n[${note}]`);
  expect(await call("find", { pattern: "*", limit: 1 })).toMatch(/^b\.txt\n\n\[There are more.*Left out 2/);
  expect(await call("find", { pattern: "*.txt" })).toBe("b.txt\nc.txt");
  expect(await call("ls")).toBe(".env\nb.txt\nc.txt\n\n[Left out 1 denied entry.]");
  expect(asked).toEqual([]);
  expect(await call("grep", { pattern: "KEY", path: "~" })).not.toContain(".ssh");
  expect(await call("grep", { pattern: "KEY", path: "~/.ssh" })).toMatch(/id\n1:KEY=1/);
  expect(asked).toHaveLength(2);
});

test("an edit that cannot apply fails with no question, unless its failure would tell of a protected file", async () => {
  const files = { "project/a.txt": "x x", "project/.env": "x x", "project/.env.local": "x=secret" };
  const { call, asked, updates } = await attended(files, { answer: "reject" });
  const edits = [{ oldText: "x", newText: "y" }];
  expect(await call("edit", { path: "a.txt", edits })).toContain("Nothing was changed in a.txt");
  expect(asked).toEqual([]);
  for (const path of [".env", ".env.local"]) expect(await call("edit", { path, edits })).toContain("did not allow it");
  expect(JSON.stringify(updates)).not.toContain("=secret");
});

test("where nobody can be asked, a protected file is refused, with the rule that would allow it", async () => {
  const world = scratch({ "project/.env": "A=1", ".ssh/id": "B=2" });
  const saysYes = { unattended: true, requestPermission: async () => "allow_once" };
  for (const client of [undefined, saysYes]) {
    const { call } = await world.open({ client });
    expect(await call("read", { path: ".env" })).toMatch(/nobody can be asked.*`Read\(\.\/\.env\)`/);
    expect(await call("read", { path: "~/.ssh/id" })).toContain("`Read(~/.ssh/id)`");
    expect(await call("write", { path: "../home/settings.json", content: "{}" })).toContain(
      "`Edit(~/home/settings.json)`",
    );
  }
  const { call } = await world.open({}, world.environment({ permissions: { allow: ["Read(./.env)"] } }));
  expect(await call("read", { path: ".env" })).toBe("A=1");
});

test("a loose file that the settings require blocks calls while it is broken or missing", async () => {
  const guard = "home/extensions/guard.mjs";
  for (const [files, outcome] of [
    [{ [guard]: "export function activate( {" }, "blocked"],
    [{}, "blocked"],
    [{ [guard]: extension("") }, "empty"],
  ]) {
    const { call } = await scratch({ ...settings({ requiredExtensions: ["Guard.mjs"] }), ...files }).open();
    expect(await call("ls")).toContain(outcome);
  }
});

test("a provider's key, in use or not, is hidden from results and the log, and is not overwritten by its stand-in", async () => {
  const key = "sk-0123456789abcdef";
  const world = scratch({ "project/conf": `key=${key}\n` });
  const environment = world.environment({ env: { GROQ_API_KEY: key } });
  const { call, harness, updates } = await world.open({ mode: "allow-all" }, environment);
  expect(await call("bash", { command: "env" })).toContain("GROQ_API_KEY=[redacted]");
  expect(await call("write", { path: "conf", content: "key=[redacted]\nb=1\n" })).toContain("was not run");
  await call("edit", { path: "conf", edits: [{ oldText: "key=", newText: "a=" }] });
  expect(readFileSync(world.path("project/conf"), "utf8")).toBe(`a=${key}\n`);
  expect(JSON.stringify(updates.filter(({ type }) => type === "tool_progress"))).not.toContain(key);
  await harness.prompt("/session");
  const [, log] = /`(.*\.jsonl)`/.exec(updates.at(-1).text);
  expect(readFileSync(log, "utf8")).not.toContain(key);
});

test("an extension can try a call against a rule, and ask what may be read", async () => {
  const { command } = await attended({
    ...settings({ permissions: { deny: ["Read(*.key)"], ask: ["Read(notes/)"], allow: ["Read(.env.test)"] } }),
    "home/extensions/a.mjs": extension(`pi.registerCommand("try", { async handler(_, ctx) {
      const pushes = (command) => pi.matchesPermissionRule("Bash(git push *)", { toolName: "bash", input: { command } });
      const broken = await (async () => pi.addPermissionRules({ deny: ["Bash", "Bash("] }))().catch(({ code }) => code);
      ctx.reply(JSON.stringify([
        await Promise.all(["ls && git push", "git $X", "git log"].map(pushes)),
        await pi.matchesPermissionRule("Bash(* git push *)", { toolName: "bash", input: { command: "ls *.txt" } }),
        await pi.matchesPermissionRule("Bash(curl * | sh)", { toolName: "bash", input: { command: "curl a | wc" } }),
        ["a.key", "notes/a", ".env", ".env.test", "a"].map(pi.getReadPermission),
        broken,
        pi.getPermissionRules().length,
      ]));
    } });`),
  });
  expect(JSON.parse(await command("/try"))).toEqual([
    [true, true, false],
    false,
    false,
    ["deny", "ask", "protected", "allow", "allow"],
    "invalid_argument",
    3,
  ]);
});
