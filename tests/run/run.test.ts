import { expect, test } from "vitest";
import { filesystemServer } from "../acp/real-servers.ts";
import { callLine, createScratch, runCommand, spawnCommand, startAgent, startModel } from "../support/index.ts";
import { spawnInTerminal } from "./terminal.ts";

async function setUp() {
  const scratch = createScratch();
  const model = await startModel(scratch);
  return { scratch, model, run: (args: string[], options?) => runCommand(scratch, ["run", ...args], options) };
}

const write = { text: "I will write it.", calls: [{ name: "write", args: { path: "a.txt", content: "text" } }] };

test("stdout has the answer alone, and --session goes on from it", async () => {
  const { scratch, model, run } = await setUp();
  scratch.extension("noisy.mjs", `export default (pi) => { console.log("noise"); pi.notify("Careful", "warning"); };`);
  model.reply(write, { thought: "Good.", text: ["Writ", "ten."] });
  const { code, stdout, stderr } = await run(["--yes", "Write", "a file"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "Written.\n" });
  expect(stderr).toMatch(/^noise\nwarning: Careful\nI will write it\.\n→ .*a\.txt\nsession \S+\n$/);
  expect(scratch.read("a.txt")).toBe("text");

  await run(["--session", /session (\S+)/.exec(stderr)[1], "Review this:", "-"], { input: "\ufeffpiped text\n" });
  expect(model.lastRequest.text).toMatch(/^Write a file.*Written\.\nReview this:\s+piped text$/s);
});

test("without --yes nothing that needs permission runs, and --yes does not override read-only", async () => {
  const { scratch, model, run } = await setUp();
  model.reply(write, "Could not.", write, "Could not.", write, "Done.");
  expect(await run(["Write"])).toMatchObject({
    code: 5,
    stdout: "Could not.\n",
    stderr: expect.stringContaining("--yes"),
  });
  await run(["--yes", "--mode", "read-only", "Write"]);
  expect(scratch.exists("a.txt")).toBe(false);
  expect((await run(["--mode", "accept-edits", "Write"])).code).toBe(0);
  expect(scratch.exists("a.txt")).toBe(true);
});

test("three flags set the rules, and --yes does not answer a rule's question", async () => {
  const { scratch, model, run } = await setUp();
  scratch.write(".env", "KEY=1");
  const rules = ["--allow", "Bash(echo *), Bash(true)", "--ask", "Bash(echo push *)", "--deny", "Read(.env)"];
  const calls = ["echo hello", "echo push", "cat .env", "touch a"].map((command) => ({
    name: "bash",
    args: { command },
  }));
  model.reply({ calls }, "Done.", { calls }, "Done.");
  const results = () => model.lastRequest.messages.slice(-4).map(({ text }) => text.trim());
  const [nobody, denied] = ["nobody can be asked", "Read(.env)"].map((text) => expect.stringContaining(text));

  expect(await run([...rules, "Go"])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining("--allow 'Bash(touch "),
  });
  expect(results()).toEqual(["hello", nobody, denied, nobody]);
  expect((await run([...rules, "--yes", "Go"])).code).toBe(5);
  expect(results()).toEqual(["hello", nobody, denied, "(no output)"]);
  expect(await run(["--deny", "Bash(rm", "Go"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"Bash(rm"'),
  });
});

test("--mode and --model win over the choices of a stored session", async () => {
  const { scratch, run } = await setUp();
  const stored = await (await startAgent(scratch)).newSession();
  await stored.configure("mode", "allow-all");
  await stored.configure("model", "test/model");
  await stored.close();
  const options = ["--session", stored.id, "--mode", "read-only", "--model", "offline/scripted"];
  expect((await run([...options, callLine("bash", { command: "touch a.txt" })])).stdout).toContain("read-only mode");
  expect(scratch.exists("a.txt")).toBe(false);
});

test("--yes lifts no protection, and --json lists the refused calls", async () => {
  const { scratch, model, run } = await setUp();
  scratch.write(".env", "KEY=1");
  model.reply({ calls: [{ name: "read", args: { path: ".env" } }, ...write.calls] }, "Done.");
  const { code, stdout } = await run(["--yes", "--json", "Go"]);
  expect(code).toBe(5);
  expect(stdout).toContain("--allow 'Read(./.env)' or --mode allow-all");
  expect(JSON.parse(stdout.trim().split("\n").at(-1)).refusedCalls).toMatchObject([
    { toolName: "read", input: { path: ".env" }, reason: expect.stringContaining("nobody can be asked") },
  ]);
  expect(scratch.exists("a.txt")).toBe(true);
});

test("--json prints one event a line", async () => {
  const { model, run } = await setUp();
  const eventsOf = ({ stdout }) =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  model.reply(write, "Written.", { error: { status: 400, message: "Bad day" } });
  const events = eventsOf(await run(["--json", "--yes"], { input: "Write" }));
  expect(events.filter(({ type }) => type !== "usage" && type !== "title")).toMatchObject([
    { type: "start", version: 1 },
    { type: "text", delta: "I will write it." },
    { type: "tool_call", toolName: "write", input: { path: "a.txt" } },
    { type: "tool_started" },
    { type: "tool_ended", isError: false },
    { type: "text", delta: "Written." },
    { type: "result", stopReason: "end_turn", answer: "Written.", sessionId: expect.any(String) },
  ]);

  const failed = await run(["--json", "Hello"]);
  expect(failed.code).toBe(1);
  expect(eventsOf(failed).at(-1)).toMatchObject({
    type: "error",
    code: "provider_error",
    message: expect.stringContaining("Bad day"),
  });
});

