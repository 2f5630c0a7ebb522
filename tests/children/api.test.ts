import { expect, test } from "vitest";
import { runCommand, startSession } from "../support/index.ts";
import { bash, startScripted, task } from "./support.ts";

/** `/try CODE` answers with what the code gives, or with its error. */
const TRY = `
  import * as z from "zod";
  export function activate(pi) {
    pi.registerCommand("try", { async handler(code, ctx) {
      const answer = await new Function("pi", "ctx", "z", "return (async () => " + code + ")()")(pi, ctx, z).catch((error) => ({ code: error.code, error: error.message }));
      ctx.reply(JSON.stringify(answer ?? null));
    } });
  }`;
const PRICED = [{ cost: { input: 1_000, output: 0 } }, { id: "small" }];
const dollar = { input: 1_000, output: 1 };

async function start(scripts = {}, options = {}) {
  const started = await startScripted(scripts, {
    models: PRICED,
    ...options,
    extensions: { try: TRY, ...options.extensions },
  });
  const attempt = async (code: string) => JSON.parse((await started.session.prompt(`/try ${code}`)).text);
  return { ...started, attempt };
}

test("a completion gives a checked value, after one retry that quotes the fault", async () => {
  const { attempt, model, scratch, session } = await start();
  model.reply({ text: '{"safe":"yes"}', usage: dollar }, { text: 'Sure:\n```json\n{"safe":true}\n```', usage: dollar });
  const ask = `ctx.complete({ prompt: "Safe?", system: "Be strict.", maxTokens: 50, schema: z.object({ safe: z.boolean() }) })`;

  expect(await attempt(ask)).toMatchObject({ value: { safe: true }, usage: { input: 2_000, cost: { total: 2 } } });
  expect(model.lastRequest.system).toMatch(/^Be strict.*"safe"/s);
  expect(model.lastRequest.messages.at(-1).text).toContain("safe: Invalid input: expected boolean");
  expect(model.lastRequest.toolNames).toEqual([]);
  expect(JSON.stringify(model.lastRequest.body)).toMatch(/"max_(completion_)?tokens":50/);
  expect(await attempt("ctx.getUsage()")).toMatchObject({ input: 2_000, cost: 2 });
  expect(JSON.stringify(scratch.entries(session.id))).not.toContain("Safe?");

  model.reply("no", "never");
  expect(await attempt(ask)).toEqual({
    code: "invalid_result",
    error: expect.stringContaining("two tries: it is not JSON"),
  });
  model.reply("[1, 2]");
  const list = `ctx.complete({ model: "test/small", schema: { type: "array" }, prompt: [{ role: "user", content: "List", timestamp: 0 }] })`;
  expect((await attempt(list)).value).toEqual([1, 2]);
  expect(model.lastRequest.model).toBe("small");
});

test("bad input gets a clear error, and the session goes on", async () => {
  const { attempt, model, session, requestsOf } = await start({
    start: [{ calls: [task("x", { agent: "nobody" }), task("endless")] }],
    endless: [{ calls: [task("endless")] }],
  });
  const errorOf = async (code: string) => (await attempt(code)).error;

  expect(await errorOf(`ctx.complete({ prompt: "x", model: "no/such" })`)).toContain('There is no model "no/such"');
  expect(await errorOf(`ctx.runAgent({ prompt: "x", model: "no/such" })`)).toContain('There is no model "no/such"');
  expect(await errorOf(`ctx.runAgent({ prompt: " " })`)).toContain("prompt: it is empty");
  expect(await errorOf(`ctx.runAgent({ prompt: "x", maxturns: 1 })`)).toContain("maxturns");
  expect(await errorOf(`ctx.runAgent({ prompt: "x", tools: ["Bash(git *)"] })`)).toContain("takes a tool's name");
  expect(await errorOf(`ctx.runAgent({ prompt: "x", schema: z.object({ n: z.int() }) })`)).toContain("two tries");
  expect(await errorOf(`Promise.all(Array.from({ length: 40 }, () => ctx.runAgent({ prompt: "x" })))`)).toContain(
    "32 are running",
  );
  model.fallback = (
    (next) => (request) =>
      request.text === "fail" ? { error: { status: 400, message: "no" } } : next(request)
  )(model.fallback);
  expect(await attempt(`ctx.complete({ prompt: "fail" })`)).toMatchObject({ code: "provider_error" });
  expect(await attempt(`ctx.runAgent({ prompt: "fail" })`)).toMatchObject({ code: "provider_error" });

  const { text, stopReason } = await session.prompt("start");
  expect(stopReason).toBe("end_turn");
  expect(text).toContain('There is no agent "nobody". The agents are general, explore.');
  expect(text).toContain("nested only 3 deep");
  expect(requestsOf("endless")).toHaveLength(6);
});

