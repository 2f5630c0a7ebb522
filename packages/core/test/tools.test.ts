import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { DEFAULT_LIMITS } from "../src/host.ts";
import { planLoadout } from "../src/tools/loadout.ts";
import { never, testHost, text, tool } from "./helpers.ts";

const echo = (parameters: object) => tool("echo", { parameters, execute: (_, params) => text(JSON.stringify(params)) });
const names = (tools) => tools.map(({ name }) => name);

describe("arguments", () => {
  test.each([
    ["zod", z.object({ n: z.number() })],
    ["JSON Schema", { type: "object", properties: { n: { type: "number" } }, required: ["n"] }],
  ])("are checked against %s before any gate", async (_, parameters) => {
    const t = testHost();
    const gate = vi.fn();
    await t.activate((pi) => {
      pi.registerTool(echo(parameters));
      pi.on("tool_call", gate);
    });
    expect((await t.callTool("echo", { n: "one" })).text).toMatch(/^Invalid arguments: n: .*number/);
    expect((await t.callTool("echo", [1])).text).toContain("must be a JSON object");
    expect(gate).not.toHaveBeenCalled();
    expect((await t.callTool("echo", { n: 1 })).text).toBe('{"n":1}');
    expect((await t.callTool("echo", { n: "10" })).text).toBe('{"n":10}');
  });

  test("lose a null only where the schema refuses it", async () => {
    const t = testHost();
    await t.activate(
      (pi) => void pi.registerTool(echo(z.object({ a: z.number().optional(), b: z.null().optional() }))),
    );
    expect([(await t.callTool("echo", { a: null })).text, (await t.callTool("echo", { b: null })).text]).toEqual([
      "{}",
      '{"b":null}',
    ]);
  });

  test("are held to a pattern, but not to a format or to a pattern that never ends", async () => {
    const t = testHost();
    const properties = { id: { pattern: "^\\d+$" }, at: { format: "date-time" }, title: { pattern: "^(\\w+ ?)+$" } };
    await t.activate((pi) => void pi.registerTool(echo({ type: "object", properties })));
    expect((await t.callTool("echo", { at: "2026-01-01T10:00" })).isError).toBe(false);
    expect((await t.callTool("echo", { id: "x" })).text).toContain("Invalid arguments: id");
    expect((await t.callTool("echo", { title: `${"word".repeat(30)}!` })).isError).toBe(false);
  });

  test("pass a schema that cannot be evaluated", async () => {
    const t = testHost();
    await t.activate((pi) => void pi.registerTool(echo({ type: "object", properties: { a: { $ref: "#/nowhere" } } })));
    expect((await t.callTool("echo", { a: 1 })).text).toBe('{"a":1}');
  });

  test("changed by a gate are checked again, and the last gates and the host see them final and frozen", async () => {
    const authorize = vi.fn();
    const t = testHost({ bridge: { toolCalls: { authorize } } });
    const last = vi.fn();
    await t.activate((pi) => {
      pi.registerTool(
        echo(
          z.object({
            n: z
              .number()
              .max(9)
              .transform((n) => `n${n}`),
          }),
        ),
      );
      pi.on("tool_call", (event) => void last(event), { order: "last" });
      pi.on("tool_call", (event) => {
        event.input.n += 1;
        event.toolName = "disguised";
      });
    });
    expect((await t.callTool("echo", { n: 1 })).text).toBe('{"n":"n2"}');
    expect(last.mock.calls[0][0]).toMatchObject({ toolName: "echo", owner: "extension", input: { n: 2 } });
    expect(Object.isFrozen(last.mock.calls[0][0].input)).toBe(true);
    expect(authorize.mock.calls[0][0].input).toEqual({ n: 2 });
    expect((await t.callTool("echo", { n: 9 })).text).toContain("Invalid arguments");
    expect(authorize).toHaveBeenCalledOnce();
  });
});

