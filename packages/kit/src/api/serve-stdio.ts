import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { LIMITS } from "../limits.ts";
import { type CommandContext, warn } from "../terminal.ts";
import { serverFactory } from "./mcp-server.ts";

/** Serves until the client closes stdin, or sends a message that is too large. */
export async function serveOnStdio(context: CommandContext): Promise<void> {
  if (process.stdin.isTTY) warn("Waiting for an MCP client on stdin. `pi-host api config` shows how to connect one.");
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.messageBytes });
  serveStdio(serverFactory(context, { mayInstall: true }), {
    transport,
    onerror: (error) => warn(`pi-host: ${error.message}`),
  });
  const tearDown = transport.onclose;
  await new Promise<void>((resolve) => {
    transport.onclose = () => resolve(tearDown?.());
  });
  process.stdin.destroy();
}
