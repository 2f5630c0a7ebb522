import { join } from "node:path";
import { expect, test } from "vitest";
import {
  callLine,
  choose,
  createScratch,
  eventually,
  runCommand,
  startSession,
  stdioServer,
} from "../support/index.ts";
import { SERVER_SIZES, toolsOf } from "./fixtures/catalogue.mjs";

const SERVER = join(import.meta.dirname, "fixtures/catalogue-server.mjs");
const serversNamed = (...names) => ({ mcpServers: names.map((name) => stdioServer(name, [SERVER, name])) });
const fullName = ({ server, name }) => `mcp__${server}__${name}`;

/** On a busy machine the servers may take longer than the one wait that a first prompt grants them. */
async function waitForTools(session, count) {
  await eventually(async () => {
    const [, listed, more = 0] = /`pi-mcp`.*?Tools: (.*?)(?: and (\d+) more)?\n/s.exec(
      (await session.prompt("/extensions")).text,
    );
    expect(listed.split(", ").length + Number(more)).toBe(count);
  });
}

async function call({ model, session }, name, args) {
  model.reply({ calls: [{ name, args }] });
  const turn = await session.prompt("Go");
  return { ...turn, result: model.lastRequest.toolResults.at(-1) };
}

test("with 11 servers and 309 tools the first request is small, and search and script each reach every tool", async () => {
  const names = Object.keys(SERVER_SIZES);
  const tools = names.flatMap(toolsOf);
  const context = await startSession({
    open: serversNamed(...names),
    settings: { mode: "allow-all" },
    models: [{ contextWindow: 1_000_000 }],
  });
  const { model, session } = context;
  await waitForTools(session, 309);

  const code = `
    const names = ALL_TOOLS.map(({ name }) => name).filter((name) => name.startsWith("mcp__"));
    const results = await Promise.all(names.map((name) => tools[name]({ id: 7 })));
    return results.map(({ structuredContent }) => structuredContent.tool);`;
  const scripted = await call(context, "codemode", { code });
  expect(JSON.parse(scripted.result).sort()).toEqual(tools.map(({ server, name }) => `${server}/${name}`).sort());

  const [first] = model.requests;
  expect(Buffer.byteLength(JSON.stringify(first.body))).toBeLessThan(40_000);
  const deferred = tools.filter((tool) => !first.toolNames.includes(fullName(tool)));
  for (const { server } of deferred) expect(first.system).toMatch(new RegExp(`^- \\S*${server} \\(\\d+ tools\\)`, "m"));

  for (let start = 0; start < deferred.length; start += 70) {
    const batch = deferred.slice(start, start + 70);
    const searches = batch.map(({ server, verb, noun }) => ({ query: `${verb} a ${server} ${noun}`, limit: 1 }));
    model.reply(
      { calls: searches.map((args) => ({ name: "tool_search", args })) },
      { calls: batch.map((tool) => ({ name: fullName(tool), args: { id: 1 } })) },
    );
    await session.prompt("Go");
    expect(model.requests.at(-2).toolNames).toEqual(expect.arrayContaining(batch.map(fullName)));
    expect(model.lastRequest.toolResults.slice(-batch.length)).toEqual(
      batch.map(({ server, name }) => expect.stringContaining(`${server} ran ${name}`)),
    );
  }
  expect(Math.max(...model.requests.map(({ tools }) => tools.length))).toBe(128);
  for (const { sent } of model.requests)
    expect([sent.system, sent.tools]).toEqual([first.sent.system, first.sent.tools]);
}, 120_000);

