// The least program that relays ACP, the model and one stdio MCP server. It checks nothing and stores nothing.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Writable } from "node:stream";

interface Tool {
  name: string;
  description: string;
  inputSchema: object;
}

type Request = <Result>(method: string, params: object) => Promise<Result>;

const sessions: { request: Request; tools: Promise<object[]>; messages: object[] }[] = [];
const send = (output: Writable, message: object): boolean =>
  output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

function openSession({ command, args }: { command: string; args: string[] }): string {
  const server = spawn(command, args);
  const answers: ((result: never) => void)[] = [];
  createInterface(server.stdout).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    answers[id]?.(result as never);
  });
  const request: Request = (method, params) =>
    new Promise((resolve) => send(server.stdin, { id: answers.push(resolve) - 1, method, params }));
  const listTools = async (): Promise<object[]> => {
    const clientInfo = { name: "floor", version: "1" };
    await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
    send(server.stdin, { method: "notifications/initialized" });
    const { tools } = await request<{ tools: Tool[] }>("tools/list", {});
    return tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    }));
  };
  return String(sessions.push({ request, tools: listTools(), messages: [] }) - 1);
}

async function prompt(sessionId: string, content: object[]): Promise<object> {
  const { request, tools, messages } = sessions[Number(sessionId)] as (typeof sessions)[number];
  messages.push({ role: "user", content });
  for (;;) {
    const body = JSON.stringify({ model: "instant", stream: true, tools: await tools, messages });
    const response = await fetch(`${process.env.MODEL_URL}/v1/chat/completions`, { method: "POST", body });
    const [, event = ""] = /^data: (.*)$/m.exec(await response.text()) ?? [];
    const answer = JSON.parse(event).choices[0].delta;
    messages.push(answer);
    const [call] = answer.tool_calls ?? [];
    if (!call) {
      const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: answer.content } };
      send(process.stdout, { method: "session/update", params: { sessionId, update } });
      return { stopReason: "end_turn" };
    }
    const params = { name: call.function.name, arguments: JSON.parse(call.function.arguments) };
    const result = await request<{ content: object[] }>("tools/call", params);
    messages.push({ role: "tool", tool_call_id: call.id, content: result.content });
  }
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  let result: object = { protocolVersion: 1 };
  if (method === "session/new") result = { sessionId: openSession(params.mcpServers[0]) };
  if (method === "session/prompt") result = await prompt(params.sessionId, params.prompt);
  send(process.stdout, { id, result });
}
process.exit();
