/** The companion that connects MCP servers. */
export const MCP_COMPANION = "pi-mcp";

/** The optional extensions that are made with the command, and installed beside it. */
export const COMPANIONS: readonly string[] = ["pi-twin", "pi-plugins", MCP_COMPANION, "pi-confine"];
