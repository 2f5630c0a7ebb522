import { describe, expect, test } from "vitest";
import { HOSTS } from "./hosts.ts";

describe.each(Object.entries(HOSTS))("in %s", (_, start) => {
  test("the option tool picks by name, glob and list, in any letter case", async () => {
    const { call, seen } = await start(`
      pi.registerTool(tool("other", () => text("ran")));
      for (const tool of ["Echo", "*the*", ["x", "ech*"], []]) pi.on("tool_call", () => void seen.push(tool), { tool });
      for (const [hook, tool] of [["input", "echo"], ["tool_call", "a b"]]) {
        try { pi.on(hook, () => {}, { tool }); } catch (error) { seen.push(error.code); }
      }`);
    expect(await seen()).toEqual(["invalid_argument", "invalid_argument"]);
    await call("echo");
    await call("other");
    expect(await seen()).toEqual(["Echo", ["x", "ech*"], "*the*"]);
  });

  test("user_waiting tells of a dialog, and not of a form that cannot be shown", async () => {
    const { command, seen } = await start(`
      pi.on("user_waiting", ({ kind, title }) => void seen.push(kind, title.includes("Sure?")));
      seen.push((await pi.ui.form("Name?", { type: "object", properties: {} })).action);
      pi.registerCommand("ask", { handler: (_args, ctx) => ctx.ui.confirm("Sure?") });`);
    await command("ask");
    expect(await seen()).toEqual(["unsupported", "dialog", true]);
  });

  test("a gate can change only the input, and a last gate nothing", async () => {
    const { call, seen } = await start(`
      pi.on("tool_call", ({ toolName, input }) => {
        seen.push(toolName, input.n);
        try { input.n = 3; } catch {}
      }, { order: "last" });
      pi.on("tool_call", (event) => {
        event.toolName = "read";
        event.input.n = 2;
      });`);
    expect(await call("echo", { n: 1 })).toBe('{"n":2}');
    expect(await seen()).toEqual(["echo", 2]);
  });

  test("a gate that throws, is late or returns an unknown key blocks, however often", async () => {
    const { call } = await start(`
      pi.on("tool_call", ({ input }) => {
        if (input.how === "throw") throw new Error("boom");
        if (input.how === "slip") return { blocked: true };
      });
      pi.registerTool(tool("late", () => text("ran")));
      pi.on("tool_call", () => new Promise(() => {}), { tool: "late", timeoutMs: 10 });`);
    expect(await call("echo", { how: "throw" })).toMatch(/subject failed in tool_call: boom/);
    expect(await call("echo", { how: "slip" })).toMatch(/wrong shape.*blocked/);
    for (let round = 0; round < 5; round++) expect(await call("late")).toMatch(/did not finish within 10 ms/);
  });

  test("a vote sees the final call, any deny wins, and one that fails holds the call back", async () => {
    const { call, seen } = await start(`
      pi.on("tool_permission", ({ input }) => {
        if (input.how === "throw") throw new Error("boom");
        return { deny: { decision: "deny", reason: "Not today" }, slip: { block: true } }[input.how];
      });
      pi.on("tool_permission", ({ input, card, owner, mode, permissions }) => void seen.push([input.n, card.title, owner, mode, permissions]));
      pi.on("tool_call", ({ input }) => { input.n = 2; });`);
    expect(await call("echo")).toBe('{"n":2}');
    expect(await call("echo", { how: "deny" })).toMatch(/not run.*Not today/);
    expect(await call("echo", { how: "throw" })).toMatch(/not run.*failed in tool_permission: boom/);
    expect(await call("echo", { how: "slip" })).toMatch(/not run.*wrong shape/);
    expect(await seen()).toEqual(Array(4).fill([2, "echo", "subject", "ask", "ask"]));
  });

  test("each call settles once, with its outcome, and each start has its end", async () => {
    const { call, seen } = await start(`
      pi.registerTool(tool("broken", () => { throw new Error("no"); }));
      pi.registerTool(tool("strict", () => text("ran"), { parameters: { type: "object", required: ["n"] } }));
      pi.registerTool(tool("outer", async (_id, _input, _signal, _update, ctx) => (await ctx.executeTool("echo", { block: true })).result));
      pi.on("tool_call", ({ input }) => ({ block: input.block }));
      pi.on("tool_execution_start", () => void seen.push("start"));
      pi.on("tool_execution_end", () => void seen.push("end"));
      pi.on("tool_settled", ({ outcome }) => void seen.push(outcome));`);
    for (const name of ["echo", "broken", "strict"]) await call(name);
    expect(await call("missing").catch(({ message }) => message)).toContain("There is no tool named missing");
    await call("outer");
    expect((await seen()).join(" ")).toBe("start end done start end failed invalid invalid start blocked end failed");
  });

  test("tool_result sees and clears the card and the details, and a failure that may be skipped drops only its own change", async () => {
    const { call, seen } = await start(`
      pi.registerTool(tool("rich", () => ({ ...text("a"), details: 1, card: { title: "t" } })));
      const look = ({ details, card }) => void seen.push({ details, card });
      pi.on("tool_result", look);
      pi.on("tool_result", () => ({ ...text("b"), details: null, card: null }));
      pi.on("tool_result", () => ({ content: "wrong" }), { onError: "skip" });
      pi.on("tool_result", look);`);
    expect(await call("rich")).toBe("b");
    expect(await seen()).toEqual([{ details: 1, card: { title: "t" } }, {}]);
  });

  test("a failure in tool_result withholds the result", async () => {
    const { call } = await start(`pi.on("tool_result", () => ({ content: "wrong" }));`);
    expect(await call("echo")).toMatch(/^The call did run, but its result is withheld/);
  });

  test("a handler that keeps hanging is skipped, unless it must not fail open", async () => {
    const { call, seen, notices } = await start(`
      const hang = (name) => () => new Promise(() => seen.push(name));
      pi.on("tool_result", hang("open"), { timeoutMs: 10, onError: "skip" });
      pi.on("tool_result", hang("closed"), { timeoutMs: 10, onError: "block" });`);
    for (let round = 0; round < 5; round++) expect(await call("echo")).toMatch(/did not finish/);
    expect((await seen()).join(" ")).toBe("open closed open closed open closed closed closed");
    expect(notices()).toContainEqual(expect.stringMatching(/subject missed 3 deadlines.*tool_result.*\/reload/));
  });

  test("a schema that was changed holds when the tool is registered again", async () => {
    const { call } = await start(`
      const parameters = { type: "object", required: ["a"] };
      const register = () => pi.registerTool(tool("shifting", () => text("ran"), { parameters }));
      const dispose = register();
      pi.registerTool(tool("shift", () => {
        dispose();
        parameters.required = ["b"];
        register();
        return text("shifted");
      }));`);
    expect(await call("shifting", { a: 1 })).toBe("ran");
    await call("shift");
    expect(await call("shifting", { a: 1 })).toMatch(/Invalid arguments.*b/);
    expect(await call("shifting", { b: 1 })).toBe("ran");
  });

  test("a format only describes, a faulty schema refuses nothing, and a long list of faults is cut", async () => {
    const { call } = await start(`
      const add = (name, properties, more) =>
        pi.registerTool(tool(name, () => text("ran"), { parameters: { type: "object", properties, ...more } }));
      add("dated", { at: { type: "string", format: "date-time" }, format: { type: "number" } });
      add("faulty", { a: { $ref: "#/gone" } });
      add("demanding", {}, { required: [..."abcdefg"] });`);
    expect(await call("dated", { at: "2026-01-01 10:00" })).toBe("ran");
    expect(await call("dated", { format: "x" })).toMatch(/Invalid arguments: format: /);
    expect(await call("faulty", { a: 1 })).toBe("ran");
    expect(await call("demanding")).toMatch(/"e"\.; and 2 more/);
  });

  test("a shared resource can wait for the one that it replaces", async () => {
    const { call, seen } = await start(`
      const use = (name, signal) => pi.shared(name, async (scope) => {
        await scope.previousEnded;
        seen.push(name);
        scope.registerCleanup(() => new Promise((done) => setTimeout(done, 5)).then(() => seen.push("ended")));
      }, { signal, slot: "port" });
      pi.registerTool(tool("replace", async () => {
        const first = new AbortController();
        await use("first", first.signal);
        first.abort();
        await use("second");
        return text("");
      }));`);
    await call("replace");
    expect(await seen()).toEqual(["first", "ended", "second"]);
  });

  test("a command's tool calls pass the gates, reach no tool of the model's alone, and end with the command", async () => {
    const { command, seen } = await start(`
      pi.on("tool_call", ({ input }) => ({ block: input.word === "no", reason: "Not that" }));
      pi.on("tool_settled", ({ toolName, outcome }) => void seen.push(toolName + " " + outcome));
      pi.registerTool(tool("private", () => text("ran"), { exposure: "model-only" }));
      pi.registerTool(tool("endless", () => new Promise(() => {})));
      pi.registerCommand("try", { async handler(_args, ctx) {
        for (const word of ["yes", "no"]) seen.push((await ctx.executeTool("echo", { word })).result.content[0].text);
        await ctx.executeTool("private", {});
        ctx.executeTool("endless", {}).catch(() => {});
        await ctx.executeTool("gone", {});
      } });`);
    await command("try");
    expect(await seen()).toEqual([
      ...["echo done", '{"word":"yes"}', "echo blocked", "Not that"],
      ...["private invalid", "gone invalid", "endless cancelled"],
    ]);
  });

  test("a plan is shown without secrets, and a handler's call is traced under its label", async () => {
    const { call, plan, traced } = await start(`
      pi.on("tool_call", ({ input }, ctx) => {
        ctx.setTraceLabel("rule 7");
        input.n = 2;
        pi.setPlan([{ content: "Use " + pi.redact("sk-hunter2"), status: "pending" }]);
      });`);
    await call("echo", { n: 1 });
    expect(plan()).toEqual([{ content: "Use [redacted]", status: "pending" }]);
    expect(traced.filter(({ extension }) => extension === "subject")).toMatchObject([
      { label: "rule 7", outcome: "changed", changes: [{ path: "input.n", before: "1", after: "2" }] },
    ]);
  });

  test("a mode falls unasked and rises only with a yes, and a bad mode or plan is refused", async () => {
    const { call, seen } = await start(
      `pi.registerMode({ id: "quiet", name: "Quiet", permissions: "read-only" });
      pi.on("mode_select", ({ previousMode, mode }) => void seen.push(previousMode + " > " + mode));
      pi.registerTool(tool("go", async (_id, { id }) => text((await pi.setMode(id)) + " " + pi.getMode())));
      pi.registerTool(tool("define", (_id, mode) => void pi.registerMode({ name: "A", permissions: "ask", ...mode })));
      pi.registerTool(tool("plan", (_id, item) => void pi.setPlan([item])));`,
      [false, true],
    );
    const answers = [];
    for (const id of ["quiet", "quiet", "ask", "ask"]) answers.push(await call("go", { id }));
    expect(answers).toEqual(["true quiet", "false quiet", "false quiet", "true ask"]);
    expect(await seen()).toEqual(["ask > quiet", "quiet > ask"]);
    expect(await call("go", { id: "nope" })).toMatch(/no mode "nope".*quiet/);
    expect(await call("define", { id: "Allow-All" })).toContain("reserved");
    expect(await call("define", { id: "a b" })).toContain("id:");
    expect(await call("plan", { content: "a", status: "done" })).toContain("0.status");
  });
});

test("a sandboxed extension can hold a run and continue it", async () => {
  const { call, notices } = await HOSTS["the sandbox"](`
    const once = pi.on("agent_end", () => {
      const release = pi.holdRun("a timer");
      setTimeout(() => release(pi.sendUserMessage('call echo {"late":true}')), 20);
      once();
    });`);
  expect([await call("echo"), notices().includes("Waiting for: a timer")]).toEqual(['{"late":true}', true]);
});

test("a sandboxed mode cannot allow more than ask", async () => {
  const { notices } = await HOSTS["the sandbox"](
    `pi.registerMode({ id: "a", name: "A", permissions: "accept-edits" });`,
  );
  expect(notices()).toEqual([expect.stringMatching(/did not start.*"ask" or "read-only"/)]);
});
