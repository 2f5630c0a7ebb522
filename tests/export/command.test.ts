import { once } from "node:events";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ModEngine } from "../../bench/src/rig/mod-engine.ts";
import { supportTable } from "../../packages/export/src/write/fit.ts";
import { createScratch, REPOSITORY, runCommand } from "../support/index.ts";
import { exportTo, manualsExtension } from "./support.ts";

const write = (tool_use_id: string, file_path: string) => ({ tool: "Write", tool_use_id, file_path, content: "" });

test("the manual's table is the adapters' own", async () => {
  const file = join(REPOSITORY, "docs/export.md");
  const manual = createScratch().read(file);
  await expect(
    manual.replace(/(?<=<!-- table -->\n).*(?=<!-- \/table -->)/s, () => `${supportTable()}\n`),
  ).toMatchFileSnapshot(file);
});

test("the manual's guard runs without its source, and refuses every call once its process is gone or cannot start", async () => {
  const scratch = createScratch();
  const source = await manualsExtension(scratch);
  const folder = await exportTo(scratch, "claude", source);
  rmSync(source, { recursive: true });
  const run = vi.fn(() => ({ result: {}, text: "Written" }));
  await using engine = await ModEngine.start(folder, scratch.project, scratch.env);
  expect(await engine.call(write("1", "a.txt"), run)).toMatchObject({ text: "Written" });
  expect(await engine.call(write("2", "a.lock"), run)).toEqual({ deny: "Lock files are generated" });
  engine.child.kill("SIGKILL");
  await once(engine.child, "close");
  expect((await engine.call(write("3", "a.txt"), run)).deny).toContain("its process has ended (SIGKILL)");

  const mod = scratch.write(join(scratch.root, "copy/hooks/mod.js"), scratch.read(join(folder, "hooks/mod.js")));
  await using withoutNode = await ModEngine.start(join(mod, "../.."), scratch.project, { PATH: scratch.project });
  expect((await withoutNode.call(write("4", "a.txt"), run)).deny).toContain("it needs Node");
  expect(run).toHaveBeenCalledOnce();
});

test("it takes the imported files and packages, says what is lacking, and replaces only an earlier export", async () => {
  const scratch = createScratch();
  scratch.write("x/package.json", {
    name: "@me/x",
    type: "module",
    files: ["data"],
    pi: { extensions: ["./main.ts"] },
  });
  const code = `import one from "one"; import names from "./names.json"; import { two } from "./two.js";
    export const activate = (pi) => { pi.on("message_end", () => {}); pi.registerCommand(names[one + two], { handler() {} }); };`;
  const files = {
    "main.ts": code,
    "two.ts": "export const two: number = 2;",
    "names.json": '[0, 1, 2, "go"]',
    "data/a.txt": "",
    ".env": "KEY=1",
  };
  for (const [name, text] of Object.entries(files)) scratch.write(`x/${name}`, text);
  scratch.write("x/node_modules/one/package.json", { dependencies: { unit: "1" } });
  scratch.write("x/node_modules/one/index.js", 'module.exports = require("unit");');
  scratch.write("x/node_modules/unit/index.js", "module.exports = 1;");
  const exportInto = (out: string) => runCommand(scratch, ["ext", "export", "x", "--to", "opencode", "--out", out]);
  scratch.write("out/package.json", { exportedBy: "pi-host" });
  scratch.write("out/README.md", "Mine");
  scratch.write("out/extension/stale.js", "");

  expect((await exportInto("out")).stdout).toContain("It uses what opencode lacks:\n  message_end\n");
  const written = ["data", "main.ts.mjs", "names.json", "node_modules", "package.json", "two.ts.mjs"];
  expect([readdirSync(scratch.path("out/extension")).sort(), scratch.read("out/README.md")]).toEqual([written, "Mine"]);
  expect((await exportInto("x/data")).stderr).toContain("is not empty, and is no earlier export");
});

test("it takes nothing private through a link, and no path of this machine", async () => {
  const scratch = createScratch();
  scratch.write("x/package.json", { name: "x", type: "module", files: ["data"], pi: { extensions: ["./main.js"] } });
  scratch.write("x/main.js", 'import "all"; import "some"; export function activate() {}');
  scratch.write("all/package.json", {});
  scratch.write("some/package.json", { main: "./main.js", files: ["lib"] });
  const taken = ["all/index.js", "all/lib/a.js", "some/lib/a.js", "some/main.js"];
  const hidden = ["all/.env", "all/.git/config", "some/lib/.env", "some/key.pem", "key.pem"];
  for (const path of [...taken, ...hidden, "x/data/a.txt", "x/node_modules/.keep"]) scratch.write(path, "");
  for (const name of ["all", "some"]) symlinkSync(scratch.path(name), scratch.path(`x/node_modules/${name}`));
  symlinkSync(scratch.path("key.pem"), scratch.path("x/data/key.pem"));

  const written = join(await exportTo(scratch, "pi", scratch.path("x")), "extension");
  expect([...taken, ...hidden].filter((path) => scratch.exists(join(written, "node_modules", path)))).toEqual(taken);
  expect(readdirSync(join(written, "data"))).toEqual(["a.txt"]);

  scratch.write("x/main.js", `import ${JSON.stringify(scratch.path("all/index.js"))}; export function activate() {}`);
  const { code, stderr } = await runCommand(scratch, ["ext", "export", "x", "--to", "pi", "--out", "out"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("which only this machine has")]);
});

test("it fails, and writes nothing, when a restriction would be lost", async () => {
  const scratch = createScratch();
  const code = `export function activate(pi) {
    pi.on("message_end", () => {}, { onError: "block" });
    pi.on("session_start", () => { pi.on("permission_request", () => {}); pi.addPermissionRules({ deny: ["Bash"] }); });
  }`;
  const result = await runCommand(scratch, [
    "ext",
    "export",
    scratch.write("x.mjs", code),
    "--to",
    "opencode",
    "--out",
    "out",
  ]);
  for (const name of ["message_end", "permission_request", "addPermissionRules"]) expect(result.stderr).toContain(name);
  expect([result.code, readdirSync(scratch.project)]).toEqual([1, ["x.mjs"]]);
});
