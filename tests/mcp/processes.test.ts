import { chmodSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createScratch, eventually, isAlive, startAgent } from "../support/index.ts";
import { stdioPeer } from "./support/peers.ts";

const SCRIPTED = ["--model", "offline/scripted"];

/** `sh` stays as the server's parent, because it has a command left to run. */
const behindShell = ({ acp }) => ({
  ...acp,
  command: "sh",
  args: ["-c", '"$@"; exit 0', "sh", acp.command, ...acp.args],
});

describe("a server behind sh that ignores end of input and SIGTERM, with a child in a group of its own", () => {
  it.each(["session/close", "EOF", "SIGTERM", "SIGKILL"])("is gone after %s", async (ending) => {
    const scratch = createScratch();
    scratch.settings({ mcp: { limits: { stopGraceMs: 100 } } });
    const server = stdioPeer(scratch, "s", { tools: ["daemon"], stubborn: true });
    const agent = await startAgent(scratch, { args: SCRIPTED });
    const session = await agent.newSession({ mcpServers: [behindShell(server)] });
    const pids = [Number((await session.call("mcp__s__daemon")).output), server.events("start")[0].pid];
    expect(pids.map(isAlive)).toEqual([true, true]);

    if (ending === "session/close") await session.close();
    else if (ending === "EOF") agent.process.child.stdin.end();
    else await agent.kill(ending);
    await eventually(() => expect(agent.children()).toEqual([]));
    await eventually(() => expect(pids.map(isAlive)).toEqual([false, false]));
  });
});

it("leaves nothing of a server behind npx when the agent is killed", async () => {
  const scratch = createScratch();
  scratch.settings({ mcp: { limits: { stopGraceMs: 100 } } });
  const server = stdioPeer(scratch, "s", { stubborn: true });
  scratch.write("package.json", {});
  chmodSync(scratch.write("node_modules/.bin/peer", `#!/bin/sh\nexec node "$@"\n`), 0o755);
  const agent = await startAgent(scratch);
  const args = ["--offline", "--no-update-notifier", "--no", "--", "peer", ...server.args];
  await agent.newSession({ mcpServers: [{ ...server.acp, command: "npx", args }] });
  await server.received("tools/list");
  await agent.kill("SIGKILL");
  await eventually(() => expect(agent.children()).toEqual([]));
  await eventually(() => expect(isAlive(server.events("start")[0].pid)).toBe(false));
});

it("ends what a crashed server leaves behind, and a server that is still starting", async () => {
  const scratch = createScratch();
  const { acp } = stdioPeer(scratch, "s", { exit: 1 });
  const crashing = { ...acp, command: "sh", args: ["-c", 'sleep 600 & exec "$@"', "sh", acp.command, ...acp.args] };
  const agent = await startAgent(scratch);
  const first = await agent.newSession({ mcpServers: [crashing] });
  await first.waitForNotice("exited with code 1");
  await eventually(() => expect(agent.children()).toEqual([]));

  const second = await agent.newSession({ mcpServers: [stdioPeer(scratch, "mute", { mute: ["initialize"] }).acp] });
  await second.close();
  await eventually(() => expect(agent.children()).toEqual([]));
  expect(second.notices).toEqual([]);
});

it.each([
  ["at once", 600_000, undefined],
  ["without its environment, once it has been noted", 10, {}],
])("ends the detached child of a server that crashes: %s", async (_, trackMs, env) => {
  const scratch = createScratch();
  scratch.settings({ mcp: { limits: { trackMs } } });
  const mcpServers = ["s", "other"].map((name) => stdioPeer(scratch, name, { tools: ["daemon", "crash"] }).acp);
  const session = await (await startAgent(scratch, { args: SCRIPTED })).newSession({ mcpServers });
  const bystander = Number((await session.call("mcp__other__daemon")).output);
  const pid = Number((await session.call("mcp__s__daemon", { env })).output);
  if (env) await eventually(async () => expect((await session.prompt("/mcp logs s")).text).toContain(`groups: ${pid}`));
  expect(isAlive(pid)).toBe(true);
  await session.call("mcp__s__crash");
  await eventually(() => expect(isAlive(pid)).toBe(false));
  expect(isAlive(bystander)).toBe(true);
});

it("runs one process for 20 sessions, restarts nothing on a reopen, and ends it with the last", async () => {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s");
  const open = { mcpServers: [server.acp] };
  const agent = await startAgent(scratch, { args: SCRIPTED });
  const { id } = await agent.newSession(open);
  await agent.loadSession(id, open);
  const last = await agent.loadSession(id, open);
  const others = await Promise.all(Array.from({ length: 19 }, () => agent.newSession(open)));
  for (const session of others) expect((await session.call("mcp__s__echo")).status).toBe("completed");
  expect((await last.prompt("/mcp")).text).toContain("shared by 20 sessions");

  await Promise.all(others.map((session) => session.close()));
  expect((await last.call("mcp__s__echo")).status).toBe("completed");
  await last.prompt("/reload");
  expect((await last.call("mcp__s__echo")).status).toBe("completed");
  await last.close();
  expect(server.events("start")).toHaveLength(1);
  expect(isAlive(server.events("start")[0].pid)).toBe(false);
  await eventually(() => expect(agent.children()).toEqual([]));
});

it("starts a server only when the process that it replaces has let go of its socket", async () => {
  const scratch = createScratch();
  scratch.settings({ mcp: { limits: { stopGraceMs: 300, probeMs: 30_000 } } });
  const socket = scratch.path("socket");
  const version = (value) => stdioPeer(scratch, "s", { tools: ["whoami"], socket }, { env: { VERSION: value } });
  const running = async (session) => JSON.parse((await session.call("mcp__s__whoami")).output).env.VERSION;
  const agent = await startAgent(scratch, { args: SCRIPTED });

  scratch.writeHome("mcp.json", { mcpServers: { s: version("first").entry } });
  const session = await agent.newSession();
  expect(await running(session)).toBe("first");
  scratch.writeHome("mcp.json", { mcpServers: { s: version("edited").entry } });
  await session.prompt("/reload");
  expect(await running(session)).toBe("edited");

  const mcpServers = [version("reopened").acp];
  expect(await running(await agent.loadSession(session.id, { mcpServers }))).toBe("reopened");

  rmSync(`${socket}.closing`);
  const closing = session.close();
  await eventually(() => expect(scratch.exists("socket.closing")).toBe(true));
  expect(await running(await agent.newSession({ mcpServers }))).toBe("reopened");
  await closing;
});
