import type { HookContract, ToolAnnotations } from "@pi-host/core";
import * as shared from "@pi-host/support/shared-hooks";

// The types are spelled out here, because the published declarations cannot name a private package.

/** One tool of a server, as `mcp:tools` handlers see it. */
export interface McpTool {
  /** The server's own name for it, without `mcp__<server>__`. */
  name: string;
  description: string;
  exposure: "auto" | "direct" | "deferred" | "hidden";
  annotations: ToolAnnotations;
}

export interface McpToolsEvent {
  server: string;
  tools: McpTool[];
}

/** Entries in the shape of `mcp.json`, by name. */
export interface McpServersEvent {
  servers: Record<string, unknown>;
}

/** Filters or rewords a server's tools, each time that its list changes. A tool left out is not registered. */
export const mcpTools: HookContract<"transform", McpToolsEvent, Pick<McpToolsEvent, "tools">> = shared.mcpTools;

/** Collects the servers of other extensions. It is called again after each event on `MCP_SERVERS_CHANGED`. */
export const mcpServers: HookContract<"transform", McpServersEvent, McpServersEvent> = shared.mcpServers;

/** The channel of `pi.events` on which an extension says that its answer to `mcp:servers` has changed. */
export const MCP_SERVERS_CHANGED: string = shared.MCP_SERVERS_CHANGED;
