// Prints what one sandbox costs. Run it with: node --conditions=@pi-host/source scripts/measure.ts
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ExtensionHost } from "@pi-host/core";
import { activateSandboxed } from "../src/index.ts";

const SESSIONS = 15;
const CALLS = 1000;
const tool = (parameters: string): string =>
  `export default (pi) => pi.registerTool({ name: "t", description: "", parameters: ${parameters}, execute: () => ({ content: [] }) });`;
const source = process.argv.includes("--zod")
  ? `import * as z from "zod"; ${tool("z.object({})")}`
  : tool('{ type: "object" }');

async function medianMs(times: number, work: () => Promise<unknown>): Promise<string | undefined> {
  const samples: number[] = [];
  while (samples.length < times) {
    const start = performance.now();
    await work();
    samples.push(performance.now() - start);
  }
  return samples.sort((a, b) => a - b)[times >> 1]?.toFixed(1);
}

const dir = await mkdtemp(join(tmpdir(), "pi-host-measure-"));
await writeFile(join(dir, "index.ts"), source);
const hosts: ExtensionHost[] = [];

async function open(): Promise<ExtensionHost> {
  const host = new ExtensionHost({ sessionId: crypto.randomUUID(), cwd: dir, notify() {} });
  hosts.push(host);
  const extension = { name: "measured", dir, entries: ["index.ts"], permissions: [] };
  const activation = await host.activate({ name: "measured", activate: (pi) => activateSandboxed(pi, extension) });
  if (!activation.ok) throw new Error(activation.message);
  return host;
}

const first = await open();
const before = process.memoryUsage.rss();
const startMs = await medianMs(SESSIONS, open);
const mibEach = ((process.memoryUsage.rss() - before) / SESSIONS / 2 ** 20).toFixed(0);
const callMs = await medianMs(CALLS, () => first.callTool({ toolCallId: "1", toolName: "t", input: {} }));
console.log({ startMs, mibEach, callMs });
await Promise.all(hosts.map((host) => host.close()));
await rm(dir, { recursive: true });
