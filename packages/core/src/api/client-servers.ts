import type { ClientMcpServer } from "../client-servers/client-mcp-server.ts";

/** The MCP servers that the editor passed, as data. */
export interface ClientServersAPI {
  /**
   * The editor's MCP servers, frozen. Readable during `activate`.
   * @keywords mcpServers, IDE, ACP, stdio, transport, Zed, Neovim, Emacs
   * @tasks list the MCP servers from the editor; see which servers the user has configured there
   * @example
   * pi.log.info(`Servers: ${pi.clientMcpServers.map((server) => server.name).join(", ")}`);
   */
  readonly clientMcpServers: readonly ClientMcpServer[];

  /**
   * Says "I connect these", and returns the names granted. The first claim wins, and an unknown name throws.
   * pi-mcp loads last and takes what is left, so any other extension can take a server from it.
   * @keywords own, intercept, proxy, unclaimed
   * @tasks connect an MCP server instead of pi-mcp
   * @example
   * const remote = pi.clientMcpServers.filter((server) => server.transport === "http");
   * const granted = pi.claimClientMcpServers(remote.map((server) => server.name));
   */
  claimClientMcpServers(names: readonly string[]): string[];
}
