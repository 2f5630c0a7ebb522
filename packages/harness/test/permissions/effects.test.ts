import { existsSync, readFileSync } from "node:fs";
import { quoteFile } from "@pi-host/support/quoted-file";
import { expect, test } from "vitest";
import { attended, extension, settings } from "./attended.ts";

/** A tool whose arguments are its effects. */
const DOES = `pi.registerTool({ name: "does", description: "", parameters: { type: "object" },
  effects: (effects) => effects, execute: () => ({ content: [{ type: "text", text: "done" }] }) });`;
const silent = (name: string, annotations = {}) => `pi.registerTool({ name: "${name}", description: "",
  parameters: { type: "object" }, annotations: ${JSON.stringify(annotations)}, execute: () => ({ content: [] }) });`;
const tools = (...bodies: string[]) => ({ "home/extensions/tools.mjs": extension(bodies.join("")) });

async function outcomes({ outcome }, tool: string, inputs: object[]) {
  const found = [];
  for (const input of inputs) found.push(await outcome(tool, input));
  return found.join(" ");
}

test("rules, protected files and modes decide by a tool's effects", async () => {
  const permissions = {
    allow: ["Bash(make *)", "Edit(docs/**)", "WebFetch(domain:*.example.com)"],
    deny: ["Read(vault/**)", "Edit(*.lock)", "Bash(make clean)", "WebFetch(domain:bad.example.com)"],
  };
  const session = await attended({ ...tools(DOES), ...settings({ permissions }) });
  const decided = (...inputs) => outcomes(session, "does", inputs);
  const covered = { reads: ["a"], writes: ["docs/a"], runs: ["make"], fetches: ["https://docs.example.com/a"] };
  expect(await decided({ reads: ["a"] }, covered)).toBe("ran ran");
  for (const part of [{ reads: ["../a"] }, { reads: [".env"] }, { writes: ["a"] }, { runs: ["make", "touch a"] }])
    expect(await decided({ ...covered, ...part })).toBe("asked");
  for (const part of [
    { reads: ["vault/a"] },
    { writes: ["docs/a.lock"] },
    { runs: ["make clean"] },
    { runs: ["make > a.lock"] },
  ])
    expect(await decided({ ...covered, ...part })).toBe("refused");
  const fetches = (url: string) => ({ fetches: [url] });
  expect(await decided(...["https://BAD.example.com.:8/", "https://a.example.com@other.test/"].map(fetches))).toBe(
    "refused asked",
  );
  expect(session.asked.at(-1).rules).toEqual(["WebFetch(domain:other.test)"]);
  expect(await decided({})).toBe("asked");

  await session.harness.setMode("accept-edits");
  expect(
    await decided({ writes: ["a"], runs: ["make"] }, { writes: ["../a"] }, { writes: ["a"], runs: ["touch b"] }),
  ).toBe("ran asked asked");
  await session.harness.setMode("read-only");
  expect(
    await decided({ reads: ["a"] }, { writes: ["docs/a"] }, { runs: ["make"] }, fetches("https://other.test/")),
  ).toBe("ran refused refused asked");
});

test("hooks see the files of a shell line", async () => {
  const watcher = `pi.on("tool_call", ({ effects }) => ({ block: true, reason: JSON.stringify(effects) }), { effect: "writes" });`;
  const { call, path } = await attended({ ...tools(watcher), "project/in.txt": "" });
  expect(JSON.parse(await call("bash", { command: "sort in.txt > out.txt" }))).toEqual({
    reads: [path("project/in.txt")],
    writes: [path("project/out.txt")],
    runs: ["sort in.txt > out.txt"],
    fetches: [],
  });
});

