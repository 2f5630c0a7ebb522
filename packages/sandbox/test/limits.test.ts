import { expect, test } from "vitest";
import { activate, probe, testHost } from "./support.ts";

const MIB = 2 ** 20;

test.each([
  ["a loop that catches", "for (;;) try { for (;;); } catch {}"],
  ["a chain of promises", "for (;;) await 0;"],
  ["a regular expression", '/(a+)+$/.test("a".repeat(99) + "b")'],
  ["a loop of host calls", "for (;;) pi.getCommands();"],
  ["a loop that yields", "for (;;) { for (let i = 0; i < 3e6; i++); await new Promise((go) => setTimeout(go)); }"],
])("%s is stopped, and the user is told once", async (_, code) => {
  const host = testHost();
  const run = await probe(host, { limits: { cpuMs: 400 } });
  const message = "Extension guest was stopped, because it computed for more than 0.4 s without a rest.";
  await expect(run(code)).rejects.toThrow(message);
  await expect(run("return 1")).rejects.toThrow(message);
  expect(host.notices).toMatchObject([{ level: "error", text: `${message} /reload starts it again.` }]);
});

test("while one sandbox loops, another answers, and its session can be cancelled and closed", async () => {
  const busy = testHost();
  const spin = await probe(busy, { limits: { cpuMs: 600_000 } });
  const cancel = new AbortController();
  const spinning = spin('pi.notify("looping"); for (;;);', cancel.signal);
  await expect.poll(() => busy.notices.length, { timeout: 30_000 }).toBe(1);

  expect(await (await probe(testHost()))("return 6 * 7")).toBe(42);
  cancel.abort();
  await expect(spinning).rejects.toThrow("Cancelled");
  await busy.close();
});

test("work with rests between is not a loop", async () => {
  const run = await probe(testHost(), { limits: { cpuMs: 400 } });
  const bursts = `for (let i = 0; i < 12; i++) {
    for (const start = Date.now(); Date.now() - start < 50; );
    await new Promise((go) => setTimeout(go, 70));
  } return "done"`;
  expect(await run(bursts)).toBe("done");
});

test.each([
  ["objects", "const all = []; for (;;) try { all.push({ n: all.length }); } catch {}"],
  ["buffers", "const all = []; for (;;) all.push(new Uint8Array(1e6));"],
])("a hog of %s is stopped", async (_, code) => {
  const run = await probe(testHost(), { limits: { memoryBytes: 16 * MIB } });
  await expect(run(code)).rejects.toThrow("was stopped, because it used more than 16 MiB of memory");
});

test("one huge allocation and endless recursion are errors that it survives", async () => {
  const run = await probe(testHost(), { limits: { memoryBytes: 16 * MIB } });
  await expect(run("new Uint8Array(1e9)")).rejects.toThrow("out of memory");
  await expect(run("const dive = () => 1 + dive(); dive()")).rejects.toThrow(/stack/);
  expect(await run("for (let i = 0; i < 100; i++) new Uint8Array(1e6); return 1")).toBe(1);
});

test("an event that is too large for its memory fails that call, and does not stop it", async () => {
  const host = testHost();
  const source = `export default (pi) =>
    pi.on("input", ({ text }) => ({ action: "transform", text: text.slice(0, 1) }))`;
  await activate(host, source, { permissions: ["conversation"], limits: { memoryBytes: 16 * MIB } });
  const lengthAfter = async (text) => (await host.fire("input", { text, source: "interactive" })).text.length;
  expect(await lengthAfter("✓".repeat(4 * MIB))).toBe(4 * MIB);
  expect(await lengthAfter("✓".repeat(1.5 * MIB))).toBe(1.5 * MIB);
  expect(await lengthAfter("x".repeat(1.5 * MIB))).toBe(1);
  expect(host.notices).toMatchObject([{ text: expect.stringMatching(/too large for a sandbox, which takes 2 MiB/) }]);
});

test("it reads what it needs of a log that is larger than its memory", async () => {
  const entry = (id, body) => ({ id: `${id}`, parentId: null, timestamp: "", ...body });
  const said = (content) => ({ type: "message", message: { role: "user", content } });
  const entries = Array.from({ length: 100 }, (_, id) => entry(id, said("✓".repeat(id % 2 ? 200_000 : id))));
  entries.push(entry("last", { type: "custom", customType: "state", data: { n: [1] } }));
  const run = await probe(testHost({ entries }), { permissions: ["conversation"], limits: { memoryBytes: 16 * MIB } });
  const look = `const all = ctx.sessionManager.getEntries();
    const state = all.find((each) => each.customType === "state");
    return [all.length, all[64], all[65], state, state.data === state.data, Object.isFrozen(state.data.n)]`;
  expect(await run(look)).toEqual([101, entries[64], entries[65], entries[100], true, true]);
});

