import { describe, expect, test } from "vitest";
import { HOSTS } from "./hosts.ts";

describe.each(Object.entries(HOSTS))("in %s", (_, start) => {
  test("before_spawn changes the program of a call, and its failure starts none", async () => {
    const body = `
      pi.registerTool(tool("shell", async (_id, { word }, _signal, _update, ctx) => {
        const { stdout } = await pi.exec("/bin/echo", [word], { forCall: ctx });
        return text(stdout + (await pi.exec("/bin/echo", ["plain"])).stdout);
      }));
      pi.on("before_spawn", ({ argv, toolName, input }) => {
        if (input.word === "bad") throw new Error("boom");
        return { argv: ["/bin/sh", "-c", 'echo "$BY $1"', ...argv], env: { BY: toolName } };
      });`;
    const { call } = await start(body, [], ["approve", "exec:/bin/echo"]);
    expect(await call("shell", { word: "hello" })).toBe("shell hello\nplain\n");
    expect(await call("shell", { word: "bad" })).toMatch(/failed in before_spawn: boom/);
  });

  test("getGuardedFiles names the session's folder, and guards no part of it", async () => {
    const { call } = await start(`
      pi.registerTool(tool("guards", async () => {
        const { folders, unwritable, readable } = await pi.getGuardedFiles();
        return text(JSON.stringify([folders, unwritable, readable]).replace(pi.cwd, "CWD"));
      }));`);
    expect(await call("guards")).toBe('[["CWD"],[],[]]');
  });

  test("callerId is shared by the calls of one caller, and a model's call has none", async () => {
    const { call, seen } = await start(`
      pi.registerTool(tool("who", (_id, _input, _signal, _update, ctx) => text(String(seen.push(ctx.callerId ?? null)))));
      pi.registerTool(tool("twice", async (_id, _input, _signal, _update, ctx) => {
        await ctx.executeTool("who", {});
        return (await ctx.executeTool("who", {})).result;
      }));`);
    for (const name of ["who", "twice", "twice"]) await call(name);
    const ids = await seen();
    expect(ids.map((id) => id && ids.indexOf(id))).toEqual([null, 1, 1, 3, 3]);
  });
});
