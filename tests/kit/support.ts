import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { COMMAND, type Scratch, spawnCommand } from "../support/index.ts";

async function connect(scratch: Scratch, transport, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  scratch.defer(() => client.close());
  await client.connect(transport);
  /** Resolves to the answer's text, or rejects with it. */
  const ask = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, ask, toolNames };
}

export function connectOverStdio(scratch: Scratch, server = {}) {
  const defaults = { command: process.execPath, args: [COMMAND, "api", "serve"], env: scratch.env };
  return connect(scratch, new StdioClientTransport({ ...defaults, ...server }));
}

export function connectOverHttp(scratch: Scratch, url: string, { token = "", ...options } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return connect(scratch, new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }), options);
}

/** Starts the HTTP server on a port that the system picks. */
export async function serveHttp(scratch: Scratch, env = {}) {
  const server = spawnCommand(scratch, ["api", "serve", "--http", "--port", "0"], { env });
  await server.stdout.waitFor("/mcp\n");
  return { ...server, url: /http:\S+/.exec(server.stdout.text())[0] };
}

/** Writes a package whose `activate(pi)` has this body, and returns its folder. */
export function writeExtension(scratch: Scratch, name: string, body: string, pi: object = {}, version = "1.0.0") {
  scratch.write(`${name}/package.json`, { name, version, type: "module", pi: { extensions: ["./index.js"], ...pi } });
  scratch.write(`${name}/index.js`, `export async function activate(pi) {\n${body}\n}`);
  return scratch.path(name);
}
