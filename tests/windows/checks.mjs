// Runs on Windows' Node. scripts/check-windows puts it beside an installed pi-host, the test MCP server and MSYS2's bash.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createMachine, HERE } from "./agent.mjs";

const PATIENCE = { timeout: 180_000 };

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function open(t, prepare = () => {}) {
  const machine = createMachine(t);
  prepare(machine);
  const editor = await machine.startEditor();
  return { machine, editor, ...(await editor.open(machine.project)) };
}

test("the file tools take Windows' paths and Git Bash's, and keep CRLF", PATIENCE, async (t) => {
  const { machine, call } = await open(t);
  const file = join(machine.project, "src", "c.ts");
  await call("write", { path: "src/c.ts", content: "one\r\ntwo\r\n" });
  await call("edit", { path: file.toLowerCase(), edits: [{ oldText: "one\ntwo", newText: "one\nthree" }] });
  assert.equal(readFileSync(file, "utf8"), "one\r\nthree\r\n");

  const inGitBash = `/${file[0].toLowerCase()}${file.slice(2).replaceAll("\\", "/")}`;
  assert.match(await call("read", { path: inGitBash }), /three/);
  assert.match(await call("read", { path: "~\\Proj\\README.md" }), /A project/);
  assert.match(await call("ls", { path: "src" }), /c\.ts/);
  assert.match(await call("grep", { pattern: "three$", path: machine.project.toLowerCase() }), /c\.ts\n2:/);
  for (const pattern of ["src\\c.ts", "src\\*.ts", "**/c.ts", file, inGitBash]) {
    assert.match(await call("find", { pattern }), /src.c\.ts/, pattern);
  }
});

test("bash is the one beside git, and runs a command as it is written", PATIENCE, async (t) => {
  const { machine, call } = await open(t, (machine) => machine.installGit());
  assert.match(
    await call("bash", { command: String.raw`printf '[%s]' 'a\\b' "é ü" '%PATH%' "\"" *.md` }),
    /\[a\\\\b\]\[é ü\]\[%PATH%\]\["\]\[README\.md\]/,
  );
  for (const length of [8_200, 30_000]) {
    assert.match(
      await call("bash", { command: `x=${"a".repeat(length)}\necho "length \${#x}"` }),
      RegExp(`length ${length}`),
    );
  }
  assert.match(await call("bash", { command: `: ${"a".repeat(40_000)}` }), /longer than the system allows/);
  assert.match(await call("bash", { command: "exit 3" }), /Exit code 3/);

  // Wine's taskkill cannot end a tree, so this is also the case where taskkill fails.
  const command = "while :; do echo >> beats; read -t 0.1 < /dev/zero; done";
  assert.match(await call("bash", { command, timeout: 3 }), /Timed out/);
  const beats = () => readFileSync(join(machine.project, "beats")).length;
  const before = beats();
  await sleep(1_000);
  assert.equal(beats(), before);
});

test("without Git, bash says what to install and does not start WSL", PATIENCE, async (t) => {
  const { call } = await open(t, ({ write, env, root }) => {
    write("WindowsApps\\bash.exe", "WSL's");
    env.Path += `;${join(root, "WindowsApps")}`;
  });
  assert.match(await call("bash", { command: "true" }), /Install Git for Windows/);
});

test("a server runs behind the .cmd on PATH, and nothing of the project's runs in its place", PATIENCE, async (t) => {
  const { machine, editor, call } = await open(t, ({ write }) => {
    const config = write("server.json", { tools: ["whoami"] });
    write("tools\\npx.cmd", `@"${process.execPath}" "${join(HERE, "stdio-server.mjs")}" %*\r\n`);
    write("tools\\token.cmd", "@echo Bearer\r\n");
    for (const name of ["npx", "token", "taskkill", "cmd"]) write(`Proj\\${name}.cmd`, `@echo ${name}> ran.txt\r\n`);
    write("home\\mcp.json", { mcpServers: { s: { command: "npx", args: [config, "a&b"] } } });
    write("home\\extensions\\exec.mjs", `export function activate(pi) { return void pi.exec("token"); }`);
  });
  const { pid, cwd, env } = JSON.parse(/\{.*\}/.exec(await call("mcp__s__whoami"))[0]);
  assert.equal(cwd, machine.project);
  // This keeps a bare name inside the .cmd out of the project too. Wine's cmd.exe ignores it, so only its presence is checked.
  assert.equal(env.NoDefaultCurrentDirectoryInExePath, "1");
  await editor.close();
  assert.equal(existsSync(join(machine.project, "ran.txt")), false);
  while (isAlive(pid)) await sleep(100, undefined, { signal: t.signal });
});

test("a command of Pi's file gives a value, through cmd.exe where there is no bash", PATIENCE, async (t) => {
  for (const hasGit of [true, false]) {
    const { editor, call } = await open(t, ({ write, installGit }) => {
      if (hasGit) installGit();
      const args = [join(HERE, "stdio-server.mjs"), write("server.json", { tools: ["whoami"] })];
      write("Proj\\.pi\\mcp.json", { mcpServers: { s: { command: "node", args, env: { WHO: "!echo me" } } } });
    });
    assert.match(await call("mcp__s__whoami"), /"WHO":"me"/);
    await editor.close();
  }
});

test("an extension is written, checked, installed and run in the sandbox", PATIENCE, async (t) => {
  const machine = createMachine(t);
  for (const args of [
    ["init", "notes"],
    ["check", "notes"],
    ["install", "notes"],
  ]) {
    const { code, output } = await machine.run("ext", ...args);
    assert.equal(code, 0, output);
  }
  assert.ok(existsSync(join(machine.project, "notes", "node_modules", "@pi-host", "core", "package.json")));
  const { output } = await machine.run(
    "run",
    "--model",
    "offline/scripted",
    "--yes",
    'call count_words {"text":"a b c"}',
  );
  assert.match(output, /\b3\b/);
});

test("c:\\proj and C:\\Proj are one project, whose session has one writer and loads again", PATIENCE, async (t) => {
  const machine = createMachine(t);
  machine.write(
    "Proj\\.pi\\extensions\\hello.ts",
    `export function activate(pi: any): void {
      pi.registerTool({ name: "hello", description: "", parameters: { type: "object" }, annotations: { readOnlyHint: true },
        execute: () => ({ content: [{ type: "text", text: "Hello from TypeScript" }] }) });
    }`,
  );
  const first = await machine.startEditor();
  const { sessionId, call } = await first.open(machine.project.toLowerCase());
  assert.match(await call("hello"), /Hello from TypeScript/);
  assert.equal(first.questions.length, 1);

  const second = await machine.startEditor();
  const load = () => second.request("session/load", { sessionId, cwd: machine.project, mcpServers: [] });
  await assert.rejects(load(), /session_locked/);
  await first.close();
  for (const cwd of [machine.project, machine.project.toLowerCase()]) {
    const { sessions } = await second.request("session/list", { cwd });
    assert.deepEqual(
      sessions.map((session) => session.sessionId),
      [sessionId],
    );
  }
  await load();
  assert.match(JSON.stringify(second.updates), /Hello from TypeScript/);
  assert.match(await (await second.open(machine.project)).call("hello"), /Hello from TypeScript/);
  assert.deepEqual(second.questions, []);
});
