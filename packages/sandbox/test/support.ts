import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createTestHost } from "@pi-host/core/testing";
import { onTestFinished } from "vitest";
import { activateSandboxed } from "../src/index.ts";

export async function write(path, text) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** A folder with these files, deleted after the test. */
export async function folder(files = {}) {
  const dir = await realpath(await mkdtemp(join(tmpdir(), "pi-host-sandbox-")));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) await write(join(dir, path), text);
  return dir;
}

/** A test host that is closed, and checked for leaks, after the test. */
export function testHost(options = {}) {
  const host = createTestHost(options);
  onTestFinished(() => host.close());
  return host;
}

export const realFiles = { readFile: (path) => readFile(path, "utf8"), writeFile: write };

/** Activates `source` as the `index.ts` of a sandboxed extension. */
export async function activate(host, source, { name = "guest", permissions = [], files, limits, dir } = {}) {
  dir ??= await folder(files);
  await write(join(dir, "index.ts"), source);
  const extension = { name, dir, entries: [join(dir, "index.ts")], permissions };
  await host.activate((pi) => activateSandboxed(pi, extension, limits), { name, sandboxed: true });
}

const PROBE = `
export function activate(pi) {
  const AsyncFunction = (async () => {}).constructor;
  pi.registerTool({
    name: "probe",
    description: "Runs code",
    parameters: { type: "object" },
    async execute(id, { code }, signal, onUpdate, ctx) {
      const details = await AsyncFunction("pi", "ctx", "onUpdate", code)(pi, ctx, onUpdate);
      return { content: [], details };
    },
  });
}`;

/** Activates a sandboxed extension, and returns a function that runs a tool's body in it and gives what that returns. */
export async function probe(host, options) {
  await activate(host, PROBE, options);
  return async (code, signal) => {
    const { result, isError, text } = await host.callTool("probe", { code }, signal);
    if (isError) throw new Error(text);
    return result.details;
  };
}