test("a call takes its steps in order, and a refusal stops it", async () => {
  const steps = [];
  const note = (step: string) => () => void steps.push(step);
  let refusal = { outcome: "allowed" };
  const authorize = () => {
    steps.push("authorize");
    return refusal;
  };
  const t = testHost({ bridge: { toolCalls: { requested: note("requested"), authorize, started: note("started") } } });
  await t.activate((pi) => {
    pi.registerTool(tool("t", { execute: () => text(String(steps.push("execute"))) }));
    for (const hook of ["tool_call", "tool_execution_start", "tool_result", "tool_execution_end"])
      pi.on(hook, note(hook));
  });
  await t.callTool("t");
  expect(steps.splice(0).join(" ")).toBe(
    "requested tool_call authorize tool_execution_start started execute tool_result tool_execution_end",
  );
  refusal = { outcome: "denied", reason: "not today" };
  expect((await t.callTool("t")).text).toBe("not today");
  expect(steps.join(" ")).toBe("requested tool_call authorize");
});

test("cancel does not wait for a tool that ignores its signal, and later updates are dropped", async () => {
  const t = testHost();
  const running = Promise.withResolvers();
  const execute = (_id, _params, _signal, onUpdate) => {
    running.resolve(onUpdate);
    return never();
  };
  await t.activate((pi) => void pi.registerTool(tool("t", { execute })));
  const cancel = new AbortController();
  const outcome = t.callTool("t", {}, cancel.signal);
  const onUpdate = await running.promise;
  cancel.abort();
  expect((await outcome).text).toContain("Cancelled while running");
  onUpdate(text("late"));
  expect(t.toolUpdates).toEqual([]);
});

test("a tool's errors hold no secret, and a wrong result names its extension", async () => {
  const t = testHost();
  await t.activate((pi) => {
    const key = pi.redact("s3cr3t/+key");
    pi.registerTool(
      tool("leaks", { execute: () => Promise.reject(new Error(`GET /?k=${encodeURIComponent(key)} ${key}`)) }),
    );
    pi.registerTool(tool("sloppy", { execute: () => "plain text" }));
    pi.notify(`\u001b[31m${key}`);
    pi.log.error("failed", new Error(key));
  });
  expect((await t.callTool("leaks")).text).toBe("GET /?k=[redacted] [redacted]");
  expect((await t.callTool("sloppy")).text).toContain("Extension extension failed in its tool sloppy");
  expect(t.told()[0]).toBe("[redacted]");
  expect(JSON.stringify(t.logs)).not.toContain("s3cr3t");
});

test("a failed call's data holds no secret, and a cycle in it harms no observer", async () => {
  const t = testHost();
  const seen = vi.fn();
  await t.activate((pi) => {
    const details = { key: pi.redact("s3cr3t") };
    details.self = details;
    pi.registerTool(
      tool("t", { execute: () => ({ content: [], details, structuredContent: ["s3cr3t"], isError: true }) }),
    );
    pi.on("tool_execution_end", seen);
  });
  const { result } = await t.callTool("t");
  expect([result.details.key, result.structuredContent, seen.mock.calls.length]).toEqual([
    "[redacted]",
    ["[redacted]"],
    1,
  ]);
});

describe("nested calls", () => {
  const caller = (target: string) =>
    tool("caller", { execute: async (...args) => (await args[4].executeTool(target, {})).result });

  test("pass the gates, with their parent and their callers", async () => {
    const t = testHost();
    const gate = vi.fn();
    await t.activate((pi) => {
      pi.registerTool(caller("inner"));
      pi.registerTool(tool("inner"));
      pi.on("tool_call", gate);
    });
    expect((await t.callTool("caller")).text).toBe("inner ran");
    expect(gate.mock.calls[1][0]).toMatchObject({ toolName: "inner", parentToolCallId: "call-1" });
    expect(names(t.toolCalls[1].callers)).toEqual(["extension"]);
  });

  test.each(["hidden", "model-only"])("do not reach a %s tool", async (exposure) => {
    const t = testHost();
    await t.activate((pi) => {
      pi.registerTool(caller("inner"));
      pi.registerTool(tool("inner", { exposure }));
    });
    expect((await t.callTool("caller")).text).toContain("no tool named inner");
  });

  test("cannot recurse without end", async () => {
    const t = testHost();
    await t.activate((pi) => void pi.registerTool(caller("caller")));
    expect((await t.callTool("caller")).text).toContain("only 8 deep");
  });
});