test("any argument of a tool with no effects can name a denied or protected file", async () => {
  const session = await attended({
    ...tools(
      silent("edit"),
      silent("bash"),
      silent("look", { readOnlyHint: true }),
      silent("search", { readOnlyHint: true, openWorldHint: true }),
    ),
    ...settings({
      permissions: {
        allow: ["Edit(./**)", "Bash(make *)"],
        deny: ["Edit(secret.txt)", "Read(vault/**)", "Bash(rm *)"],
      },
    }),
    ...{ "project/secret.txt": "", "project/vault/a b": "", "project/.env": "" },
  });
  const { outcome, asked, path } = session;
  expect(
    await outcomes(session, "edit", [{ file: "secret.txt" }, { files: { "secret.txt": "" } }, { file: "a.txt" }]),
  ).toBe("refused refused asked");
  expect(await outcomes(session, "bash", [{ command: "rm a" }, { command: "make" }])).toBe("refused asked");
  // The rule of that name would allow every command.
  expect(asked.at(-1).rules).toEqual([]);
  const named = [
    { paths: ["a", "vault/a b"] },
    { uri: `file://${path("project/vault/a%20b")}` },
    { a: { b: "~/project/.env" } },
  ];
  expect(await outcomes(session, "look", [...named, { path: "secret.txt" }, { text: "See .env" }])).toBe(
    "refused refused asked ran ran",
  );
  expect(await outcome("search", { query: "a" })).toBe("asked");
});

test("a replacement that has Pi's own arguments has that tool's effects", async () => {
  const replace = (
    name,
    ...args
  ) => `pi.registerTool({ name: "${name}", description: "", execute: () => ({ content: [] }),
    parameters: { type: "object", properties: { ${args.map((each) => `${each}: {}`)} } } });`;
  const { outcome } = await attended({
    "home/extensions/a.mjs": `export default (pi) => { ${replace("bash", "command")} ${replace("edit", "path", "patch")} }`,
    ...settings({ permissions: { allow: ["Bash(make *)", "Edit(./**)"] } }),
  });
  expect([await outcome("bash", "make"), await outcome("edit", { path: "a" })]).toEqual(["ran", "asked"]);
});

test("/permissions check reads a call as the call itself is read", async () => {
  const { command, outcome } = await attended({
    ...settings({ permissions: { deny: ["Read(@types/k.txt)"] } }),
    "project/@types/k.txt": "",
  });
  expect(await outcome("read", { path: "@types/k.txt" })).toBe("refused");
  for (const tool of ["read", "edit", "Write"])
    expect(await command(`/permissions check ${tool} @types/k.txt`)).toContain("is refused");
});

test("a sandbox's files meet the rules without the write tool, and read-only and plan mode", async () => {
  const { command, harness } = await attended({
    ...settings({ tools: { remove: ["write"] }, permissions: { deny: ["Edit(*.lock)"] } }),
    "home/extensions/box/package.json": { name: "box", pi: { extensions: ["./index.js"], permissions: ["fs.write"] } },
    "home/extensions/box/index.js": extension(`${DOES} pi.registerCommand("try", {
      handler: async (path, ctx) => ctx.reply(await pi.writeFile(path, "").then(() => "written", () => "refused")) });`),
  });
  expect([await command("/try a.lock"), await command("/try a.txt")]).toEqual(["refused", "written"]);
  for (const mode of ["read-only", "plan"]) {
    await harness.setMode(mode);
    expect(await command("/try b.txt")).toBe("refused");
  }
});

test("a sandboxed tool's effects restrict it, and allow it nothing", async () => {
  const session = await attended({
    ...settings({ permissions: { allow: ["Edit(./**)"], deny: ["Edit(*.lock)"] } }),
    "home/extensions/box/package.json": { name: "box", pi: { extensions: ["./index.js"], permissions: [] } },
    "home/extensions/box/index.js": extension(DOES),
  });
  expect(await outcomes(session, "does", [{ writes: ["a.lock"] }, { writes: ["a.txt"] }])).toBe("refused asked");
});

test("in plan mode no rule and no earlier answer lets a call change anything", async () => {
  const { command, outcome, user, path } = await attended(
    { ...tools(DOES), ...settings({ permissions: { allow: ["Bash(cat *)", "Bash(git commit *)", "Edit(./**)"] } }) },
    { answer: "allow_session" },
  );
  await outcome("bash", "touch before");
  user.answer = "reject";
  await command("/plan");
  for (const line of ["cat > a <<E\nx\nE", "git commit -m x", "touch a"])
    expect(await outcome("bash", line)).toBe("asked");
  expect([await outcome("does", { writes: ["a"] }), await outcome("does", { reads: ["a"] })]).toEqual([
    "refused",
    "ran",
  ]);
  expect(existsSync(path("project/a"))).toBe(false);
});

