import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEYS } from "../../packages/cli/src/chat/commands.ts";
import { COMMAND, createScratch, REPOSITORY, startModel, TestModel } from "../support/index.ts";
import { llamaServer } from "../support/model/servers.ts";
import { openTerminal, startChat } from "./tmux.ts";

const call = (name: string, args: object) => ({ calls: [{ name, args }] });
const ESC = "\x1b";

test("a task shows thoughts, Markdown, tasks, a diff and output, and -c shows it again", async () => {
  const models = [{ cost: { input: 1_000, output: 0, cacheRead: 0, cacheWrite: 0 } }];
  const { scratch, model, terminal } = await startChat({ files: { "src/greet.js": "say('helo');\n" }, models });
  const edit = { path: "src/greet.js", edits: [{ oldText: "helo", newText: "hello" }] };
  const script = "for n in 1 2; do\n  echo line-$n\ndone\nuntil [ -e go ]; do sleep 0.05; done; touch done";
  model.reply(
    { thought: "A typo, then.", ...call("todo", { todos: [{ content: "Mend the typo", status: "in_progress" }] }) },
    call("edit", edit),
    call("bash", { command: script }),
    { text: ["# Done\n\nIt says **hel", "lo** now."], usage: { input: 5_000, output: 10 } },
  );
  terminal.type("Fix @gre");
  await terminal.shows("src/greet.js");
  terminal.press("Tab", "Enter");
  await terminal.shows(/A typo, then\..*-say\('helo'\);\s+\+say\('hello'\);.*\[>\] Mend the typo.*Allow/s);
  expect(model.requests[0].text).toContain("say('helo');");
  expect(terminal.text("-e")).toContain(`${ESC}[32m+say('hello');`);
  terminal.press("y");
  await terminal.shows(/for n in 1 2; do\n +echo line-\$n\n +done.*Allow/s);
  terminal.press("y");
  await terminal.shows(/line-1\n +line-2.*Working/s);
  scratch.write("go", "");
  await terminal.shows(/Done\s+It says hello now\..*ask · test\/model +5k\/200k tokens · \$\d/s);
  expect(scratch.read("src/greet.js")).toBe("say('hello');\n");
  await terminal.lacks("Working");
  terminal.press("C-d");
  await terminal.shows(/Go on with: pi-host --session \S+\s+exit 0 restored/);

  const again = openTerminal(scratch, ["-c"]);
  await again.shows(/› Fix @src\/greet\.js\n.*\+say\('hello'\);.*line-2.*It says hello now\..*test\/model/s);
  again.press("Up");
  await again.shows(/─\nFix @src\/greet\.js\s*\n─/);
});

test("typing steers a run, Escape cancels it, and a refusal carries its reason", async () => {
  const { scratch, model, terminal } = await startChat();
  const held = Promise.withResolvers();
  model.reply(
    { text: "Starting.", ...call("bash", { command: "touch a" }), hold: held.promise },
    { text: "Half an", hold: true },
  );
  terminal.send("Go.");
  await terminal.shows("Starting.");
  terminal.send("Use tabs");
  await terminal.shows("with its next request");
  held.resolve();
  await terminal.shows("Reject, and say why");
  terminal.press("?");
  await terminal.shows("do instead?");
  terminal.send("Name it b");
  await terminal.shows("Half an");
  expect(model.lastRequest.text).toMatch(/Name it b.*Use tabs/s);
  terminal.send("!echo $((6 * 7))");
  await terminal.shows(/✓ \$ echo.*\n +42/);
  terminal.send("/session");
  await terminal.shows("waits for the run");
  terminal.press("Escape");
  await terminal.shows("Cancelled.");
  await terminal.lacks("Working");
  terminal.press("C-d");
  await terminal.shows(/to end\.\s+· Cancelled\.\s+Go on with/);
  expect(scratch.exists("a")).toBe(false);
});

