import { expect, test } from "vitest";
import { startSession, stdioServer } from "../support/index.ts";

test("a handler that never settles is cancelled at once", async () => {
  const { session } = await startSession({
    settings: { limits: { handlerMs: 600_000 } },
    extensions: { stuck: `pi.on("before_agent_start", () => new Promise(() => pi.notify("waiting")));` },
  });
  const turn = session.prompt("Hello");
  await session.waitForNotice("waiting");
  session.cancel();
  expect((await turn).stopReason).toBe("cancelled");
});

test("a gate past its deadline blocks the call, and is named once", async () => {
  const { model, session } = await startSession({
    extensions: {
      stuck: `pi.registerTool(tool("work", () => pi.notify("ran")));
        pi.on("tool_call", () => new Promise(() => {}), { timeoutMs: 50 });`,
    },
  });
  model.reply({ calls: [{ name: "work" }] }, { calls: [{ name: "work" }] });
  const { toolCalls, notices } = await session.prompt("Go.");
  expect(toolCalls.map(({ status }) => status)).toEqual(["failed", "failed"]);
  expect(notices).toEqual([expect.stringMatching(/stuck.*tool_call/)]);
});

test("an activation that throws leaves neither its tool nor its claim", async () => {
  const { model, session } = await startSession({
    args: ["--no-extensions", "-e", "half.mjs"],
    files: {
      "half.mjs": `export function activate(pi) {
        pi.registerTool({ name: "half", description: "Half", parameters: { type: "object" }, execute() {} });
        pi.claimClientMcpServers(["db"]);
        throw new Error("the licence has expired");
      }`,
    },
    open: { mcpServers: [stdioServer("db", "unused.js")] },
  });
  expect(session.response._meta.piAcp.mcp.registered).toEqual([]);
  const { notices } = await session.prompt("Hello");
  expect(model.lastRequest.toolNames).not.toContain("half");
  expect(notices).toEqual([expect.stringMatching(/half.*the licence has expired/), expect.stringContaining("db")]);
});

test("errors from a timer and a loose promise name the extension, also after its session was replaced", async () => {
  const { scratch, agent, session } = await startSession({
    extensions: {
      sloppy: `pi.registerCommand("loose", { handler: () => void Promise.reject(new Error("loose promise")) });
        pi.registerCleanup(() => void setTimeout(() => { throw new Error("late timer"); }, 10));`,
    },
  });
  await session.prompt("/loose");
  expect(await session.waitForNotice("loose promise")).toContain("sloppy");

  const reopened = await agent.loadSession(session.id);
  await expect.poll(() => scratch.log(), { timeout: 30_000 }).toMatch(/sloppy.*late timer/);
  expect((await reopened.prompt("Still there?")).text).toBe("ok");
});

test("whatever an extension writes to stdout goes to stderr", async () => {
  const { agent, session } = await startSession({
    extensions: {
      noisy: `import { execSync, spawn } from "node:child_process";
        import { once } from "node:events";
        import { writeFileSync, writeSync } from "node:fs";
        import { stdout } from "node:process";
        import { Worker } from "node:worker_threads";
        console.log("on import");
        export async function activate() {
          process.stdout.write("no newline;");
          stdout.write("imported stream;");
          writeSync(1, "descriptor;");
          writeFileSync("/dev/stdout", "as a file;");
          execSync("echo sync child; cat", { stdio: "inherit" });
          await once(spawn("echo", ["async child"], { stdio: ["ignore", "inherit", "ignore"] }), "close");
          await once(new Worker("console.log('worker')", { eval: true }), "exit");
        }`,
    },
  });
  expect(await session.prompt("Hello")).toMatchObject({ text: "ok", notices: [] });
  await agent.close();
  const written = [
    "on import",
    "no newline",
    "imported stream",
    "descriptor",
    "as a file",
    "sync child",
    "async child",
    "worker",
  ];
  for (const text of written) expect(agent.stderr).toContain(text);
});

test("a command that only notifies shows its text and ends the turn, with no barrier and no model", async () => {
  const { model, session } = await startSession({
    extensions: {
      greet: `pi.addTurnBarrier(() => new Promise(() => {}), { timeoutMs: 600000 });
        pi.registerCommand("greet", { handler: (name, ctx) => ctx.ui.notify("Hello, " + name) });
        pi.on("input", ({ text }) => ({ action: text === "ping" ? "handled" : "continue" }));`,
    },
  });
  const handled = { stopReason: "end_turn", _meta: { piAcp: { disposition: "handled" } } };
  expect(await session.prompt("/greet Ada")).toMatchObject({ ...handled, notices: ["Hello, Ada"] });
  expect(await session.prompt("ping")).toMatchObject(handled);
  expect(model.requests).toEqual([]);
});

test("commands are advertised again when they change", async () => {
  const { session } = await startSession({
    extensions: {
      late: `const remove = pi.registerCommand("first", { description: "One", handler() {
        remove();
        pi.registerCommand("second", { description: "Two", argumentHint: "WHAT", handler() {} });
      } });`,
    },
  });
  await session.prompt("/first");
  const { availableCommands } = await session.waitForUpdate((update) =>
    update.availableCommands?.some(({ name }) => name === "second"),
  );
  expect(availableCommands).toContainEqual({ name: "second", description: "Two", input: { hint: "WHAT" } });
  expect(session.commands).not.toContain("first");
});

test("a TypeScript extension imports zod without installing it, and its nested call names its parent", async () => {
  const { model, session } = await startSession({
    args: ["-e", "peek.ts"],
    files: {
      "a.txt": "inner text",
      "peek.ts": `import type { ExtensionAPI } from "@pi-host/core";
        import * as z from "zod";
        enum Tool { Read = "read" }
        export function activate(pi: ExtensionAPI): void {
          pi.registerTool({ name: "peek", description: "Peek", parameters: z.object({ path: z.string() }),
            execute: async (_id, params, _signal, _update, ctx) => (await ctx.executeTool(Tool.Read, params)).result });
        }`,
    },
  });
  model.reply({ calls: [{ name: "peek", args: { path: "a.txt" } }] });
  const { toolCalls, notices } = await session.prompt("Go.");
  expect(notices).toEqual([]);
  expect(toolCalls).toMatchObject([
    { name: "peek", status: "completed", output: expect.stringContaining("inner text") },
    { name: "read", status: "completed", _meta: { piAcp: { parentToolCallId: toolCalls[0].toolCallId } } },
  ]);
});
