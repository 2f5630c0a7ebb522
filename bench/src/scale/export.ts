// The time that an exported guard and redactor add to a call, in each adapter, without the agent's own dispatch.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { figure, meanTime, median, printTable } from "../rig/figures.ts";
import { ModEngine } from "../rig/mod-engine.ts";
import { builtCommand } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";

const [CALLS, ROUNDS, TARGET_MS] = [300, 5, 2];
const COMMAND = "git status --short";
const EXTENSION = `export function activate(pi) {
  pi.on("tool_call", ({ effects }) => ({ block: effects.writes.some((path) => path.endsWith(".lock")) }));
  pi.on("tool_result", ({ content }) => ({ content: [{ type: "text", text: content[0].text.replace("key", "***") }] }));
}`;

/** One call of the shell tool. Resolves to what the model would read. */
type Call = (id: string) => Promise<unknown>;
type Handler = (...args: object[]) => Promise<unknown>;

using scratch = new Scratch();
Object.assign(process.env, { PI_HOST_HOME: scratch.folder("pi-host") });
const env = { ...scratch.env, PI_HOST_HOME: scratch.folder("pi-host") };
const cwd = scratch.project;

function exported(target: string): string {
  const out = join(scratch.root, target);
  const args = ["ext", "export", scratch.write("guard.mjs", EXTENSION), "--to", target, "--out", out];
  execFileSync(process.execPath, [builtCommand(), ...args], { env });
  return out;
}

const adapterOf = async (target: string) =>
  (await import(pathToFileURL(join(exported(target), "index.js")).href)).default;

async function inPi(): Promise<Call> {
  const handlers = new Map<string, Handler>();
  (await adapterOf("pi"))({ on: (name: string, handler: Handler) => handlers.set(name, handler) });
  const ctx = { cwd, sessionManager: { getSessionId: () => "bench", getEntries: () => [] } };
  return async (toolCallId) => {
    await handlers.get("tool_call")?.({ toolCallId, toolName: "bash", input: { command: COMMAND } }, ctx);
    const result = await handlers.get("tool_result")?.({ toolCallId, content: [{ type: "text", text: "key" }] }, ctx);
    return Object(result).content[0].text;
  };
}

async function inOpencode(): Promise<Call> {
  const hooks = await (await adapterOf("opencode"))({ client: { session: { get: async () => ({}) } }, directory: cwd });
  return async (callID) => {
    const [call, result] = [{ tool: "bash", sessionID: "bench", callID }, { output: "key" }];
    await hooks["tool.execute.before"](call, { args: { command: COMMAND } });
    await hooks["tool.execute.after"](call, result);
    return result.output;
  };
}

await using engine = await ModEngine.start(exported("claude"), cwd, env);
const inClaude: Call = async (tool_use_id) => {
  const event = { tool: "Bash", tool_use_id, command: COMMAND };
  return Object(await engine.call(event, () => ({ result: { stdout: "key" }, text: "key" }))).result.stdout;
};

const rows: string[][] = [];
for (const [name, call] of Object.entries({
  "Claude Code": inClaude,
  opencode: await inOpencode(),
  Pi: await inPi(),
})) {
  let count = 0;
  const times: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    times.push(await meanTime(CALLS, async () => assert.equal(await call(String(count++)), "***")));
  }
  // The first round lets the compiler settle.
  const added = median(times.slice(1));
  rows.push([name, figure(added, "ms"), added <= TARGET_MS ? "met" : "MISSED"]);
  if (added > TARGET_MS) process.exitCode = 1;
}
printTable(["Adapter", "Added to a call", `At most ${TARGET_MS} ms`], rows);
