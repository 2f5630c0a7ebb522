import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { defineHook } from "../src/index.ts";
import { never, testHost, text, tool } from "./helpers.ts";

const input = { text: "a", source: "rpc" } as const;
const append = (suffix: string) => (event) => ({ action: "transform" as const, text: event.text + suffix });
const boom = () => {
  throw new Error("boom");
};

describe("order", () => {
  test("is the load order, also for a handler added later, and last handlers follow", async () => {
    const t = testHost();
    let first;
    await t.activate((pi) => {
      first = pi;
      pi.on("input", append("L"), { order: "last" });
    });
    await t.activate((pi) => void pi.on("input", append("2")));
    first.on("input", append("1"));
    expect((await t.fire("input", input)).text).toBe("a12L");
  });

  test("a handler that was disposed during a call does not run", async () => {
    const t = testHost();
    await t.activate((pi) => {
      pi.on("input", () => dispose());
      const dispose = pi.on("input", append("x"));
    });
    expect((await t.fire("input", input)).text).toBe("a");
  });

  test("handled input ends the chain", async () => {
    const t = testHost();
    await t.activate((pi) => {
      pi.on("input", () => ({ action: "handled" }));
      pi.on("input", append("x"));
    });
    expect(await t.fire("input", input)).toMatchObject({ text: "a", handled: true });
  });
});

describe.each([
  ["throws", boom, "boom"],
  ["rejects with nothing", () => Promise.reject(), "undefined"],
  ["never settles", never, "did not finish within 20 ms"],
  ["returns the wrong shape", () => ({ action: 1, blocked: true }), "wrong shape"],
])("a handler that %s", (_, handler, cause) => {
  const limits = { handlerMs: 20 };

  test("is dropped from a transform, and reported once", async () => {
    const t = testHost({ limits });
    await t.activate((pi) => void pi.on("input", handler), { name: "faulty" });
    await t.activate((pi) => void pi.on("input", append("b")));
    await t.fire("input", input);
    expect((await t.fire("input", input)).text).toBe("ab");
    expect(t.told()).toEqual([expect.stringMatching(`faulty failed in input: .*${cause}`)]);
    expect(t.host.extensions[0].failures[0].count).toBe(2);
  });

  test("blocks as a gate", async () => {
    const t = testHost({ limits });
    const execute = vi.fn();
    await t.activate((pi) => {
      pi.registerTool(tool("t", { execute }));
      pi.on("tool_call", handler);
    });
    expect(await t.callTool("t")).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
    expect(execute).not.toHaveBeenCalled();
  });

  test("withholds the result when it must not fail open", async () => {
    const t = testHost({ limits });
    const failing = cause === "wrong shape" ? () => ({ contents: [] }) : handler;
    await t.activate((pi) => {
      pi.registerTool(tool("t", { execute: () => ({ ...text("hunter2"), structuredContent: "hunter2" }) }));
      pi.on("tool_result", failing, { onError: "block" });
    });
    const outcome = await t.callTool("t");
    expect(outcome.isError).toBe(true);
    expect(JSON.stringify(outcome)).not.toContain("hunter2");
  });
});

test("an observer's failure does not stop the others", async () => {
  const t = testHost();
  const later = vi.fn();
  await t.activate((pi) => {
    pi.on("agent_start", boom);
    pi.on("agent_start", later);
  });
  await t.fire("agent_start", {});
  expect(later).toHaveBeenCalledWith({ type: "agent_start" }, expect.anything());
});

test("what a handler changes in place before it fails reaches nobody", async () => {
  const t = testHost();
  await t.activate((pi) => {
    pi.on("context", (event) => {
      event.messages[0].content = "changed";
      boom();
    });
  });
  const messages = [{ role: "user" as const, content: "original", timestamp: 0 }];
  expect((await t.fire("context", { messages })).messages[0].content).toBe("original");
  expect(messages[0].content).toBe("original");
});

