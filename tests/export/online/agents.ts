// The three real agents, each installed into as the manual says, on a model that does what its prompt spells out.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { claudeAgentAcp, opencode } from "../../../bench/src/compare/contenders.ts";
import { Agent } from "../../../bench/src/rig/agent.ts";
import { type ModelRequest, REPOSITORY, type Scratch, TestModel } from "../../support/index.ts";
import { anthropic } from "../../support/model/anthropic.ts";

const PEERS = process.env.PEERS ?? join(homedir(), ".cache/pi-host-bench");
const run = promisify(execFile);

export interface Driver {
  /** Resolves to all that the user was shown. */
  prompt(text: string): Promise<string>;
  /** How often the user has been asked. The answer is always yes. */
  questions(): number;
  cancel(): void;
  close(): Promise<unknown>;
  /** Ends the agent, and goes on with the session in a new process. */
  resume(): Promise<Driver>;
  /** A second session in the same process. Pi has one at a time. */
  another?(): Promise<Driver>;
}

/** The prompt that makes the model call this tool, and then repeat all that came after the call. */
export const task = (name: string, args: object) =>
  `Do <${Buffer.from(JSON.stringify({ name, args })).toString("hex")}>`;

function obey({ messages, toolNames }: ModelRequest) {
  const at = messages.findLastIndex(
    ({ role, text }) => role === "user" && /Do <\w+>|Say <|Repeat its answer/.test(text),
  );
  const [, hex, words] = /Do <(\w+)>(?!.*Do <)|Say <(.*?)>/s.exec(messages[at]?.text ?? "") ?? [];
  if (!hex || toolNames.length === 0) return words ?? messages[at]?.text ?? "Nothing to do.";
  const results = messages.slice(at + 1).filter(({ role }) => role !== "assistant");
  // Claude Code puts notes of its own around a result.
  results.sort((a, b) => Number(b.role === "tool") - Number(a.role === "tool"));
  if (results.some(({ role }) => role === "tool")) return `Result: ${results.map(({ text }) => text).join("\n")}`;
  const { name, args } = JSON.parse(Buffer.from(hex, "hex").toString());
  return { calls: [{ name: toolNames.find((each) => each.endsWith(`__${name}`)) ?? name, args }] };
}

export async function startObedientModel(scratch: Scratch) {
  // Claude Code asks for a completion without a stream.
  function answer(url: string, body) {
    if (!url.includes("/v1/messages") || !body?.messages || body.stream) return undefined;
    const content = [{ type: "text", text: model.fallback({ ...anthropic.read(body), toolNames: [] }) }];
    const usage = { input_tokens: 1, output_tokens: 1 };
    return { json: { id: "msg", type: "message", role: "assistant", content, stop_reason: "end_turn", usage } };
  }
  const model = await new TestModel({ answer }).listen();
  model.fallback = obey;
  scratch.defer(() => model.close());
  return model;
}

function homeOf(scratch: Scratch) {
  const inHome = (path: string) => path.replace(/^home/, scratch.userHome);
  return {
    write: (path: string, content: object) => scratch.write(inHome(path), content),
    folder: (path: string) => scratch.write(join(inHome(path), ".keep"), ""),
    project: scratch.project,
    env: scratch.env,
  };
}

async function overAcp(launch, scratch: Scratch, resumed?: string): Promise<Driver> {
  const agent = new Agent(launch);
  await agent.initialize();
  return sessionOf(agent, launch, scratch, resumed);
}

async function sessionOf(agent: Agent, launch, scratch: Scratch, resumed?: string): Promise<Driver> {
  const mcpServers = scratch.exists("servers.json") ? JSON.parse(scratch.read("servers.json")) : [];
  const opening = { cwd: scratch.project, mcpServers, sessionId: resumed };
  const sessionId = (await agent.request(resumed ? "session/load" : "session/new", opening)).sessionId ?? resumed;
  const shown: string[] = [];
  agent.listeners.set(sessionId, ({ content }) => void shown.push(content?.text ?? ""));
  return {
    async prompt(text) {
      const asked = agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
      await asked.catch((error) => shown.push(error.message));
      return shown.splice(0).join("");
    },
    questions: () => agent.questions,
    cancel: () => agent.send({ method: "session/cancel", params: { sessionId } }),
    close: () => agent[Symbol.asyncDispose](),
    resume: () => agent[Symbol.asyncDispose]().then(() => overAcp(launch, scratch, sessionId)),
    another: () => sessionOf(agent, launch, scratch),
  };
}