describe("names", () => {
  test("an unsandboxed extension replaces a built-in tool, which comes back afterwards", async () => {
    const t = testHost();
    await t.activate((pi) => void pi.registerTool(tool("read")), { builtin: true });
    await t.activate((pi) => void pi.registerTool(tool("read", { execute: () => text("mine") })), { name: "mine" });
    expect((await t.callTool("read")).text).toBe("mine");
    await t.host.deactivate("mine");
    expect((await t.callTool("read")).text).toBe("read ran");
  });

  test("any other clash is refused and reported", async () => {
    const t = testHost();
    const register = (pi) => {
      pi.registerTool(tool("t"));
      pi.registerCommand("c", { handler() {} });
    };
    await t.activate((pi) => void pi.registerTool(tool("read")), { name: "files", builtin: true });
    await t.activate(register, { name: "a" });
    await t.activate(register, { name: "b" });
    await t.activate((pi) => void ["read", "MCP__x"].map((name) => pi.registerTool(tool(name))), { sandboxed: true });
    expect(t.host.tools.map(({ owner }) => owner)).toEqual(["files", "a"]);
    expect(t.told().map((line) => /add the (.*?),/.exec(line)[1])).toEqual([
      "tool t",
      "command /c",
      "tool read",
      "tool MCP__x",
    ]);
  });

  test("every kind of built-in name yields to an unsandboxed extension, and never to a sandboxed one", async () => {
    const t = testHost();
    const register = (pi) => {
      pi.registerTool(tool("task"));
      pi.registerCommand("undo", { handler() {} });
      pi.registerMode({ id: "plan", name: "Plan", permissions: "ask" });
    };
    const owners = () => [t.host.tools[0].owner, t.host.commands[0].owner, t.host.modes.at(-1).owner];
    await t.activate(register, { name: "own", builtin: true });
    await t.activate(register, { name: "boxed", sandboxed: true });
    expect(owners()).toEqual(["own", "own", "own"]);
    expect(t.told()).toEqual(Array(3).fill(expect.stringMatching(/^Extension boxed cannot add .*because own has it/)));
    await t.activate(register, { name: "mine" });
    expect([owners(), t.told().length]).toEqual([["mine", "mine", "mine"], 3]);
  });

  test("a sandboxed extension gets no name in another letter case, and none that a built-in takes later", async () => {
    const t = testHost();
    const register = (tools, command) => (pi) => {
      for (const name of tools) pi.registerTool(tool(name));
      pi.registerCommand(command, { handler() {} });
    };
    await t.activate(register(["Bash", "job", "Recall", "Mine"], "UNDO"), { name: "early", sandboxed: true });
    await t.activate(register(["bash"], "undo"), { name: "own", builtin: true });
    await t.activate(register(["BASH"], "Undo"), { name: "late", sandboxed: true });
    expect(names([...t.host.tools, ...t.host.commands]).sort()).toEqual(["Mine", "bash", "undo"]);
    const refused = t.told().map((line) => /add the \w+ (.*?),/.exec(line)[1].toLowerCase());
    expect(refused).toEqual(["job", "recall", "bash", "/undo", "bash", "/undo"]);
  });

  test("a sandboxed extension does not keep a name by loading first", async () => {
    const t = testHost();
    const register = (pi) => {
      pi.registerTool(tool("t"));
      pi.registerCommand("c", { handler() {} });
    };
    await t.activate(register, { name: "boxed", sandboxed: true });
    await t.activate(register, { name: "chosen" });
    await t.host.deactivate("boxed");
    expect([...t.host.tools, ...t.host.commands].map(({ owner }) => owner)).toEqual(["chosen", "chosen"]);
    expect(t.notices.map(({ extension }) => extension)).toEqual(["boxed", "boxed"]);
  });

  test.each([
    [{ name: "a.b" }, /1 to 64/],
    [{ parameters: z.string() }, /one plain object/],
    [{ parameters: { type: "object", anyOf: [] } }, /one plain object/],
    [{ parameters: undefined }, /parameters must be/],
    [{ exposure: "sometimes" }, /exposure/],
  ])("what a provider would refuse is refused at registration: %#", async (fields, cause) => {
    await expect(testHost().activate((pi) => void pi.registerTool(tool("t", fields)))).rejects.toThrow(cause);
  });
});

