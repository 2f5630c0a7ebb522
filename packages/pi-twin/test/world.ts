import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ProcessScope } from "@pi-host/core";
import { createTestHost, type TestHost, type TestHostOptions } from "@pi-host/core/testing";
import { onTestFinished, vi } from "vitest";
import { activate } from "../src/index.ts";

export const PACKAGE = join(import.meta.dirname, "fixtures/pi-package.mjs");

/** An entry of `mcp.json` that runs the fixture server. */
export function server(env = {}, more = {}) {
  return { command: process.execPath, args: [join(import.meta.dirname, "fixtures/server.mjs")], env, ...more };
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export const noticesOf = (host) => host.notices.map(({ text }) => text);

/** Starts a turn, and names the tools that it can reach. */
export async function toolsOf(host) {
  await host.nextTurn();
  return host.host.tools.map(({ name }) => name);
}

/** Scratch folders for pi-host, Pi and a project, and sessions of one process in that project. */
export function createWorld(twin = {}) {
  const root = mkdtempSync(join(tmpdir(), "pi-twin-"));
  const path = (name) => join(root, name);
  const scope = new ProcessScope();
  const hosts: TestHost[] = [];
  for (const folder of ["project", "home", "agent"]) mkdirSync(path(folder));
  vi.stubEnv("HOME", root);
  vi.stubEnv("PI_CODING_AGENT_DIR", path("agent"));
  vi.stubEnv("PI_OFFLINE", "1");
  onTestFinished(async () => {
    for (const host of hosts) await host.close();
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });

  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content));
  };
  return {
    path,
    write,
    setServers: (mcpServers) => write("agent/mcp.json", { mcpServers }),
    pids: (name) => readFileSync(path(name), "utf8").trim().split("\n").map(Number),
    async open(options: TestHostOptions = {}) {
      const settings = { waitSeconds: 50, ...twin };
      const host = createTestHost({
        cwd: path("project"),
        settings,
        scope,
        bridge: { home: path("home") },
        ...options,
      });
      hosts.push(host);
      await host.activate(activate, { name: "pi-twin" });
      return host;
    },
  };
}
