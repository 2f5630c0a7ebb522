import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { createScratch, remoteServer, startAgent } from "../../support/index.ts";

const PYTHON = process.env.PYTHON ?? "python3";
const SERVER = join(import.meta.dirname, "server.py");

beforeAll(() => {
  try {
    execFileSync(PYTHON, ["-c", "import mcp.server.fastmcp"], { stdio: "ignore" });
  } catch {
    throw new Error(`${PYTHON} cannot import the package mcp 1.x. Set PYTHON to the path of one that can.`);
  }
});

async function entryFor(scratch, transport: string) {
  if (transport === "stdio") return { name: "py", command: PYTHON, args: [SERVER, transport], env: [] };
  const child = spawn(PYTHON, [SERVER, transport], { env: scratch.env, stdio: ["ignore", "pipe", "ignore"] });
  scratch.defer(() => child.kill("SIGKILL"));
  const origin = `http://127.0.0.1:${Number(String((await once(child.stdout, "data"))[0]))}`;
  return transport === "sse" ? remoteServer("py", "sse", `${origin}/sse`) : remoteServer("py", "http", `${origin}/mcp`);
}

it.each(["stdio", "streamable-http", "sse"])("uses a server on the Python SDK over %s", async (transport) => {
  const scratch = createScratch();
  scratch.settings({ mcp: { limits: { barrierMs: 50_000 } } });
  const entry = await entryFor(scratch, transport);
  const agent = await startAgent(scratch, { args: ["--model", "offline/scripted"], capabilities: "all" });
  agent.handle("elicitation/create", () => ({ action: "accept", content: { name: "Ada" } }));
  const session = await agent.newSession({ mcpServers: [entry] });
  const call = async (tool, args) => (await session.call(`mcp__py__${tool}`, args)).output;

  expect(await call("total", { points: [{ x: 1, y: 2 }, { x: 4 }], scale: null })).toBe("7");
  expect(await call("greet")).toBe("Hello, Ada");
  expect(await call("read_resource", { uri: "notes://today" })).toContain("Water the plants");
  await session.prompt("/mcp__py__review the parser");
  expect(scratch.read(scratch.sessionFile(session.id))).toContain("Review the parser with care");
  expect(session.notices).toEqual([]);
});