test("the exit code says how the run ended", async () => {
  const { scratch, model, run } = await setUp();
  scratch.extension(
    "fails.mjs",
    `export default (pi) => pi.registerCommand("fail", { handler() { throw new Error("Oops"); } });`,
  );
  model.reply({ text: "Cut of", length: true }, { text: "Half", hold: true });
  expect(await run(["Hello"])).toMatchObject({ code: 4, stdout: "Cut of\n" });
  expect(await run(["/fail"])).toMatchObject({ code: 1, stderr: expect.stringContaining("Oops") });

  const interrupted = spawnCommand(scratch, ["run", "Hello"]);
  await model.waitForRequest(1);
  interrupted.child.kill("SIGINT");
  expect(await interrupted.finished).toMatchObject({ code: 130, stderr: expect.stringContaining("Cancelled") });

  const noModel = await runCommand(createScratch(), ["run", "Hello"]);
  expect(noModel).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("pi-host login") });
});

test("--mcp passes a file's servers, and --remove-tools takes tools away", async () => {
  const { scratch, model, run } = await setUp();
  const { command, args } = filesystemServer("${workspaceFolder}");
  scratch.write("servers.json", `\ufeff// Mine.\r\n${JSON.stringify({ mcpServers: { files: { command, args } } })}`);
  model.reply(
    { calls: [{ name: "mcp__files__list_directory", args: { path: scratch.project } }] },
    ({ toolResults }) => toolResults[0],
  );
  const { stdout } = await run(["--mcp", "servers.json", "--remove-tools", "bash, mcp__files__{write,edit}_*", "List"]);
  expect(stdout).toContain("servers.json");
  expect(model.lastRequest.toolNames.filter((name) => /bash|write|edit/.test(name)).sort()).toEqual(["edit", "write"]);
});

test("--flag reaches the extension that registered it", async () => {
  const { scratch, run } = await setUp();
  scratch.extension(
    "flags.mjs",
    `export default (pi) => {
      pi.registerFlag("plan", { type: "boolean" });
      pi.registerFlag("filter", { type: "string" });
      pi.registerCommand("flags", { handler: (_args, ctx) => ctx.reply(pi.getFlag("plan") + " " + pi.getFlag("filter")) });
    };`,
  );
  expect((await run(["--flag", "plan", "--flag", "filter=a=b", "/flags"])).stdout).toBe("true a=b\n");
});

test("at a terminal it asks, and the model's text cannot drive the terminal", async () => {
  const { scratch, model } = await setUp();
  scratch.write("a.txt", "same\nold\n");
  const touch = (name: string) => ({ name: "bash", args: { command: `touch ${name}` } });
  const edit = { name: "edit", args: { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] } };
  const calls = [touch("no"), touch("enter"), touch("word"), edit, touch("always"), touch("always")];
  model.reply({ calls }, { text: ["Written.\x1b", "]0;new title\x07"] });
  const terminal = spawnInTerminal(scratch, ["run", "Write"]);
  await terminal.answer("Bash(touch no)", "n\r");
  await terminal.answer("Bash(touch enter)", "\r");
  await terminal.answer("Bash(touch word)", "cancel\r");
  await terminal.answer("Edit(./**)", "Y\r");
  await terminal.answer("Bash(touch always)", "a");
  const { code, stdout } = await terminal.finished;
  expect(code).toBe(0);
  expect(stdout).toContain("Written.]0;new title\r\n");
  expect(stdout).toContain(" same\r\n-old\r\n+new\r\n");
  expect(scratch.read("a.txt")).toBe("same\nnew\n");
  expect(["no", "enter", "word", "always"].filter((name) => scratch.exists(name))).toEqual(["always"]);
});

test("at a terminal it asks for trust and shows an extension's dialogs", async () => {
  const { scratch } = await setUp();
  scratch.write(
    ".pi/extensions/ask.mjs",
    `export default (pi) => pi.registerCommand("ask", { handler: async (_args, { ui, reply }) =>
      reply([await ui.confirm("Sure?"), await ui.select("Colour?", ["red", "green"]), await ui.input("Name?")].join()) });`,
  );
  const [DOWN, ENTER] = ["\x1b[B", "\r"];
  const terminal = spawnInTerminal(scratch, ["run", "/ask"]);
  await terminal.answer("Not now", DOWN + ENTER);
  await terminal.answer("Sure?", ENTER);
  await terminal.answer("Colour?", DOWN + ENTER);
  await terminal.answer("Name?", `Ada${ENTER}`);
  expect(await terminal.finished).toMatchObject({ code: 0, stdout: expect.stringContaining("false,green,Ada") });
});

test("an unknown command is named, and alone it fails without asking the model", async () => {
  const { model, run } = await setUp();
  const stderr = expect.stringContaining("There is no command /sesison. Did you mean /session?");
  expect(await run(["/sesison"])).toMatchObject({ code: 1, stdout: "", stderr });
  expect(model.requests).toEqual([]);
});

test("a long command's output is shown while it runs, and stays out of the answer", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  const command = "echo built $((6 * 7)); until [ -e go ]; do sleep 0.05; done; echo all passed";
  model.reply({ calls: [{ name: "bash", args: { command } }] }, "Done.");
  const run = spawnCommand(scratch, ["run", "--mode", "allow-all", "Test it"]);
  await run.stderr.waitFor("│ built 42");
  scratch.write("go", "");
  expect(await run.finished).toMatchObject({
    stdout: "Done.\n",
    stderr: expect.stringMatching(/│ built 42\n {2}│ all passed\n/),
  });
});
