import type { ClientMcpServer } from "../client-servers/client-mcp-server.ts";

/** The MCP servers that the editor passed, as data. */
export interface ClientServersAPI {
  /** The editor's MCP servers, frozen. Readable during `activate`. */
  readonly clientMcpServers: readonly ClientMcpServer[];

  /**
   * Says "I connect these", and returns the names granted. The first claim wins, and an unknown name throws.
   * pi-mcp loads last and takes what is left, so any other extension can take a server from it.
   */
  claimClientMcpServers(names: readonly string[]): string[];
}