test("words that are typed into a question allow nothing, and Escape ends the run", async () => {
  const { scratch, model, terminal } = await startChat();
  model.reply(call("bash", { command: "touch a" }), call("bash", { command: "touch b" }));
  terminal.send("Go.");
  await terminal.shows("Reject, and say why");
  terminal.type("also say why!");
  terminal.press("Enter");
  await terminal.shows(/touch b.*Reject, and say why/s);
  terminal.press("Escape");
  await terminal.shows("Cancelled.");
  expect([scratch.exists("a"), scratch.exists("b"), model.requests.length]).toEqual([false, false, 2]);
});

test("no text of a model, a tool or an extension drives the terminal, at 60 columns and without colour", async () => {
  const attack = `${ESC}]2;owned\x07${ESC}]52;c;b3duZWQ=\x07${ESC}[?1049h\x9b31m`;
  const { model, terminal } = await startChat({
    columns: 60,
    env: { NO_COLOR: "1" },
    files: { "a.txt": `before${attack}after\n` },
    extension: `pi.on("agent_start", () => { console.log("logged" + ${JSON.stringify(attack)}); pi.notify("noted" + ${JSON.stringify(attack)}); });`,
  });
  const wide = `| a | b |\n|---|---|\n| ${"long ".repeat(30)} | ${"界".repeat(50)} |`;
  model.reply(
    {
      thought: attack,
      text: [`one${ESC}`, `]2;owned\x07 &#27;]2;owned&#7; [x](http://a/&#27;]2;owned&#7;)\n\n${wide}`],
      ...call("bash", { command: "cat a.txt" }),
    },
    call("bash", { command: `touch a\r${ESC}[2Kls` }),
    "The end.",
  );
  terminal.send("Go.");
  await terminal.shows(/touch a\\u000d\\u001b\[2Kls.*Reject/s);
  terminal.press("n");
  await terminal.shows(/logged.*noted.*before.*after.*The end\./s);
  for (const columns of ["12", "90"]) {
    const written = terminal.raw().length;
    terminal.tmux("resize-window", "-x", columns);
    await expect.poll(() => terminal.raw().slice(written)).toContain("─".repeat(Number(columns)));
  }
  await terminal.shows(/The end\..*─{90}/s);
  for (const obeyed of [`${ESC}]2;`, `${ESC}]52`, `${ESC}[?1049`, "\x9b", `${ESC}[3`.concat("1m"), `${ESC}[36m`])
    expect(terminal.raw()).not.toContain(obeyed);
});

test("keys and commands choose the mode, the model and the level; several lines and !command reach the model", async () => {
  const { model, terminal } = await startChat({
    models: [{}, { id: "deep", reasoning: true }],
    files: { ".env": "KEY=hush" },
  });
  terminal.press("BTab");
  await terminal.shows("accept-edits ·");
  terminal.type("/mode");
  await terminal.shows("Choose the model");
  terminal.press("l", "Enter");
  await terminal.shows("Which model?");
  terminal.send("deep");
  await terminal.shows("test/deep · thinking medium");
  terminal.press("C-t");
  await terminal.shows("thinking high");
  terminal.send("!echo $((6 * 7)); exit 3");
  await terminal.shows(/42\s+\(exit code 3\)/);
  terminal.type("one");
  terminal.press("C-j");
  terminal.send("two\nsee @.env");
  const { text, model: id } = await model.waitForRequest();
  expect([id, text]).toEqual(["deep", expect.stringMatching(/42.*one\ntwo\nsee @\.env/s)]);
  expect(text).not.toContain("hush");
});

test("a form is asked field by field, and subagents stand under their task", async () => {
  const { model, terminal } = await startChat({
    files: { "a.txt": "A" },
    extension: `pi.registerCommand("signup", { async handler(_args, ctx) {
      const properties = { age: { type: "integer", minimum: 18 }, admin: { type: "boolean" }, tags: { type: "array", items: { type: "string", enum: ["red", "blue"] } } };
      ctx.reply(JSON.stringify(await ctx.ui.form("New user", { type: "object", properties, required: ["age"] })));
    } });`,
  });
  terminal.send("/signup");
  await terminal.shows(/New user\s+age/);
  terminal.send("7");
  await terminal.shows("18");
  terminal.send("0");
  await terminal.shows("admin");
  terminal.press("Down", "Enter");
  await terminal.shows("Space ticks");
  terminal.press("Down", "Space", "Enter");
  await terminal.shows(/Send.*age: 70.*admin: Yes.*tags: blue/s);
  terminal.press("Enter");
  await terminal.shows('{"action":"accept","content":{"age":70,"admin":true,"tags":["blue"]}}');

  model.reply(
    call("task", { description: "Look around", prompt: "Read a.txt" }),
    call("read", { path: "a.txt" }),
    "It holds A.",
    "Found.",
  );
  terminal.send("Go.");
  await terminal.shows(/✓ [^\n]*Look around\n +✓ Read a\.txt\n +It holds A\..*Found\./s);
});

test("with no credentials it offers the sign-in, and the picker finds an earlier session", async () => {
  const scratch = createScratch();
  const server = await new TestModel(llamaServer()).listen();
  scratch.defer(() => server.close());
  const terminal = openTerminal(scratch, [], { env: { PI_HOST_SERVERS: server.url } });
  await terminal.shows(/Which provider\?.*→ llama-server \(running/s);
  terminal.press("Enter");
  await terminal.shows("ask · llama-server/tiny.gguf");
  server.reply("First answer.");
  terminal.send("The first topic");
  await terminal.shows("First answer.");
  await terminal.lacks("Working");
  terminal.send("/new");
  await terminal.lacks("First answer.");
  terminal.send("/resume");
  await terminal.shows(/Which session\?.*The first topic/s);
  terminal.press("Enter");
  await terminal.shows("First answer.");
});

test("steering, printing and a picker leave a long answer running, and the scrollback whole", async () => {
  const { model, terminal } = await startChat({
    models: [{}, { id: "deep" }],
    extension: `pi.on("input", () => void process.stdout.write("one\\ntwo\\n"));`,
  });
  const held = Promise.withResolvers();
  const lines = (word: string) => Array.from({ length: 100 }, (_, at) => `${word} ${at}`).join("\n");
  model.reply({ text: lines("row"), hold: held.promise }, "Steered.");
  terminal.send(lines("pasted"));
  await terminal.shows(/pasted 29\n +… [\d,]+ more characters.*· one\n +two.*row 99/s);
  terminal.send("Use tabs");
  await terminal.shows(/row 99.*› Use tabs/s);
  terminal.press("C-l");
  await terminal.shows("Which model?");
  terminal.press("Escape");
  await terminal.lacks("Which model?");
  held.resolve();
  await terminal.shows(/row 99.*› Use tabs.*Steered\./s);
  expect(model.lastRequest.text).toContain("pasted 99");
  expect(terminal.raw()).not.toContain(`${ESC}[3J`);

  await terminal.lacks("Working");
  terminal.send("/model test/deep");
  await terminal.shows("· test/deep");
  terminal.send("/new");
  await terminal.lacks("Steered.");
  await terminal.shows("· test/deep");
});

test("calls that do not fit the window are counted", async () => {
  const { model, terminal } = await startChat();
  const calls = Array.from({ length: 14 }, () => ({ name: "task", args: { description: "Look", prompt: "Look." } }));
  terminal.tmux("resize-window", "-y", "14");
  model.fallback = { hold: true };
  model.reply({ calls });
  terminal.send("Go.");
  await terminal.shows(/… and \d+ more calls/);
});

test("a subagent's question names it, and a failed /compact is told once", async () => {
  const { model, terminal } = await startChat();
  const task = call("task", { description: "Tidy up", prompt: "Tidy." });
  model.reply(task, call("bash", { command: "touch a" }), "Tidied.", `${"word ".repeat(200)}Finished.`);
  terminal.send("Go.");
  await terminal.shows(/The subagent "Tidy up" asks: touch a.*Allow/s);
  terminal.press("y");
  await terminal.shows("Finished.");
  await terminal.lacks("Working");
  model.fallback = { error: { status: 400, message: "No summary today" } };
  terminal.send("/compact");
  await terminal.shows(/Compaction failed.*No\s+summary\s+today/s);
  terminal.send("/jobs");
  await terminal.shows("There are no background jobs.");
  expect(terminal.text().match(/No\s+summary\s+today/g)).toHaveLength(1);
});

test("an extension that loops gives the terminal back, and the screen returns when it ends", async () => {
  const { scratch, terminal } = await startChat({
    extension: `pi.registerCommand("spin", { handler(_args, ctx) {
      while (!process.getBuiltinModule("node:fs").existsSync("go"));
      ctx.reply("Free.");
    } });`,
  });
  terminal.send("/spin");
  await terminal.shows(/An extension blocks the agent at/);
  const device = terminal.tmux("display", "-p", "#{pane_tty}").trim();
  expect(execFileSync("sh", ["-c", 'stty -a <"$0"', device], { encoding: "utf8" })).toMatch(/\sisig/);
  scratch.write("go", "");
  await terminal.shows("Free.");
  terminal.press("C-d");
  await terminal.shows("exit 0 restored");
});

test("Ctrl+Z gives the shell its terminal, and fg takes it again", async () => {
  const { scratch, terminal } = await startChat();
  terminal.tmux("new-window", "PS1='prompt> ' bash --norc");
  await terminal.shows("prompt>");
  terminal.type(`'${process.execPath}' '${COMMAND}'\n`);
  await terminal.shows("test/model");
  terminal.press("C-z");
  await terminal.shows(/Stopped.*prompt>/s);
  terminal.type("fg\n");
  await terminal.lacks("Stopped");
  terminal.send("/keys");
  await terminal.shows("Shift+Tab");
  expect(scratch.read(join(REPOSITORY, "docs/terminal.md"))).toContain(KEYS);
  terminal.press("C-d");
  await terminal.shows("prompt>");
});

test("the terminal is given back after a signal during a question, and after a failed start", async () => {
  const { model, terminal } = await startChat();
  model.reply(call("bash", { command: "touch a" }));
  terminal.send("Go.");
  await terminal.shows("Reject, and say why");
  process.kill(terminal.pid(), "SIGTERM");
  await terminal.shows("exit 143 restored");
  expect(terminal.tmux("display", "-p", "#{cursor_flag}").trim()).toBe("1");
  expect(terminal.raw().lastIndexOf("[?2004l")).toBeGreaterThan(terminal.raw().lastIndexOf("[?2004h"));

  const scratch = createScratch();
  await startModel(scratch);
  await openTerminal(scratch, ["--session", "none"]).shows(/pi-host: .*session.*exit 2 restored/s);
});

test("a long conversation stays whole in the scrollback, also after a resize and Ctrl+O", async () => {
  const { model, terminal } = await startChat();
  const lines = Array.from({ length: 900 }, (_, index) => `row-${index}`);
  const expectWhole = (count: number) =>
    expect.poll(() => terminal.text().match(/row-\d+/g), { timeout: 30_000 }).toEqual(lines.slice(0, count));
  for (const end of [300, 600, 900]) {
    model.reply(lines.slice(end - 300, end).join("\n"));
    terminal.send("More.");
    await expectWhole(end);
    await terminal.lacks("Working");
  }
  for (const redraw of [() => terminal.tmux("resize-window", "-y", "20"), () => terminal.press("C-o")]) {
    const written = terminal.raw().length;
    redraw();
    await expect.poll(() => terminal.raw().slice(written), { timeout: 30_000 }).toContain("row-0");
    await expectWhole(900);
  }
  terminal.type("still typing");
  await terminal.shows(/row-899\s+─+\nstill typing\s*\n─+\nask/);
});