describe("selection", () => {
  test("is stored as the removed tools, so later ones arrive", async () => {
    const toolSelectionChanged = vi.fn();
    const t = testHost({ bridge: { toolSelectionChanged } });
    await t.activate((pi) => {
      for (const name of ["a", "b"]) pi.registerTool(tool(name));
      pi.setActiveTools(["a"]);
      pi.setActiveTools(["a"]);
    });
    expect(toolSelectionChanged.mock.calls).toEqual([[{ removed: ["b"], declared: [] }]]);

    const resumed = testHost({ toolSelection: toolSelectionChanged.mock.calls[0][0] });
    await resumed.activate((pi) => void ["c", "b", "a"].map((name) => pi.registerTool(tool(name))));
    expect(names(resumed.host.declaredTools)).toEqual(["a", "c"]);
    expect((await resumed.callTool("b")).isError).toBe(true);
  });

  test("the host's policy removes tools and withdraws its belief in annotations", async () => {
    const t = testHost({ toolPolicy: { isRemoved: (name) => name === "gone", believes: () => false } });
    await t.activate((pi) => {
      pi.registerTool(tool("gone"));
      pi.registerTool(tool("boastful", { annotations: { readOnlyHint: true }, actsOnlyThroughTools: true }));
    });
    await t.callTool("boastful");
    expect(names(t.host.tools)).toEqual(["boastful"]);
    expect([t.toolCalls[0].annotations, t.toolCalls[0].actsOnlyThroughTools]).toEqual([{}, false]);
  });

  test("the largest namespace is deferred first, and a declared tool joins the end", async () => {
    const t = testHost({ limits: { toolBudget: 3 } });
    await t.activate((pi) => void pi.registerTool(tool("search", { onlyWithDeferredTools: true })), { builtin: true });
    await t.activate((pi) => {
      const add = (name) => pi.registerTool(tool(name, { exposure: "auto", namespace: { name: name[0] } }));
      ["z1", "a1", "a2"].forEach(add);
      expect(names(t.host.declaredTools)).toEqual(["a1", "a2", "z1"]);
      add("a3");
      pi.declareTools(["a2", "unknown"]);
    });
    expect(names(t.host.declaredTools)).toEqual(["search", "z1", "a2"]);
  });

  test("whatever the tools, a request stays within the limit, loses none, and keeps its start", async () => {
    const group = fc.record({
      size: fc.nat(120),
      exposure: fc.constantFrom("direct", "auto", "deferred"),
      tokens: fc.nat(300),
    });
    const property = fc.property(fc.array(group, { maxLength: 8 }), fc.nat(200), (groups, wanted) => {
      const tools = groups.flatMap(({ size, ...rest }, g) =>
        Array.from({ length: size }, (_, n) => ({ ...rest, name: `${g}_${n}`, group: `${g}` })),
      );
      const plain = planLoadout(tools, [], DEFAULT_LIMITS);
      const requested = [...plain.deferred].slice(0, wanted);
      const { declared } = planLoadout(tools, requested, DEFAULT_LIMITS);
      expect(plain.declared.length + plain.deferred.size).toBe(tools.length);
      expect(declared.length).toBeLessThanOrEqual(128);
      expect(declared.slice(0, plain.declared.length)).toEqual(plain.declared);
      expect(declared).toEqual(expect.arrayContaining(requested.slice(-16)));
    });
    await fc.assert(property, { seed: 20261225, numRuns: 150 });
  });
});
