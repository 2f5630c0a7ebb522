import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { activateToolsOnDemand } from "../src/on-demand/index.ts";
import { image, logOf } from "./conversation.ts";
import { start, text } from "./support.ts";

const tool = (name, rest) => ({
  name,
  description: name,
  parameters: { type: "object" },
  execute: () => text(name),
  ...rest,
});
const deferred = (namespace, name, description) =>
  tool(`mcp__${namespace}__${name}`, { description, exposure: "deferred", namespace: { name: `mcp__${namespace}` } });

const TOOLS = [
  deferred("tracker", "create_issue", "Opens a new issue"),
  deferred("tracker", "close_issue", "Closes an issue"),
  {
    ...deferred("mail", "send", "Sends an email about an issue"),
    namespace: { name: "mcp__mail", description: "Work\nmail." },
  },
  tool("add", {
    parameters: z.object({ a: z.number(), b: z.number() }),
    outputSchema: z.object({ sum: z.number() }),
    execute: (_id, { a, b }) => ({ ...text(`It is ${a + b}`), structuredContent: { sum: a + b } }),
  }),
  tool("photo", { execute: () => ({ content: [image] }) }),
  tool("secret", { exposure: "hidden" }),
];

async function startWith(tools, options) {
  const host = await start(activateToolsOnDemand, options);
  await host.activate((pi) => tools.forEach(pi.registerTool), { name: "owner" });
  return {
    ...host,
    declared: async () => (await host.nextTurn()).tools.map(({ name }) => name),
    script: (code, rest, signal) => host.callTool("codemode", { code, ...rest }, signal),
  };
}

describe("tool_search", () => {
  test("costs nothing while no tool is deferred", async () => {
    const host = await startWith([tool("plain")]);
    expect(await host.declared()).toEqual(["codemode", "plain"]);
    expect((await host.nextTurn()).promptSections).toEqual([]);
  });

  test("declares what it finds after the other tools, and the prompt stays the same", async () => {
    const host = await startWith(TOOLS);
    const before = await host.nextTurn();
    expect(before.promptSections[0].split("\n").slice(-2)).toEqual([
      "- mcp__mail (1 tool): Work mail. Tools: send",
      "- mcp__tracker (2 tools): close_issue, create_issue",
    ]);
    const found = await host.callTool("tool_search", { query: "open new issues", limit: 1 });
    expect(found.text).toContain("- mcp__tracker__create_issue: Opens a new issue");
    expect(await host.declared()).toEqual([...before.tools.map(({ name }) => name), "mcp__tracker__create_issue"]);
    expect((await host.nextTurn()).promptSections).toEqual(before.promptSections);
  });

  test("takes exact names and a namespace, and never finds a hidden tool", async () => {
    const host = await startWith(TOOLS);
    const search = async (input) => host.callTool("tool_search", input);
    const names = ["mcp__mail__send", "mcp__tracker__close_issue"];
    expect((await search({ query: names.join(", ") })).result.details.tools).toEqual(names);
    expect((await search({ query: "issue", namespace: "Mail" })).result.details.tools).toEqual([names[0]]);
    expect((await search({ query: "issue", namespace: "chat" })).text).toMatch(/These do: mcp__mail, mcp__tracker/);
    expect((await search({ query: "secret" })).text).toMatch(/No further tool matches/);
  });

  test("the section names every one of many namespaces and stays small", async () => {
    const describeAtLength = (name) => ({
      exposure: "deferred",
      namespace: { name, description: "word ".repeat(999) },
    });
    const host = await startWith(Array.from({ length: 256 }, (_, n) => tool(`t${n}`, describeAtLength(`server${n}`))));
    const [section] = (await host.nextTurn()).promptSections;
    expect(section.match(/^- server/gm)).toHaveLength(256);
    expect(section.length).toBeLessThan(11_000);
  });
});