test("a limit resolves with its reason, and every child counts in the session", async () => {
  const step = (n: number) => ({ text: `step ${n}`, calls: [bash(`echo ${n}`)], usage: dollar });
  const { attempt, session, restart, agent } = await start({
    loop: [1, 2, 3, 4, 5].map(step),
    boss: [{ calls: [task("loop")], usage: dollar }],
  });

  expect(await attempt(`ctx.runAgent({ prompt: "loop", maxTurns: 2 })`)).toMatchObject({
    text: "step 2",
    stopReason: "max_turn_requests",
  });
  // The budget covers the grandchild, and stops it too.
  expect(await attempt(`ctx.runAgent({ prompt: "boss", maxCost: 2.5 })`)).toMatchObject({
    stopReason: "max_cost",
    usage: { cost: { total: 3 } },
  });

  await agent.close();
  const { text } = await (await restart()).prompt("/session");
  expect(text).toContain("Subagents: 3");
  expect(text).toContain("Cost: $5.0000");
  expect(session.updates.findLast(({ sessionUpdate }) => sessionUpdate === "usage_update").cost.amount).toBe(5);
});

test("a child can inherit the conversation, be sent on, and be stopped alone", async () => {
  const { session, model } = await startSession({
    extensions: {
      fork: `
        pi.registerTool(tool("fork", async (...[, , , , ctx]) => (await ctx.runAgent({ prompt: "go on", context: "inherit", label: "twin" })).text, { annotations: { readOnlyHint: true } }));
        pi.on("agent_end", ({ messages }, ctx) => void (ctx.agent?.label === "twin" && messages[0].content[0].text === "go on" && ctx.agent.send("and more")), { children: true });
        pi.on("turn_start", (_, ctx) => void (ctx.agent?.label === "doomed" && ctx.abort()), { children: true });`,
    },
  });
  model.reply("noted", { calls: [{ name: "fork", args: {} }] }, "first", "second", { calls: [task("doomed")] }, "end");

  await session.prompt("remember 42");
  const { toolCalls, text, stopReason } = await session.prompt("fork now");

  const [, parent, , child] = model.requests;
  expect(child.messages.map((message) => message.text)).toEqual([
    "remember 42",
    "noted",
    "fork now",
    "go on",
    "first",
    "and more",
  ]);
  expect([child.sent.system, child.sent.tools]).toEqual([parent.sent.system, parent.sent.tools]);
  expect(child.toolNames).toEqual(
    parent.toolNames.filter((name) => !["todo", "submit_plan", "ask_user"].includes(name)),
  );
  expect(toolCalls.map(({ output }) => output)).toEqual(["second", "The subagent was cancelled"]);
  expect([text, stopReason]).toEqual(["end", "end_turn"]);
});

test("a handler's deadline stands still for a completion, and a cancel ends it", async () => {
  const { session, model } = await startSession({
    extensions: {
      slow: `pi.on("input", async (_, ctx) => {
        const deadline = pi.startDeadline(1);
        const expired = new Promise((resolve) => setTimeout(resolve, 300));
        const [{ text }] = await Promise.all([ctx.complete({ prompt: "rewrite" }), expired.then(() => pi.notify("late " + deadline.signal.aborted))]);
        return { action: "transform", text };
      }, { timeoutMs: 200 });`,
    },
  });
  model.reply({ text: "rewritten", hold: session.waitForNotice("late false") }, "ok", { hold: true });

  await session.prompt("original");
  expect(model.lastRequest.text).toBe("rewritten");

  const cancelled = session.prompt("again");
  const { closed } = await model.waitForRequest(2);
  session.cancel();
  expect((await cancelled).stopReason).toBe("cancelled");
  await closed;
});

test("an extension lists, adds and chooses models, and a reload keeps its provider's", async () => {
  const { attempt, model, scratch, session } = await start();
  const config = { api: "openai-completions", baseUrl: `${model.url}/v1`, models: [{ id: "deep", reasoning: true }] };
  scratch.extension(
    "own.mjs",
    `export const activate = (pi) => void pi.registerProvider("own", ${JSON.stringify(config)});`,
  );
  await session.prompt("/reload");

  expect(await attempt("(await pi.getModels()).map(({ id }) => id)")).toEqual(["model", "small", "deep", "scripted"]);
  expect(await attempt(`[await pi.setModel("no/such"), await pi.setModel("anthropic/claude-opus-4-5")]`)).toEqual([
    false,
    false,
  ]);
  expect(
    await attempt(`[await pi.setModel((await pi.getModels())[2]), pi.setThinkingLevel("high"), pi.getThinkingLevel()]`),
  ).toEqual([true, null, "high"]);
  await session.prompt("/reload");
  await session.prompt("hello");

  expect(model.lastRequest.body).toMatchObject({ model: "deep", reasoning_effort: "high" });
  expect(session.notices).toEqual([]);
});

test("run shows a child's calls, and keeps the answer when a child follows it", async () => {
  const { scratch } = await startScripted(
    { start: ["the answer"], review: [{ calls: [bash("echo reviewed")] }] },
    {
      extensions: {
        review: `pi.on("agent_end", async (_, ctx) => void (await ctx.runAgent({ prompt: "review", label: "Review" })));`,
      },
    },
  );

  const { stdout, stderr, code } = await runCommand(scratch, ["run", "start"]);

  expect([code, stdout]).toEqual([0, "the answer\n"]);
  expect(stderr).toMatch(/→ Review\n→ .*echo reviewed/);
});