test("message_end cannot change a message's role", async () => {
  const t = testHost();
  await t.activate((pi) => void pi.on("message_end", ({ message }) => ({ message: { ...message, role: "custom" } })));
  const { message } = await t.fire("message_end", { message: { role: "user", content: "hi", timestamp: 0 } });
  expect(message.role).toBe("user");
  expect(t.told()[0]).toContain("must keep the role user");
});

test("cancel ends a hanging transform at once, aborts its signal and reports nothing", async () => {
  const t = testHost();
  const entered = Promise.withResolvers<AbortSignal>();
  await t.activate((pi) => {
    pi.on("input", (_, ctx) => {
      entered.resolve(ctx.signal);
      return never();
    });
  });
  const cancel = new AbortController();
  const result = t.host.transform("input", input, cancel.signal);
  const signal = await entered.promise;
  cancel.abort(new Error("stop"));
  await expect(result).rejects.toThrow("stop");
  expect(signal.aborted).toBe(true);
  expect(t.notices).toEqual([]);
});

test.each(["tool_call", "tool_permission"])(
  "a cancelled %s gives no outcome, since it skipped a handler",
  async (hook) => {
    const t = testHost();
    const cancel = new AbortController();
    const skipped = vi.fn();
    await t.activate((pi) => {
      pi.on(hook, () => cancel.abort(new Error("stop")));
      pi.on(hook, skipped);
    });
    const call = { toolCallId: "1", toolName: "t", input: {} };
    await expect(t.host.fire(hook, call, cancel.signal)).rejects.toThrow("stop");
    expect(skipped).not.toHaveBeenCalled();
  },
);

test("an extension's own gate does not pass when it is cancelled", async () => {
  const t = testHost();
  const cancel = new AbortController();
  const deploy = defineHook({ name: "deploy", kind: "gate", event: z.object({}) });
  await t.activate(async (pi) => {
    pi.on(deploy, () => {
      queueMicrotask(() => cancel.abort(new Error("stop")));
      return never();
    });
    await expect(pi.callHook(deploy, {}, { signal: cancel.signal })).rejects.toThrow("stop");
  });
});

test("a server's name picks all of that server's tools", async () => {
  const t = testHost();
  const names = ["mcp__github__merge", "mcp__github2__merge"];
  await t.activate((pi) => {
    for (const name of names) pi.registerTool(tool(name));
    pi.on("tool_call", () => ({ block: true }), { tool: "mcp__github" });
  });
  expect([(await t.callTool(names[0])).isError, (await t.callTool(names[1])).isError]).toEqual([true, false]);
});

test("the clock stops while a dialog is open", async () => {
  vi.useFakeTimers();
  try {
    const t = testHost();
    const answer = Promise.withResolvers<boolean>();
    t.answer(() => answer.promise);
    await t.activate((pi) => {
      pi.on("input", async (event, ctx) => ((await ctx.ui.confirm("Sure?")) ? append("!")(event) : undefined));
    });
    const result = t.fire("input", input);
    await vi.advanceTimersByTimeAsync(3_600_000);
    answer.resolve(true);
    expect((await result).text).toBe("a!");
  } finally {
    vi.useRealTimers();
  }
});

test("a slow observer of a stream gets its events in order, holds nothing up, and has a bounded backlog", async () => {
  const t = testHost({ limits: { streamBacklog: 3 } });
  const gate = Promise.withResolvers<void>();
  const seen = [];
  await t.activate((pi) => {
    pi.on("message_update", async (event) => {
      await gate.promise;
      seen.push(event.message.text);
    });
  });
  const message = { text: "" };
  for (const letter of "abcdef") {
    message.text += letter;
    await t.host.observe("message_update", { message });
  }
  gate.resolve();
  await vi.waitFor(() => expect(seen).toEqual(["a", "ab", "abc", "abcd"]));
  expect(t.told()).toEqual([expect.stringContaining("too slow for message_update")]);
});

