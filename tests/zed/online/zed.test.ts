import { expect, test, vi } from "vitest";
import { everythingOverStdio } from "../../acp/real-servers.ts";
import { createScratch, eventually, PROFILES, processesWith, startModel, TestModel } from "../../support/index.ts";
import { Zed } from "./zed.ts";

vi.setConfig({ testTimeout: 300_000 });

const call = (name: string, args: object) => ({ calls: [{ name, args }] });

async function startThread({ settings = {}, ofZed = {} } = {}) {
  const scratch = createScratch();
  const model = await startModel(scratch);
  scratch.settings(settings);
  const zed = await new Zed(scratch).start(ofZed);
  await zed.open("F6");
  return { scratch, model, zed };
}

test("files are saved as written or as formatted, commands give their true output, and Zed's MCP server answers", async () => {
  const { command, args } = everythingOverStdio();
  const upperCase = { external: { command: "tr", arguments: ["a-z", "A-Z"] } };
  const { scratch, model, zed } = await startThread({
    settings: { mode: "allow-all" },
    ofZed: {
      context_servers: { everything: { command, args } },
      languages: { Markdown: { format_on_save: "on", formatter: upperCase } },
    },
  });
  expect(zed.frames.items[0].params.clientCapabilities).toEqual(PROFILES.zed.capabilities);
  model.reply(
    call("write", { path: "__notes__.md", content: "one\n" }),
    call("write", { path: "__notes__.md", content: "two\n" }),
    call("edit", { path: "__notes__.md", edits: [{ oldText: "TWO", newText: "three" }] }),
    call("write", { path: "dos.bat", content: "a\r\nb\r\n" }),
    "Written.",
    call("bash", { command: "seq 1 150000" }),
    call("bash", { command: "printf 'before\\n\\033[2J\\033[Hafter\\n'" }),
    "Ran.",
  );
  await zed.prompt("Write the files");
  await zed.screenshot("edits");
  expect([scratch.read("__notes__.md"), scratch.read("dos.bat")]).toEqual(["THREE\n", "a\r\nb\r\n"]);
  expect(model.lastRequest.toolResults[0]).toContain("+ONE");

  await zed.prompt("Run the commands");
  await zed.screenshot("commands");
  const [numbers, cleared] = model.lastRequest.toolResults.slice(-2);
  expect(numbers).toMatch(/^1\n2\n.*\n150000\n/s);
  expect(cleared).toMatch(/before.*after/s);

  model.reply(call("mcp__everything__echo", { message: "hello" }), "Echoed.");
  await zed.prompt("Use the server");
  expect(model.lastRequest.toolResults.at(-1)).toContain("Echo: hello");
});

test("questions are answered, and History opens the thread that a hidden view still holds", async () => {
  const { scratch, model, zed } = await startThread({ settings: { permissions: { deny: ["Bash(mkdir *)"] } } });
  const command = "for name in one two; do\n  echo \"*$name*\" | tee $name.txt\ndone\n: '\n```\n<!-- a\n'";
  model.reply(call("bash", { command }), call("bash", { command: "mkdir refused" }), "Done.");
  let turn = await zed.send("Run the script");
  expect((await zed.answer("Allow", "script")).title).toBe(command);
  await turn.ended;
  await zed.screenshot("refused");
  expect([scratch.exists("two.txt"), scratch.exists("refused")]).toEqual([true, false]);

  turn = await zed.send("/undo ");
  await zed.answer("Take them back", "undo");
  await turn.ended;
  expect(scratch.exists("two.txt")).toBe(false);

  model.reply(
    call("ask_user", { questions: [{ question: "Which database?", options: ["SQLite", "Postgres"] }] }),
    call("submit_plan", { plan: "1. Add `Store<T>`\n2. Test it\n\n```ts\nstores[0](1);\n```" }),
    call("task", { description: "Survey", prompt: "Look around" }),
    call("grep", { pattern: "__init__" }),
    call("bash", { command: "ls" }),
    "Nothing is there.",
    call("bash", { command: "sleep 600", background: true }),
    "Done.",
  );
  turn = await zed.send("/plan a store");
  await zed.answer("Postgres", "ask-user");
  await zed.answer("Yes", "plan");
  await zed.answer("Allow", "job");
  await turn.ended;
  expect(model.lastRequest.text).toMatch(/A: Postgres.*approved this plan.*Started job 1/s);
  await zed.prompt("/jobs stop all");
  await zed.screenshot("live");

  await zed.open("ctrl+shift+h", "Return");
  await zed.screenshot("replay");
  await zed.click(864, 478); // Unfolds the last command.
  await zed.screenshot("replay-unfolded");
  expect(zed.frames.items.filter(({ method }) => method === "session/load")).toHaveLength(1);
  expect((await zed.prompt("Go on")).result.stopReason).toBe("end_turn");
  expect(model.lastRequest.text).toMatch(/a store.*Go on/s);

  model.reply({ text: "Thinking", hold: true }, { error: { status: 400, message: "The request is too odd" } });
  turn = await zed.send("Wait");
  await zed.press("Escape");
  expect((await turn.ended).result.stopReason).toBe("cancelled");
  expect((await zed.prompt("Fail")).error.message).toContain("too odd");
  await zed.screenshot("error");
});

test("with no credentials, Authenticate leads to a sign-in in Zed's terminal and then to a thread that works", async () => {
  const scratch = createScratch();
  const zed = await new Zed(scratch).start();
  await zed.open("F6");
  expect((await zed.prompt("Hello")).error.code).toBe(-32000);
  await zed.screenshot("no-model");

  const model = await new TestModel().listen();
  scratch.defer(() => model.close());
  scratch.writeHome("models.json", { providers: { anthropic: { baseUrl: model.url } } });
  await zed.click(805, 562); // Authenticate
  await zed.screenshot("authenticate");
  await zed.click(815, 708); // Sign in to a model provider
  await eventually(() => expect(processesWith(scratch.root).some(({ command }) => / login$/.test(command))).toBe(true));
  for (const answer of ["anthropic", ""]) {
    await zed.screenshot("sign-in");
    if (answer) await zed.type(answer);
    await zed.press("Return");
  }
  await zed.screenshot("sign-in");
  await zed.type("sk-ant-a-key");
  await zed.open("Return");
  expect((await zed.prompt("Hello")).result.stopReason).toBe("end_turn");
  expect(model.lastRequest.headers["x-api-key"]).toBe("sk-ant-a-key");
});

test("the screen that Getting started shows", async () => {
  const { scratch, model, zed } = await startThread({ settings: { mode: "accept-edits" } });
  scratch.write("src/total.js", "export function total(prices) {\n  return prices.reduce((a, b) => a + b);\n}\n");
  model.reply(
    call("read", { path: "src/total.js" }),
    {
      text: "`reduce` throws on an empty list, because it has no start value.",
      ...call("edit", { path: "src/total.js", edits: [{ oldText: "a + b)", newText: "a + b, 0)" }] }),
    },
    call("bash", { command: "npm test" }),
  );
  await zed.send("The total of an empty cart crashes. Fix it.");
  await zed.frames.find(({ method }) => method === "session/request_permission");
  await zed.screenshot("getting-started");
  expect(scratch.read("src/total.js")).toContain("a + b, 0");
});
