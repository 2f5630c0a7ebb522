import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../harness/test/helpers.ts";

const source = `export function activate(pi) {
  const text = (value) => ({ content: [{ type: "text", text: value }] });
  const tool = (name, execute) =>
    pi.registerTool({ name, description: name, parameters: { type: "object" }, annotations: { readOnlyHint: true }, execute });
  tool("where", (_id, _params, _signal, _onUpdate, ctx) => text(ctx.cwd));
  tool("send", async (_id, { cwd }, _signal, _onUpdate, ctx) => text((await ctx.runAgent({ prompt: "call where {}", cwd })).text));
}`;

test("a sandboxed extension gives a child only an ordinary folder of the session's", async () => {
  const s = scratch({
    "boxed/package.json": {
      name: "boxed",
      type: "module",
      pi: { extensions: ["index.js"], permissions: ["models", "tools"] },
    },
    "boxed/index.js": source,
  });
  for (const folder of ["api", ".git", "../elsewhere"]) mkdirSync(s.path(`project/${folder}`));
  const { call } = await s.open({}, s.environment({ extensionPaths: [s.path("boxed")] }));

  expect(await call("send", { cwd: "api" })).toContain(s.path("project/api"));
  expect(await call("send", { cwd: "missing" })).toContain("is not a folder");
  for (const cwd of ["../elsewhere", ".git"]) expect(await call("send", { cwd })).toContain('"approve"');
  // That one holds the home folder, so the call does not even reach the sandbox.
  expect(await call("send", { cwd: ".." })).toContain("protected or denied");
});