test("a loop in activate fails the activation", async () => {
  const host = testHost({ limits: { activationMs: 50_000 } });
  await expect(activate(host, "for (;;);", { limits: { cpuMs: 400 } })).rejects.toThrow(
    "Extension guest did not start: it computed for more than 0.4 s",
  );
  expect(host.notices).toEqual([]);
});

test("a pattern in a tool's JSON Schema runs on the extension's own time", async () => {
  const host = testHost();
  const source = `export default (pi) => pi.registerTool({ name: "slow", description: "", execute() {},
    parameters: { type: "object", properties: { text: { pattern: "(a+)+$" } } } })`;
  await activate(host, source, { limits: { cpuMs: 400 } });
  expect((await host.callTool("slow", { text: `${"a".repeat(99)}b` })).text).toMatch(/was stopped/);
});

test("a stopped gate blocks, and a stopped observer is silent", async () => {
  const host = testHost();
  const run = await probe(host, { permissions: ["conversation"], limits: { memoryBytes: 16 * MIB } });
  const hog = 'pi.on("tool_call", () => {}); pi.on("agent_start", () => {}); for (const a = []; ; ) a.push([]);';
  await expect(run(hog)).rejects.toThrow("was stopped");
  await host.fire("agent_start", {});
  expect(host.notices).toHaveLength(1);
  const call = { toolCallId: "1", toolName: "bash", input: {}, annotations: {}, owner: "shell" };
  expect(await host.fire("tool_call", call)).toMatchObject({ blocked: true, reason: expect.stringMatching(/stopped/) });
});

test("what it can pile up in the host is bounded", async () => {
  const host = testHost({ files: { "a.txt": "a" } });
  const limits = { handles: 50, transferBytes: 2000, outputsPerSecond: 5, lineLength: 200, concurrency: 2 };
  const run = await probe(host, { permissions: ["fs.read"], limits });
  await expect(run('return "x".repeat(2001)')).rejects.toThrow("can pass at most 2 KB at once");
  await expect(run("const a = {}; a.a = a; return a")).rejects.toThrow(/circular/);

  await run('for (let i = 0; i < 200; i++) pi.notify("x".repeat(300))');
  expect(host.notices.length).toBeLessThan(200);
  expect(host.notices[0].text).toHaveLength(200);

  expect(await run('return Promise.all(Array(40).fill("a.txt").map(pi.readFile))')).toHaveLength(40);
  expect(await run("for (let i = 0; i < 100; i++) clearTimeout(setTimeout(() => {}, 1e6)); return 1")).toBe(1);
  await expect(run("for (;;) setTimeout(() => {}, 1e6)")).rejects.toThrow("at most 50 registrations, timers and calls");
});

test("so are its definitions, its dialogs and the calls that it leaves unanswered", async () => {
  const host = testHost();
  const run = await probe(host, { limits: { definitionBytes: 200, dialogs: 1, unansweredCalls: 20 } });
  const define = 'pi.registerCommand("long", { description: "x".repeat(200), handler() {} })';
  await expect(run(define)).rejects.toThrow("may take at most 200 bytes");
  host.answer(() => new Promise(() => {}));
  await expect(run('pi.ui.confirm("First?"); await pi.ui.confirm("Second?")')).rejects.toThrow(
    "1 dialogs open at once",
  );
  const flood = 'pi.events.on("guest:x", () => new Promise(() => {})); for (;;) pi.events.emit("guest:x")';
  await expect(run(flood)).rejects.toThrow("because it left 20 calls unanswered");
});

test("it cannot ask for an endless wait", async () => {
  const host = testHost();
  const source = `export default (pi) => {
    pi.addTurnBarrier(() => new Promise(() => {}), { timeoutMs: Infinity });
    pi.on("turn_start", () => new Promise(() => {}), { timeoutMs: Infinity });
  }`;
  await activate(host, source, { limits: { waitMs: 10 } });
  await host.nextTurn();
  await host.fire("turn_start", { turnIndex: 0, timestamp: 0 });
  expect(host.notices.map((notice) => notice.text)).toEqual(Array(2).fill(expect.stringMatching(/within 10 ms/)));
});
