import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { ERROR_CODES, ExtensionHost } from "../src/index.ts";
import { never, testHost, text } from "./helpers.ts";

test("three members are enough: questions get a neutral answer, and actions say that they are missing", async () => {
  const notices = [];
  const host = new ExtensionHost({ sessionId: "s", cwd: "/", notify: (notice) => notices.push(notice.text) });
  await host.activate({
    name: "x",
    activate(pi) {
      pi.registerCommand("ask", {
        async handler(_, ctx) {
          ctx.reply(
            JSON.stringify([
              ctx.hasUI,
              await ctx.ui.confirm("?"),
              await pi.trustedFiles(["a"]),
              ctx.sessionManager.getEntries(),
            ]),
          );
          await pi.exec("true", []);
        },
      });
    },
  });
  expect(await host.runCommand("ask", "")).toBe("failed");
  expect(notices).toEqual(["[false,false,[],[]]", "Extension x failed in /ask: This host does not offer exec"]);
});

test("settings are checked and defaulted, and an error says where they stand", async () => {
  const schema = z.object({ port: z.number().default(1) });
  await testHost().activate((pi) => expect(pi.settings(schema)).toEqual({ port: 1 }));
  const activation = testHost({ settings: { port: "x" } }).activate((pi) => void pi.settings(schema));
  await expect(activation).rejects.toThrow(/The test's settings: port: /);
});

test("a dialog answers no when it is cancelled, times out, fails or is answered with something not offered", async () => {
  const t = testHost();
  let ui;
  await t.activate((pi) => {
    ui = pi.ui;
  });
  t.answer(never, () => Promise.reject(new Error("gone")), "c", "b");
  expect(await ui.confirm("?", "", { signal: AbortSignal.abort() })).toBe(false);
  expect(await ui.input("?", "", { timeout: 5 })).toBeUndefined();
  expect(await ui.form("?", { type: "object", properties: {} })).toEqual({ action: "unsupported" });
  expect([await ui.select("?", ["a", "b"]), await ui.select("?", ["a", "b"])]).toEqual([undefined, "b"]);
  await expect(ui.openUrl("file:///etc/passwd", "?")).rejects.toThrow("http or https");
});

test("a timeout past what Node's timers hold is a long one, not an instant one", async () => {
  const exec = vi.fn();
  const t = testHost({ bridge: { exec } });
  let api;
  await t.activate((pi) => {
    api = pi;
  });
  t.answer(() => new Promise((resolve) => setTimeout(resolve, 5, true)));
  expect(await api.ui.confirm("?", "", { timeout: Number.POSITIVE_INFINITY })).toBe(true);
  await api.exec("true", [], { timeout: Number.POSITIVE_INFINITY });
  expect(exec.mock.lastCall[2].timeout).toBe(2 ** 31 - 1);
});

test("a test host gives each extension a dataDir among its files", async () => {
  const t = testHost();
  for (const name of ["a", "b"]) await t.activate((pi) => pi.writeFile(`${pi.dataDir}/state`, name), { name });
  expect([...t.files.values()]).toEqual(["a", "b"]);
});

test("an extension may bring its own copies of core and zod", async () => {
  const [ownCore, ownZod] = await Promise.all([import("../src/hooks/define-hook.ts?copy"), import("zod/v3")]);
  const hook = ownCore.defineHook({ name: "own", kind: "observe", event: ownZod.z.object({ n: ownZod.z.number() }) });
  const { PiHostError, hasErrorCode } = await import("../src/errors.ts?copy");
  const t = testHost();
  await t.activate(async (pi) => {
    pi.on(hook, ({ n }) => pi.notify(`got ${n}`));
    await pi.callHook(hook, { n: 1 });
    const error = await pi.callHook(hook, {}).catch((thrown) => thrown);
    expect([error instanceof PiHostError, hasErrorCode(error, "invalid_argument")]).toEqual([false, true]);
    pi.registerTool({ name: "t", description: "", parameters: { type: "object" }, execute: () => text("ok") });
  });
  expect(t.told()).toEqual(["got 1"]);
});

test("pi.version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  await testHost().activate((pi) => expect(pi.version).toBe(version));
});

test("the specification lists exactly the error codes", () => {
  const spec = readFileSync(new URL("../../../docs/specs/extension-host.md", import.meta.url), "utf8");
  const rows = [
    ...spec
      .split("## Errors")[1]
      .split("\n## ")[0]
      .matchAll(/^\| `(\w+)` \| (.*) \|$/gm),
  ];
  expect(Object.fromEntries(rows.map(([, code, meaning]) => [code, meaning]))).toEqual(ERROR_CODES);
});
