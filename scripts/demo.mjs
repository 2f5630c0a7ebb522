// Plays the editor: starts the built agent over ACP, passes it a real MCP server, prompts, and prints what comes back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";

const SCRIPTED = "offline/scripted";
const EXTENSION = `export function activate(pi) {
  for (const server of pi.clientMcpServers) pi.notify("An extension sees the editor's server " + server);
}`;

const root = join(import.meta.dirname, "..");
// The client library and the server are the tests' dependencies, not the product's.
const require = createRequire(join(root, "tests", "package.json"));
const acp = require("@agentclientprotocol/sdk");

const say = (label, text) => console.log(`${label.padEnd(8)}${text.trim().replaceAll("\n", `\n${" ".repeat(8)}`)}`);

const project = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-demo-")));
const note = join(project, "note.txt");
const extension = join(project, "hello.mjs");
writeFileSync(note, "The spare key is under the blue flowerpot.");
writeFileSync(extension, EXTENSION);

let answer = "";
let hasUsedServer = false;
const toolNames = new Map();

function show(update) {
  if (update.sessionUpdate === "notice") say("notice", update.title);
  if (update.sessionUpdate === "agent_message_chunk") answer += update.content.text ?? "";
  if (update.sessionUpdate === "tool_call") {
    answer = "";
    toolNames.set(update.toolCallId, update.name);
    say("tool", `${update.name} ${JSON.stringify(update.rawInput)}`);
  }
  if (update.status === "failed") say("tool", "failed");
  if (update.status === "completed" && toolNames.get(update.toolCallId)?.startsWith("mcp__files__"))
    hasUsedServer = true;
}

async function converse(agent) {
  await agent.request("initialize", { protocolVersion: 1, clientCapabilities: { session: { notices: {} } } });
  const script = require.resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
  const mcpServers = [{ name: "files", command: process.execPath, args: [script, project], env: [] }];
  const { sessionId, configOptions, _meta } = await agent.request("session/new", { cwd: project, mcpServers });
  try {
    say(
      "server",
      `@modelcontextprotocol/server-filesystem; claimed: ${_meta.piAcp.mcp.registered.join(", ") || "nothing"}`,
    );

    const configured = configOptions.find(({ id }) => id === "model").currentValue;
    const model = configured === "none" ? SCRIPTED : configured;
    await agent.request("session/set_config_option", { sessionId, configId: "model", value: model });
    say(
      "model",
      model === SCRIPTED ? `${model}: not a language model, it performs the prompt's call lines` : `${model}: yours`,
    );

    const text =
      model === SCRIPTED
        ? `call mcp__files__read_text_file ${JSON.stringify({ path: note })}`
        : `Read ${note} with the files MCP server, and say in one sentence where the key is.`;
    say("prompt", text);
    await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    say("answer", answer);
    if (!hasUsedServer) throw new Error("No tool of the server was called with success.");
  } finally {
    await agent.request("session/delete", { sessionId });
  }
}

const command = [join(root, "packages/cli/dist/pi-host.js"), "acp", "-e", extension, ...process.argv.slice(2)];
const child = spawn(process.execPath, command, { stdio: ["pipe", "pipe", "inherit"] });
const exited = once(child, "exit");
try {
  await acp
    .client({ name: "pi-host demo" })
    .onNotification("session/update", ({ params }) => show(params.update))
    // Reading needs no permission, and the demo allows nothing else.
    .onRequest("session/request_permission", () => ({ outcome: { outcome: "cancelled" } }))
    .connectWith(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)), converse);
} catch (error) {
  console.error(`The demo failed: ${error.message}\nTo try it without your model: scripts/demo --model ${SCRIPTED}`);
  process.exitCode = 1;
} finally {
  child.stdin.end();
  await exited;
  rmSync(project, { recursive: true, force: true });
}
