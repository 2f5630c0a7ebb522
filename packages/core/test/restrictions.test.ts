import { describe, expect, test, vi } from "vitest";
import { never, testHost, tool } from "./helpers.ts";

describe.each(["tool_call", "tool_permission"])("a handler of %s", (hook) => {
  test("is still asked after any number of missed deadlines", async () => {
    const t = testHost();
    const execute = vi.fn();
    await t.activate((pi) => {
      pi.registerTool(tool("t", { execute }));
      pi.on(hook, never, { timeoutMs: 1 });
    });
    for (let call = 0; call < 5; call++) await t.callTool("t");
    expect(execute).not.toHaveBeenCalled();
  });

  test("stops the call when its extension ends before it has answered", async () => {
    const t = testHost();
    const execute = vi.fn();
    const leave = () => {
      void t.host.deactivate("guard");
      return never();
    };
    await t.activate((pi) => void pi.registerTool(tool("t", { execute })));
    await t.activate((pi) => void pi.on(hook, leave), { name: "guard" });
    expect((await t.callTool("t")).text).toContain("guard ended during");
    expect(execute).not.toHaveBeenCalled();
  });

  test("gives no tools to a child that it starts", async () => {
    const t = testHost();
    t.reply("Fine");
    await t.activate((pi) => {
      pi.registerTool(tool("t"));
      pi.on(hook, async (_event, ctx) => void (await ctx.runAgent({ prompt: "Is it safe?" })));
    });
    await t.callTool("t");
    expect(t.modelQuestions.map(({ tools }) => tools)).toEqual([[]]);
  });
});

test("a child can call only the tools that it and its parent were left", async () => {
  const t = testHost();
  const execute = vi.fn();
  const delegate = (name, tools) =>
    tool(name, {
      execute: async (_id, _params, _signal, _onUpdate, ctx) => {
        await ctx.runAgent({ prompt: "Go", tools });
        return { content: [] };
      },
    });
  await t.activate((pi) => {
    pi.registerTool(tool("secret", { execute }));
    pi.registerTool(delegate("outer", "inner"));
    pi.registerTool(delegate("inner", "*"));
  });
  t.reply({ calls: [{ name: "inner" }] }, { calls: [{ name: "secret" }] }, "Inner done", "Outer done");
  await t.callTool("outer");
  expect(t.modelQuestions.map(({ tools }) => tools.join())).toEqual(Array(4).fill("inner"));
  expect(execute).not.toHaveBeenCalled();
});

describe("a mode", () => {
  test("rises only with the user's yes, and falls with no question", async () => {
    const t = testHost();
    let api;
    await t.activate((pi) => {
      api = pi;
    });
    t.answer(false, true);
    const changed = [await api.setMode("allow-all"), await api.setMode("allow-all"), await api.setMode("read-only")];
    expect([changed, t.dialogs.length]).toEqual([[false, true, true], 2]);
  });

  test("never allows more than it did when it was chosen", async () => {
    const t = testHost();
    const define = (permissions) => (pi) => void pi.registerMode({ id: "mine", name: "Mine", permissions });
    await t.activate(define("ask"), { name: "modes" });
    await t.host.setMode("mine");
    await t.host.deactivate("modes");
    expect(t.host.mode.permissions).toBe("read-only");
    await t.activate(define("allow-all"), { name: "modes" });
    expect(t.host.mode).toMatchObject({ id: "mine", permissions: "ask" });
  });

  test("of a sandboxed extension runs nothing unasked", async () => {
    const activate = (pi) => void pi.registerMode({ id: "mine", name: "Mine", permissions: "accept-edits" });
    await expect(testHost().activate(activate, { sandboxed: true })).rejects.toThrow("In the sandbox");
  });
});