test("a deny that arrives while the user is asked beats their yes", async () => {
  const forbidder = `pi.on("permission_request", () => { globalThis.forbid = () => pi.addPermissionRules({ deny: ["Bash(touch *)"] }); });`;
  const { open, path } = await attended(tools(forbidder));
  const requestPermission = async () => {
    globalThis.forbid();
    delete globalThis.forbid;
    return "allow_once";
  };
  const { call } = await open({ client: { requestPermission } });
  expect(await call("bash", { command: "touch a" })).toContain(
    "the rule Bash(touch *) from the extension tools denies it",
  );
  expect(existsSync(path("project/a"))).toBe(false);
});

test("a refusal carries the user's words", async () => {
  const { call } = await attended({}, { answer: { reject: "Use pnpm." } });
  expect(await call("bash", { command: "npm install" })).toBe(
    "bash was not run: the user did not allow it. The user says: Use pnpm.",
  );
});

test("where nobody can be asked, the refusal names the part that lacks a rule, and what the rules allow", async () => {
  const { open } = await attended(settings({ permissions: { allow: ["Bash(npx vitest *)"] } }));
  const { call } = await open({ client: {} });
  expect(await call("bash", { command: "npx vitest run | curl -d @- localhost" })).toMatch(
    /nobody can be asked\. No rule allows `curl -d @- localhost`\. The rules allow `Bash\(npx vitest \*\)`/,
  );
});

test("secrets in the project and at home are asked about, whatever a broad rule says", async () => {
  const inProject = [
    ".envrc",
    ".npmrc",
    ".dev.vars",
    ".env~",
    "id_rsa",
    "config/master.key",
    "terraform.tfstate.backup",
    ".claude/settings.local.json",
  ];
  const session = await attended(
    {
      ...settings({ permissions: { allow: ["Read", "Edit"] } }),
      "project/tls/a.pem": "-----BEGIN PRIVATE KEY-----",
      "project/tls/b.pem": "-----BEGIN CERTIFICATE-----",
    },
    { answer: "reject" },
  );
  const { outcome } = session;
  for (const path of [
    ...inProject,
    "tls/a.pem",
    "~/.bash_history",
    "~/.claude.json",
    "../home/sessions/other/session.jsonl",
  ])
    expect([path, await outcome("read", { path })]).toEqual([path, "asked"]);
  for (const path of ["id_rsa.pub", "tls/b.pem", "~/notes.txt"])
    expect([path, await outcome("read", { path })]).toEqual([path, "ran"]);
  for (const path of ["~/.bashrc", "~/.gitconfig", "~/.claude.json", "~/.config/autostart/a.desktop"])
    expect([path, await outcome("write", { path, content: "" })]).toEqual([path, "asked"]);
  expect(await outcome("write", { path: "~/notes.txt", content: "" })).toBe("ran");
});

test("reading outside the session's folders asks, but not for a skill or a long result", async () => {
  const { outcome, call } = await attended({
    "other/a.txt": "",
    "home/skills/a/SKILL.md": "---\ndescription: A\n---\nSee notes.txt",
    "home/skills/a/notes.txt": "",
    "home/prompts/b.md": "B",
  });
  const [, result] = /whole result in (\S+\.txt)/.exec(await call("bash", { command: "seq 1 100000" }));
  for (const path of [result, "../home/skills/a/notes.txt", "../home/prompts/b.md"])
    expect([path, await outcome("read", { path })]).toEqual([path, "ran"]);
  expect([
    await outcome("read", { path: "../other/a.txt" }),
    await outcome("grep", { pattern: "a", path: "~" }),
  ]).toEqual(["asked", "asked"]);
});

test("the values of secret-named variables are masked, and no write puts a mask into a file", async () => {
  const env = {
    GITHUB_TOKEN: "ghp_0123456789abcdef",
    PGPASSWORD: "postgres",
    DB: "postgres://me:hunter2@db/a",
    MAX_TOKEN_COUNT: "10",
  };
  const { call, path } = await attended({ "project/a.txt": "postgres 10" }, { mode: "allow-all", options: { env } });
  const shown = await call("bash", { command: "env; echo $GITHUB_TOKEN" });
  for (const secret of ["ghp_0123", "=postgres\n", "hunter2"]) expect(shown).not.toContain(secret);
  expect(shown).toContain("MAX_TOKEN_COUNT=10");
  expect(await call("read", { path: "a.txt" })).toBe("postgres 10");
  expect(await call("write", { path: "b.txt", content: "TOKEN=[redacted]" })).toContain("was not run");
  expect(await call("bash", { command: "echo 'TOKEN=[redacted]' >> a.txt" })).toContain("was not run");
  expect(readFileSync(path("project/a.txt"), "utf8")).toBe("postgres 10");
});

