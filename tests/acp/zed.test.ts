import { expect, test } from "vitest";
import { choose, createScratch, runCommand, startAgent, startSession } from "../support/index.ts";

const call = (name: string, args: object) => ({ calls: [{ name, args }] });
const scripted = { profile: "zed", settings: { model: "offline/scripted" } };
const lastQuestion = (agent) => agent.requests("session/request_permission").at(-1).toolCall;
const textsOf = ({ content }) => content.map((item) => item.content?.text ?? item.type);
const terminalText = ({ updates }) => updates.map((update) => update._meta?.terminal_output?.data ?? "").join("");

test("with no model the reason is shown and logged, and Zed's own form of sign-in works", async () => {
  const scratch = createScratch();
  const agent = await startAgent(scratch, { profile: "zed" });
  const session = await agent.newSession();
  expect(await agent.request("auth/status")).toEqual({ state: "unauthenticated", accounts: [] });
  await expect(session.prompt("Hello")).rejects.toMatchObject({ code: -32000 });
  expect(session.notices).toEqual([expect.stringContaining("No model is configured")]);
  expect(scratch.log()).toContain("No model is configured");

  const [{ type, _meta }] = agent.initialized.authMethods;
  const { command, args, env } = _meta["terminal-auth"];
  expect([type, env.PI_HOST_HOME]).toEqual([undefined, scratch.home]);
  const signIn = await runCommand(scratch, [...args, "anthropic"], {
    command: [command],
    env,
    input: "sk-ant-a-key\n",
  });
  expect(signIn.code).toBe(0);
  expect(await agent.request("auth/status")).toEqual({ state: "authenticated", accounts: [{ label: "anthropic" }] });
});

test("no key reaches the sign-in's form, a refusal or the log", async () => {
  const key = "zq81hhs7Kkw02mmxp4aa";
  const { agent, model, scratch } = await startSession({
    profile: "zed",
    env: { PI_HOST_SERVERS: `http://me:${key}@127.0.0.1:9` },
  });
  const models = JSON.parse(scratch.read(`${scratch.home}/models.json`));
  models.providers.test.apiKey = key;
  scratch.write(`${scratch.home}/models.json`, JSON.stringify(models));
  model.reply({ error: { status: 401, message: `Wrong key ${key}` } });
  await expect((await agent.newSession()).prompt("Hello")).rejects.toThrow("Wrong key [redacted]");
  await agent.request("auth/status");
  expect(JSON.stringify(agent.frames) + scratch.log()).not.toContain(key);
});

test("an error has no data, which Zed would print, and a refused key is explained as no word of the model's", async () => {
  const { model, session } = await startSession({ profile: "zed" });
  model.reply({ error: { status: 400, message: "Too odd" } }, { error: { status: 401, message: "Wrong key" } });
  const error = await session.prompt("Hello").catch((failure) => failure);
  expect([error.message, error.data]).toEqual([expect.stringContaining("Too odd"), undefined]);
  await expect(session.prompt("Hello")).rejects.toMatchObject({ code: -32000 });
  expect(session.updates.at(-1).content.text).toMatch(/^> \*\*Error:\*\* .*Wrong key/);
});

test("a question shows a script as written, whole and once", async () => {
  const command = `for name in a b; do\n  touch "$name"\ndone # ${"long ".repeat(100)}\u202eend`;
  const shown = command.replace("\u202e", "\\u202e");
  const zed = await startSession(scripted);
  await zed.session.call("bash", { command, timeout: 9 });
  expect(lastQuestion(zed.agent).title).toBe(shown);
  expect(textsOf(lastQuestion(zed.agent))).toEqual(['```json\n{\n  "timeout": 9\n}\n```']);

  const other = await startSession({ ...scripted, profile: "emacs" });
  await other.session.call("bash", { command });
  expect(lastQuestion(other.agent).title).not.toContain("\n");
  expect(textsOf(lastQuestion(other.agent))).toEqual([`\`\`\`sh\n${shown}\n\`\`\``]);
});

test("refused, background and interrupted calls are replayed as they were live", async () => {
  const { agent, model, session, restart } = await startSession({
    profile: "zed",
    settings: { permissions: { deny: ["Bash(touch *)"] } },
  });
  const commands = ["touch a\ntouch b", "true", "mkdir c\nmkdir d"];
  model.reply(
    call("bash", { command: commands[0] }),
    call("bash", { command: commands[1], background: true }),
    "Done.",
  );
  await session.prompt("One");
  agent.handle("session/request_permission", choose("reject_once"));
  model.reply(call("write", { path: "a.txt", content: "a" }), "Done.");
  await session.prompt("Two");
  const asked = Promise.withResolvers();
  agent.handle("session/request_permission", () => new Promise(asked.resolve));
  model.reply(call("bash", { command: commands[2] }));
  session.prompt("Three");
  await asked.promise;
  await agent.crash();

  const { shown } = await restart();
  expect(shown.toolCalls.map(({ title }) => title)).toEqual([commands[0], commands[1], "Write a.txt", commands[2]]);
  for (const each of [session.shown, shown]) expect(terminalText(each)).toMatch(/Bash\(touch \*\).*Started job 1/s);
  expect(terminalText(shown)).toMatch(/Interrupted\.$/);
});

test("a plan stands apart from its command, keeps its code, and keeps its answer", async () => {
  const { agent, model, session, restart } = await startSession({ profile: "zed" });
  const plan = "Add `Box<T>`.\n\n```ts\nlist[0](1);\n```";
  model.reply(call("submit_plan", { plan }), "Done.");
  const { updates, userText } = await session.prompt("/plan a box");
  expect(userText).toBe("\n\na box");
  const question = lastQuestion(agent);
  expect(textsOf(question)).toEqual([plan]);
  expect(updates.findLast(({ toolCallId }) => toolCallId === question.toolCallId).title).toMatch(
    /^You answered “Yes”: Approve/,
  );

  model.reply({ error: { status: 400, message: "No" } });
  await session.prompt("Unanswered").catch(() => {});
  await session.prompt("Next");
  await agent.close();
  expect((await restart()).shown).toMatchObject({
    userText: "a boxUnanswered\n\nNext",
    toolCalls: [{ title: "The plan was approved" }],
  });
});

test("a long question is shown whole, a title stays plain, and a subagent's call names it", async () => {
  const { agent, model, session } = await startSession({ profile: "zed", files: { "__init__.py": "" } });
  const question = `${"Which of the many databases ".repeat(4)}is it?`;
  model.reply(
    call("ask_user", { questions: [{ question, options: ["One", "Two"] }] }),
    call("task", { description: "Survey", prompt: "Look" }),
    call("read", { path: "__init__.py" }),
    call("bash", { command: "ls" }),
  );
  const { toolCalls } = await session.prompt("Go");
  expect(textsOf(lastQuestion(agent))).toEqual([question]);
  expect(toolCalls.slice(1).map(({ title }) => title)).toEqual([
    "Survey",
    "Survey: Read \\_\\_init\\_\\_.py",
    "# Survey\nls",
  ]);
});
