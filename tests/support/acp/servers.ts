const pairs = (record: Record<string, string>) => Object.entries(record).map(([name, value]) => ({ name, value }));

/** The ACP entry of an MCP server that Node runs: `args` starts with its script. */
export function stdioServer(name: string, args: string | string[], env: Record<string, string> = {}) {
  return { name, command: process.execPath, args: [args].flat(), env: pairs(env) };
}

export function remoteServer(name: string, type: "http" | "sse", url: string, headers: Record<string, string> = {}) {
  return { name, type, url, headers: pairs(headers) };
}
