export type { ConfiguredServer, McpServerOptions } from "./entry.ts";
export { type McpConfig, readMcpConfig } from "./read-mcp-config.ts";
export type { McpConfigContext } from "./variables.ts";
