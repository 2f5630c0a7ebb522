import type { ExtensionAPI } from "@pi-host/core";
import { MCP_SERVERS_CHANGED, mcpServers, mcpTools } from "@pi-host/support/shared-hooks";
import type { Source } from "./formats/source.ts";
import { serverName, type ToolTranslator } from "./translate/tools.ts";

/** Hands the plugins' MCP servers to pi-mcp. */
export function offerServers(pi: ExtensionAPI, sources: readonly Source[]): void {
  const withServers = sources.filter((source) => source.servers.length > 0);
  if (withServers.length === 0) return;
  const entries = new Map<string, unknown>();
  for (const source of withServers) {
    source.makeDataFolder();
    for (const { name, entry } of source.servers) {
      const fullName = serverName(source.name, name);
      if (!entries.has(fullName)) entries.set(fullName, entry);
      else pi.notify(`The MCP server ${name} of ${source.name} is left out: another is also ${fullName}.`, "warning");
    }
  }
  pi.on(mcpServers, (event) => ({ servers: { ...Object.fromEntries(entries), ...event.servers } }));
  pi.events.emit(MCP_SERVERS_CHANGED);
}

export function hasPiMcp(pi: ExtensionAPI): boolean {
  return pi.getExtensions().some(({ name, state }) => name === "pi-mcp" && state === "running");
}

export function reportUnusedServers(pi: ExtensionAPI, sources: readonly Source[]): void {
  const plugins = sources.filter((source) => source.servers.length > 0).map(({ name }) => name);
  if (plugins.length === 0 || hasPiMcp(pi)) return;
  const advice = "Install pi-mcp beside pi-host, and start without --no-extensions.";
  pi.notify(
    `The MCP servers of ${plugins.join(", ")} are not connected, because pi-mcp is missing. ${advice}`,
    "warning",
  );
}

/** A hook's matcher has a tool's whole name, which pi-mcp may have had to shorten. */
export function learnMcpNames(pi: ExtensionAPI, translator: ToolTranslator): void {
  pi.on(mcpTools, (event) =>
    translator.noteServer(
      event.server,
      event.tools.map(({ name }) => name),
    ),
  );
}