test.each([
  [(pi) => pi.on("toolcall", () => {}), /no hook "toolcall".*tool_call/],
  [(pi) => pi.on("constructor", () => {}), /no hook/],
  [(pi) => pi.on("input"), /must be a function/],
  [(pi) => pi.on("turn_end", () => {}, { onError: "block" }), /nothing to block/],
  [(pi) => pi.callHook(defineHook({ name: "tool_call", kind: "gate", event: z.object({}) }), {}), /host's hooks/],
])("a misuse fails the activation with its cause: %#", async (activate, cause) => {
  await expect(testHost().activate(activate)).rejects.toThrow(cause);
});

describe("a hook of an extension's own", () => {
  const define = () =>
    defineHook({
      name: "count",
      kind: "transform",
      event: z.object({ n: z.number() }),
      result: z.object({ n: z.number() }),
    });

  test("is known by name, and checks its event and results", async () => {
    const t = testHost();
    let owner;
    await t.activate((pi) => {
      owner = pi;
    });
    await t.activate((pi) => {
      pi.on(define(), ({ n }) => ({ n: n + 1 }));
      pi.on(define(), () => ({ n: "many" }));
      pi.on(define(), ({ n }) => ({ n: n * 10 }));
    });
    expect(await owner.callHook(define(), { n: 1 })).toEqual({ n: 20 });
    expect(t.told()).toEqual([expect.stringMatching(/failed in count: .*n: /)]);
    await expect(owner.callHook(define(), { n: "1" })).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test("gives a gate's verdict with the extension that blocked", async () => {
    const t = testHost();
    const deploy = defineHook({ name: "deploy", kind: "gate", event: z.object({ to: z.string() }) });
    await t.activate((pi) => void pi.on(deploy, ({ to }) => ({ block: to === "prod" })), { name: "policy" });
    await t.activate(async (pi) => {
      expect(await pi.callHook(deploy, { to: "prod" })).toMatchObject({ blocked: true, by: "policy" });
      expect(await pi.callHook(deploy, { to: "test" })).toEqual({ blocked: false, event: { to: "test" } });
    });
  });
});

test("a listener's failure reaches neither the sender nor other listeners", async () => {
  const t = testHost();
  const heard = vi.fn();
  await t.activate((pi) => {
    pi.events.on("news", boom);
    pi.events.on("news", heard);
    pi.events.emit("news", 1);
  });
  expect(heard).toHaveBeenCalledWith(1);
  await vi.waitFor(() => expect(t.told()[0]).toContain("listener of news: boom"));
});

test("the test host's fire freezes the input for a last gate, as a real call does", async () => {
  const t = testHost();
  await t.activate(
    (pi) => void pi.on("tool_call", ({ input }) => void Object.assign(input, { n: 2 }), { order: "last" }),
  );
  const call = { toolCallId: "1", toolName: "t", input: { n: 1 }, annotations: {}, owner: "x" };
  expect(await t.fire("tool_call", call)).toMatchObject({ blocked: true, reason: expect.stringMatching(/read only/) });
});

test("a tool's TypeError is logged as an error with its file and line, and a plain refusal is not", async () => {
  const t = testHost();
  await t.activate((pi) => {
    pi.registerTool(tool("faulty", { execute: (_id, params) => params.missing.field }));
    pi.registerTool(tool("refusing", { execute: boom }));
  });
  await t.callTool("faulty");
  await t.callTool("refusing");
  expect(t.logs.filter(({ level }) => level === "error").map(({ message }) => message)).toEqual([
    expect.stringMatching(/its tool faulty: TypeError.*hooks\.test\.ts:\d+/s),
  ]);
});

test("thousands of handlers of one hook all run", async () => {
  const t = testHost();
  const handler = vi.fn();
  await t.activate((pi) => {
    for (let count = 0; count < 4_000; count++) pi.on("agent_start", handler);
  });
  await t.fire("agent_start", {});
  expect([handler.mock.calls.length, t.told()]).toEqual([4_000, []]);
});
