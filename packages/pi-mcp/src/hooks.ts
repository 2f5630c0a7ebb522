import { defineHook, type HookContract, type ToolAnnotations } from "@pi-host/core";
import * as z from "zod";
import { exposureSchema } from "./settings.ts";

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

const hint = z.boolean().optional();
const tools = z.array(
  z.object({
    name: z.string(),
    description: z.string(),
    exposure: exposureSchema,
    annotations: z.object({ readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint }),
  }),
);
const servers = z.object({ servers: z.record(z.string(), z.unknown()) });

/** Filters or rewords a server's tools, each time that its list changes. A tool left out is not registered. */
export const mcpTools: HookContract<"transform", McpToolsEvent, Pick<McpToolsEvent, "tools">> = defineHook({
  name: "mcp:tools",
  kind: "transform",
  description: "Filters or rewords the tools of an MCP server.",
  event: z.object({ server: z.string(), tools }),
  result: z.object({ tools }),
});

/** Collects the servers of other extensions. It is called again after each event on `MCP_SERVERS_CHANGED`. */
export const mcpServers: HookContract<"transform", McpServersEvent, McpServersEvent> = defineHook({
  name: "mcp:servers",
  kind: "transform",
  description: "Adds MCP servers to the session.",
  event: servers,
  result: servers,
});

/** The channel of `pi.events` on which an extension says that its answer to `mcp:servers` has changed. */
export const MCP_SERVERS_CHANGED = "mcp:servers-changed";
