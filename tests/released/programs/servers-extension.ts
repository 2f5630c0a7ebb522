import type { Activate } from "@pi-host/core";
import { mcpTools } from "pi-mcp";

const activate: Activate = (pi) => {
  const remote = pi.clientMcpServers.filter((server) => server.transport !== "stdio");
  const held = pi.claimClientMcpServers(remote.map(({ name }) => name));
  if (held.length > 0) pi.notify(`Held back: ${held.join()}`, "warning");
  pi.on(mcpTools, ({ tools }) => ({ tools: tools.filter((tool) => tool.annotations.readOnlyHint) }));
};

export default activate;
