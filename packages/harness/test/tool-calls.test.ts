import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { boundResult } from "../src/agent/bound-result.ts";
import { DEFAULT_HARNESS_LIMITS } from "../src/limits.ts";
import { exec } from "../src/system/exec.ts";
import { scratch } from "./helpers.ts";

describe("the bound on a result", () => {
  const bound = (result) => boundResult(result, scratch().root, { ...DEFAULT_HARNESS_LIMITS, imageBytes: 100 });
  const image = (bytes: Buffer, mimeType = "image/png") => ({
    type: "image",
    data: bytes.toString("base64"),
    mimeType,
  });

  test("covers all its text, cuts no character, and names a file with everything", async () => {
    const content = ["start", "€".repeat(30_000), "end"].map((text) => ({ type: "text", text }));
    const [{ text }] = await bound({ content, structuredContent: { rows: 7 } });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(50_000);
    expect(text).toMatch(/^start\n€+\n\n\[.*\]\n\n€+\nend$/);
    expect(readFileSync(/in (\S+\.txt)/.exec(text)[1], "utf8")).toMatch(/^start\n€{30000}\nend[\s\S]*"rows": 7/);
  });

  test("leaves only images that providers take", async () => {
    const jpeg = Buffer.from("ffd8ffe000104a464946ffda00ffd9", "hex");
    const content = [
      image(jpeg),
      image(Buffer.from("<svg/>"), "image/svg+xml"),
      image(Buffer.from("BM..")),
      image(Buffer.concat([jpeg.subarray(0, -2), Buffer.alloc(99)])),
      image(jpeg.subarray(0, -2)),
    ];
    expect(await bound({ content })).toEqual([
      image(jpeg, "image/jpeg"),
      ...["<svg/>", "not PNG", "over the limit", "cut short"].map((text) => ({
        type: "text",
        text: expect.stringContaining(text),
      })),
    ]);
  });

  test("leaves out an image with a side that providers refuse", async () => {
    const gif = (height: number) => {
      const bytes = Buffer.from("GIF89a\x01\x00..\x00\x00\x00;", "latin1");
      bytes.writeUInt16LE(height, 8);
      return image(bytes, "image/gif");
    };
    expect(await bound({ content: [gif(8000), gif(8001)] })).toEqual([
      gif(8000),
      { type: "text", text: expect.stringContaining("1 x 8001 pixels") },
    ]);
  });
});

test("accept-edits covers the project's own files and nothing that a link or a dot folder leads to", async () => {
  const s = scratch({ "outside/keep": "" });
  symlinkSync(s.path("outside"), s.path("project/link"));
  symlinkSync(s.path("outside/new"), s.path("project/dangling"));
  const requestPermission = vi.fn(async () => "reject");
  const { call } = await s.open({ mode: "accept-edits", client: { requestPermission } });
  const asked = [];
  const unsafe = ["../up", "link/x", "dangling", ".git/hooks/pre-commit", "sub/.PI/extensions/x.ts", ".mcp.json"];
  for (const path of ["a.txt", "new/deep/b.txt", "..dots", ...unsafe]) {
    if ((await call("write", { path, content: "" })).includes("did not allow")) asked.push(path);
  }
  expect(asked).toEqual(unsafe);
});

test("one always-allow answers the calls that wait behind it", async () => {
  const s = scratch({
    "home/extensions/fan.mjs": `export function activate(pi) {
      const base = { description: "", parameters: { type: "object" } };
      pi.registerTool({ ...base, name: "one", execute: () => ({ content: [] }) });
      pi.registerTool({ ...base, name: "fan", actsOnlyThroughTools: true, async execute(id, params, signal, update, ctx) {
        const outcomes = await Promise.all([1, 2, 3].map(() => ctx.executeTool("one", {})));
        return { content: [], structuredContent: outcomes.filter(({ isError }) => !isError).length };
      } });
    }`,
  });
  const requestPermission = vi.fn(async () => "allow_session");
  const { call } = await s.open({ client: { requestPermission } });
  expect([await call("fan"), requestPermission.mock.calls.length]).toEqual(["3", 1]);
});

describe("exec", () => {
  const sh = (script: string, options = {}) =>
    exec("sh", ["-c", script], { cwd: "/", env: process.env, maxBuffer: 1000, ...options });
  const isRunning = (pid: string) => sh(`ps -o stat= -p ${pid} | grep -qv Z`).then(({ code }) => code === 0);

  test("keeps the end of long output and gives the exit code", async () => {
    const result = await sh("seq 100000; echo bad >&2; exit 3", { maxBuffer: 13 });
    expect(result).toEqual({ stdout: "99999\n100000\n", stderr: "bad\n", code: 3, killed: false, truncated: true });
    expect(await sh("kill -9 $$")).toMatchObject({ code: 137, killed: false });
  });

  test("ends a tree that ignores SIGTERM or has left the group", async () => {
    const cancel = new AbortController();
    const leave = `exec "${process.execPath}" -e 'console.log(child_process.spawn("sleep", ["600"], { detached: true }).pid)'`;
    const { stdout, killed } = await sh(`trap "" TERM; ${leave}`, {
      signal: cancel.signal,
      onOutput: () => cancel.abort(),
    });
    expect(killed).toBe(true);
    await vi.waitFor(async () => expect(await isRunning(stdout.trim())).toBe(false), 10_000);
  });

  test("does not wait for a background process, which ends with the signal", async () => {
    const lifetime = new AbortController();
    const pid = (await sh("sleep 600 & echo $!", { signal: lifetime.signal })).stdout.trim();
    expect(await isRunning(pid)).toBe(true);
    lifetime.abort();
    await vi.waitFor(async () => expect(await isRunning(pid)).toBe(false), 10_000);
  });

  test("gives a program its input, which it need not read", async () => {
    expect(await sh("cat", { input: "é\n" })).toMatchObject({ stdout: "é\n", code: 0 });
    expect(await sh("exit 3", { input: "x".repeat(2 ** 22) })).toMatchObject({ code: 3 });
  });

  test("tells a missing program from a missing folder", async () => {
    await expect(exec("no-such-program", [], { cwd: "/", env: {}, maxBuffer: 1 })).rejects.toThrow("no such program");
    await expect(sh("true", { cwd: "/no/such/folder" })).rejects.toThrow("folder /no/such/folder does not exist");
  });
});