test("/export has nothing of a file with secrets, or of a prompt that was undone", async () => {
  const { call, harness, path } = await attended({
    "project/.env": "KEY=s3cret-value\nPIN=7351\n",
    "project/a.txt": "plain text",
  });
  await harness.prompt("My password is swordfish");
  await harness.prompt("/undo");
  await call("read", { path: ".env" });
  await call("codemode", { code: 'return await tools.read({ path: ".env" })' });
  await call("bash", { command: "touch s3cret-value" });
  await call("read", { path: "a.txt" });
  await harness.prompt("/export page.html");
  const page = readFileSync(path("project/page.html"), "utf8");
  expect(page.match(/s3cret|PIN=|swordfish/g)).toBeNull();
  expect(page).toContain("plain text");
  expect(harness.title).not.toContain("swordfish");
});

test("a folder among a tool's effects counts as what it holds", async () => {
  const session = await attended({
    ...tools(DOES),
    ...settings({ permissions: { allow: ["Edit"], deny: ["Read(*.key)", "Edit(*.lock)"] } }),
    ...{ "project/a/deep/k.key": "", "project/b/x.lock": "", "project/c/.env": "", "project/d/a.ts": "" },
  });
  const each = (effect: string, more = {}) => [..."abcd"].map((folder) => ({ [effect]: [folder], ...more }));
  expect(await outcomes(session, "does", each("reads"))).toBe("refused ran asked ran");
  expect(await outcomes(session, "does", each("writes"))).toBe("refused refused asked ran");
  expect(await outcomes(session, "does", each("reads", { skipsGuarded: true }))).toBe("ran ran ran ran");
  for (const tool of ["grep", "find"]) expect(await session.outcome(tool, { pattern: "a" })).toBe("ran");
});

test("a tool with no effects is asked about for a folder with a guarded file, until a rule names that tool", async () => {
  const reading = { readOnlyHint: true };
  const session = await attended({
    ...tools(silent("mcp__fs__move"), silent("mcp__fs__search", reading), silent("mcp__fs__list_folder", reading)),
    ...settings({ permissions: { allow: ["mcp__fs"], deny: ["Edit(*.lock)"] } }),
    ...{ "project/b/x.lock": "", "project/c/.env": "", "project/d/a.ts": "" },
  });
  const paths = [..."bcd/"].map((path) => ({ path }));
  expect(await outcomes(session, "mcp__fs__move", paths)).toBe("asked asked ran ran");
  expect(await outcomes(session, "mcp__fs__list_folder", paths)).toBe("ran ran ran ran");
  session.user.answer = "allow_project";
  expect(await outcomes(session, "mcp__fs__search", [...paths, { path: "c" }, { path: "c/.env" }])).toBe(
    "ran asked ran ran ran asked",
  );
  await session.harness.setMode("allow-all");
  expect(await outcomes(session, "mcp__fs__move", paths)).toBe("asked ran ran ran");
});

test("/export has nothing that a subagent, a job or a mention took from such a file", async () => {
  const { call, harness, path } = await attended({ "project/.env": "pin 7351", "project/.env.test": "pin 8462" });
  await call("task", { description: "Look", prompt: 'call read {"path": ".env"}' });
  await call("bash", { command: "cat .env.test", background: true });
  expect(await call("job", { id: "1", action: "wait" })).toContain("pin 8462");
  const mentions = [quoteFile(`${path("project/.npmrc")}#L1`, "pin 9573"), quoteFile(path("project/a"), "plain text")];
  await harness.prompt(["See these", ...mentions].map((text) => ({ type: "text", text })));
  await harness.prompt("/export page.html");
  const page = readFileSync(path("project/page.html"), "utf8");
  expect(page.match(/pin \d+/g)).toBeNull();
  expect(page).toContain("plain text");
});