describe("codemode", () => {
  test("gets text, structured content and images, and gives output in order", async () => {
    const { result } = await (await startWith(TOOLS)).script(`
      const sum = await tools.add({ a: 1, b: 2 });
      console.log(sum.text, (await tools.mcp__mail__send()).text);
      image((await tools.photo()).images[0]);
      return sum.structuredContent;`);
    expect(result.content).toEqual([...text("It is 3 mcp__mail__send").content, image, ...text('{"sum":3}').content]);
  });

  test("runs a script that came in a Markdown fence", async () => {
    expect((await (await startWith([])).script("```js\nreturn `a${1}`\n```")).text).toBe("a1");
  });

  test("discovers tools, but neither hidden ones nor itself", async () => {
    const host = await startWith(TOOLS);
    const { text } = await host.script(`
      console.log(await api("add", { query: "send email" }));
      return ALL_TOOLS.map(({ name }) => name).join(" ");`);
    expect(text).toMatch(/add\(.*a: number.*structuredContent: \{ sum: number/s);
    expect(text).toMatch(/Sends an email/);
    expect(text.split("\n").at(-1)).toMatch(/^add mcp__mail__send \S+ \S+ photo$/);
  });

  test("runs calls side by side up to its limit", async () => {
    const full = Promise.withResolvers();
    let running = 0;
    let most = 0;
    const execute = async () => {
      most = Math.max(most, ++running);
      if (running === 3) full.resolve();
      await full.promise;
      return text(String(running--));
    };
    const host = await startWith([tool("meet", { execute })], { limits: { parallelScriptCalls: 3 } });
    expect((await host.script("return (await Promise.all(Array(9).fill().map(() => tools.meet()))).length")).text).toBe(
      "9",
    );
    expect(most).toBe(3);
  });

  test("a blocked call throws in the script, and a failure keeps the output and names the line", async () => {
    const host = await startWith(TOOLS);
    await host.activate(
      (pi) => void pi.on("tool_call", (e) => ({ block: e.toolName === "photo", reason: "No photos" })),
    );
    const outcome = await host.script("await tools.photo().catch((e) => console.log(e.message));\nnull.x;");
    expect(outcome.isError).toBe(true);
    expect(outcome.text).toMatch(/No photos.*The script failed: TypeError.*codemode.js:2.*not undone/s);
  });

  test.each([
    ["time", "for (;;) {}", { scriptSeconds: 0.2 }, /stopped at its time limit of 0.2 s/],
    ["memory", "const a = []; for (;;) a.push(new Uint8Array(1e6))", { scriptMemoryBytes: 2e7 }, /out of memory/],
    ["output", 'for (;;) console.log("x".repeat(4e6))', {}, /The script failed: RangeError/],
    ["call", "for (;;) await tools.photo()", { scriptCalls: 5 }, /stopped at its limit of 5 calls/],
  ])("is stopped at its %s limit", async (_, code, limits, message) => {
    const { isError, text } = await (await startWith(TOOLS, { limits })).script(code);
    expect(isError).toBe(true);
    expect(text.slice(-1000)).toMatch(message);
  });

  test("its clock stands while the user is asked", async () => {
    const execute = async (_id, _params, _signal, _update, ctx) => text(String(await ctx.ui.confirm("Go on?")));
    const host = await startWith([tool("ask", { execute })]);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    host.answer(() => Boolean(vi.advanceTimersByTime(3_600_000)));
    expect((await host.script("return (await tools.ask()).text")).text).toBe("true");
  });

  test("cancel reaches the calls that are under way", async () => {
    const cancel = new AbortController();
    let nested: AbortSignal | undefined;
    const execute = (_id, _params, signal) => {
      nested = signal;
      cancel.abort();
      return new Promise(() => {});
    };
    const host = await startWith([tool("hang", { execute })]);
    expect((await host.script("await tools.hang()", {}, cancel.signal)).text).toMatch(/Cancelled/);
    expect(nested?.aborted).toBe(true);
  });

  test("says so when it ended without awaiting a call", async () => {
    const host = await startWith([tool("hang", { execute: () => new Promise(() => {}) })]);
    const { text } = await host.script("async function main() { await tools.hang(); } main();");
    expect(text).toMatch(/ended with 1 call under way, now cancelled.*Await/);
  });

  test("keeps stored values in the session's log", async () => {
    const data = { version: 1, set: { count: 1, old: true }, delete: [] };
    const host = await startWith([], { entries: logOf({ type: "custom", customType: "script-store", data }) });
    await host.script('store("count", load("count") + 1); store("old", undefined)');
    expect(host.entries[1].data).toEqual({ version: 1, set: { count: 2 }, delete: ["old"] });
    expect((await host.script('return [load("count"), load("old"), typeof process]')).text).toBe(
      '[2,null,"undefined"]',
    );
  });
});