test("found tools stay declared after /reload and a restart, and removed ones cannot be reached", async () => {
  const settings = { tools: { remove: ["mcp__*__delete_*", "bash"] } };
  const context = await startSession({ open: serversNamed("tracker", "wiki"), settings });
  const { model, agent, session, restart } = context;
  await waitForTools(session, 70);

  await call(context, "tool_search", { query: "delete a record", limit: 16 });
  const declared = model.lastRequest.toolNames;
  expect(declared.length).toBeGreaterThan(model.requests[0].toolNames.length);
  expect(JSON.stringify(model.lastRequest.body)).not.toMatch(/delete_|"bash"/);

  const code = `
    console.log(await api({ query: "delete a record" }), await api("tracker"), ALL_TOOLS);
    for (const name of ["mcp__wiki__delete_record", "bash"]) {
      try { await tools[name]({ id: 1, command: "true" }); } catch { console.log("refused"); }
    }`;
  const { result, toolCalls } = await call(context, "codemode", { code });
  expect(result).toMatch(/create_record.*\nrefused\nrefused$/s);
  expect(result).not.toMatch(/delete_|"bash"/);
  expect(toolCalls).toHaveLength(1);

  const expectDeclared = async (reopened) => {
    await waitForTools(reopened, 70);
    await reopened.prompt("Again");
    expect(model.lastRequest.toolNames).toEqual(declared);
  };
  await session.prompt("/reload");
  await expectDeclared(session);
  await agent.close();
  await expectDeclared(await restart());
});

test("a script's calls pass the gates, are asked about one by one, and show under the script's card", async () => {
  const guard = `pi.on("tool_call", (event) => ({ block: event.toolName.includes("fetch"), reason: "Frozen" }));`;
  const context = await startSession({ open: serversNamed("design"), extensions: { guard } });
  const { agent, session, scratch } = context;
  await waitForTools(session, 14);
  agent.handle("session/request_permission", (request) =>
    choose(request.toolCall.kind === "edit" ? "reject_once" : "allow_once")(request),
  );

  const code = `
    const outcomes = await Promise.allSettled([
      tools.mcp__design__list_record({ id: 1 }),
      tools.mcp__design__create_record({ id: 2 }),
      tools.mcp__design__fetch_record({ id: 3 }),
      tools.write({ path: "a", content: "x" }),
    ]);
    return outcomes.map(({ value, reason }) => value?.structuredContent.id ?? reason.message);`;
  const { result, toolCalls } = await call(context, "codemode", { code });
  expect(JSON.parse(result)).toEqual([
    1,
    2,
    expect.stringContaining("Frozen"),
    expect.stringContaining("did not allow"),
  ]);
  expect(scratch.exists("a")).toBe(false);

  const [script, ...nested] = toolCalls;
  expect(nested.map(({ _meta }) => _meta.piAcp.parentToolCallId)).toEqual(Array(4).fill(script.toolCallId));
  expect(nested.map(({ status }) => status)).toEqual(["completed", "completed", "failed", "failed"]);
  const asked = agent.requests("session/request_permission").map(({ toolCall }) => toolCall.toolCallId);
  expect(asked.sort()).toEqual([nested[1].toolCallId, nested[3].toolCallId]);
});

test("an endless script is cancelled while another session goes on, and the next script runs", async () => {
  const context = await startSession();
  const { agent, session } = context;
  const endless = call(context, "codemode", { code: "await tools.ls(); for (;;) {}" });
  await session.waitForUpdate(({ status }) => status === "completed");
  expect((await (await agent.newSession()).prompt("Hello")).text).toBe("ok");
  session.cancel();
  expect((await endless).stopReason).toBe("cancelled");
  expect((await call(context, "codemode", { code: "return 6 * 7" })).result).toBe("42");
});

test("a headless run, which has no connection to keep it alive, outlasts its script's thread", async () => {
  const scratch = createScratch();
  scratch.write("a.txt", "needle");
  const prompt = callLine("codemode", { code: 'return (await tools.grep({ pattern: "need" })).text' });
  const { code, stdout } = await runCommand(scratch, ["run", "--model", "offline/scripted", prompt]);
  expect(stdout).toContain("a.txt\n1:needle");
  expect(code).toBe(0);
});

test("the first request stays under 40 KB when the declared tools use up the whole budget", async () => {
  const many = `for (let n = 0; n < 309; n++) {
    const namespace = { name: n < 50 ? "single" + n : "server" + (n % 9), description: "A service. ".repeat(40) };
    pi.registerTool(tool("tool_" + n, () => n, { description: "Does things. ".repeat(35), exposure: "auto", namespace }));
  }`;
  const { model, session } = await startSession({ extensions: { many } });
  await session.prompt("Hello");
  const { body, toolNames } = model.lastRequest;
  expect(toolNames.filter((name) => /^tool_\d/.test(name)).length).toBeLessThan(50);
  expect(Buffer.byteLength(JSON.stringify(body))).toBeLessThan(40_000);
});
