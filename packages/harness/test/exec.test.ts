import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { exec } from "../src/system/exec.ts";
import { scratch } from "./helpers.ts";

const sh = (script, options) =>
  exec("sh", ["-c", script], { cwd: tmpdir(), env: process.env, maxBuffer: 1_000, ...options });

test("a program can open its streams by name", async () => {
  const script = "set -e; cat /dev/stdin > /dev/stdout; echo a > /dev/stderr; echo b | tee /dev/fd/2";
  expect(await sh(script, { input: "in\n" })).toMatchObject({ code: 0, stdout: "in\nb\n", stderr: "a\nb\n" });
});

// Node 22's resolver takes the process's last synchronous stat for its own, and follows no link after that of a pipe.
test("a module is found through a link after a program has run", async () => {
  const s = scratch({ "first.js": "", "real/linked.js": "" });
  symlinkSync(s.path("real"), s.path("link"));
  const { resolve } = createRequire(s.path("main.js"));
  resolve("./first.js");
  await sh("true");
  expect(resolve("./link/linked.js")).toBe(s.path("real/linked.js"));
});

test("a program runs without a temporary folder", async () => {
  const cwd = tmpdir();
  vi.stubEnv("TMPDIR", "/no/such/folder");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await sh("cat; echo a >&2", { cwd, input: "in" })).toMatchObject({ stdout: "in", stderr: "a\n" });
});

test("a background process that writes without end lives on, and leaves this one idle", async () => {
  const cancel = new AbortController();
  onTestFinished(() => cancel.abort());
  const { stderr } = await sh("yes & echo $! >&2", { signal: cancel.signal });
  const before = performance.eventLoopUtilization();
  await delay(300);
  expect(performance.eventLoopUtilization(before).utilization).toBeLessThan(0.5);
  expect(process.kill(Number(stderr), 0)).toBe(true);
});