async function startClaude(scratch: Scratch, modelUrl: string, folders: string[]) {
  const quiet = { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false" };
  const peer = claudeAgentAcp(PEERS, quiet);
  const launch = peer.prepare(homeOf(scratch), modelUrl);
  const claude = join(peer.installed, `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`);
  for (const folder of folders) {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    await run(claude, ["plugin", "marketplace", "add", folder], launch);
    await run(claude, ["plugin", "install", `${name}@${name}`], launch);
  }
  return overAcp(launch, scratch);
}

function startOpencode(scratch: Scratch, modelUrl: string, folders: string[]) {
  const launch = opencode(PEERS, { OPENCODE_PURE: "0" }).prepare(homeOf(scratch), modelUrl);
  const file = join(scratch.userHome, ".config/opencode/opencode.json");
  scratch.write(file, { ...JSON.parse(scratch.read(file)), plugin: folders });
  return overAcp(launch, scratch);
}

async function startPi(scratch: Scratch, modelUrl: string, folders: string[], flags: string[] = []): Promise<Driver> {
  const provider = { api: "openai-completions", baseUrl: `${modelUrl}/v1`, apiKey: "none", models: [{ id: "model" }] };
  scratch.write(join(scratch.piDir, "models.json"), { providers: { test: provider } });
  const cli = join(REPOSITORY, "tests/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
  const options = { cwd: scratch.project, env: { ...scratch.env, PI_OFFLINE: "1", PI_TELEMETRY: "0" } };
  for (const folder of folders) await run(process.execPath, [cli, "install", folder], options);
  const pi = spawn(process.execPath, [cli, "--mode", "rpc", "--model", "test/model", ...flags], options);
  const exited = once(pi, "exit");
  const send = (message: object) => pi.stdin.write(`${JSON.stringify(message)}\n`);
  const shown: string[] = [];
  let questions = 0;
  let over = Promise.withResolvers<void>();
  pi.stdin.on("error", () => {});
  pi.stderr.on("data", (text) => shown.push(String(text)));
  createInterface(pi.stdout).on("line", (line) => {
    const { type, id, method, message, data, command, success } = JSON.parse(line);
    if (method === "notify") shown.push(message);
    if (type === "message_end" && message.role === "assistant")
      shown.push(...message.content.map(({ text }) => text ?? ""));
    if (method === "confirm") {
      questions++;
      send({ type: "extension_ui_response", id, confirmed: true });
    }
    if (command === "prompt" && (!success || data?.disposition === "handled")) over.resolve();
    if (type === "agent_settled") over.resolve();
  });
  function close() {
    pi.stdin.end();
    return exited;
  }
  return {
    async prompt(message) {
      over = Promise.withResolvers();
      send({ type: "prompt", message });
      await Promise.race([over.promise, exited]);
      return shown.splice(0).join("");
    },
    questions: () => questions,
    cancel: () => send({ type: "abort" }),
    close,
    resume: () => close().then(() => startPi(scratch, modelUrl, [], ["--continue"])),
  };
}

/** Each agent's way to start, and to spell a command, a read, a write and an edit. */
export const AGENTS = {
  claude: {
    start: startClaude,
    bash: (command: string) => task("Bash", { command }),
    read: (file_path: string) => task("Read", { file_path }),
    write: (file_path: string, content: string) => task("Write", { file_path, content }),
    edit: (file_path: string, old_string: string, new_string: string) =>
      task("Edit", { file_path, old_string, new_string }),
  },
  opencode: {
    start: startOpencode,
    bash: (command: string) => task("bash", { command, description: "A command" }),
    read: (filePath: string) => task("read", { filePath }),
    write: (filePath: string, content: string) => task("write", { filePath, content }),
    edit: (filePath: string, oldString: string, newString: string) => task("edit", { filePath, oldString, newString }),
  },
  pi: {
    start: startPi,
    bash: (command: string) => task("bash", { command }),
    read: (path: string) => task("read", { path }),
    write: (path: string, content: string) => task("write", { path, content }),
    edit: (path: string, oldText: string, newText: string) => task("edit", { path, edits: [{ oldText, newText }] }),
  },
};

/** Installs the folders in a real agent, and opens a session of it. */
export async function startAgentWith(scratch: Scratch, target: keyof typeof AGENTS, folders: string[]) {
  const model = await startObedientModel(scratch);
  const driver = await AGENTS[target].start(scratch, model.url, folders);
  scratch.defer(() => driver.close());
  return { ...AGENTS[target], ...driver, model };
}
