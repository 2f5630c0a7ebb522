import { defineHook, type HookContract } from "@pi-host/core";
import { MCP_SERVERS_CHANGED, mcpServers } from "@pi-host/support/shared-hooks";
import * as z from "zod";
import type { PiLayer } from "./context.ts";

/** Pi's event `mcp_servers_change`. */
export const serversChangeHook: HookContract<"observe", object, void> = defineHook({
  name: "pi:mcp_servers_change",
  kind: "observe",
  event: z.looseObject({}),
});

/** Pi's members for MCP servers. The harness has no MCP client: pi-mcp connects what is registered here. */
export function createPiMcpServers({ pi, name: owner, piHost }: PiLayer): object {
  const all = piHost?.mcpServers ?? new Map<string, { config: unknown; owner: string }>();
  const own = () => [...all].filter(([, server]) => server.owner === owner);
  const getMcpServers = () =>
    [...all].map(([name, server]) => ({ name, config: server.config, extensionPath: server.owner }));
  const announce = (): void => {
    pi.events.emit(MCP_SERVERS_CHANGED);
    void pi.callHook(serversChangeHook, { type: "mcp_servers_change", servers: getMcpServers() });
  };
  let tapped = false;
  const tap = (): void => {
    tapped = true;
    pi.on(mcpServers, (event) => ({
      servers: { ...Object.fromEntries(own().map(([name, { config }]) => [name, config])), ...event.servers },
    }));
    pi.registerCleanup(() => {
      for (const [name] of own()) all.delete(name);
    });
  };

  return {
    getMcpServers,
    registerMcpServer(name: string, config: unknown): void {
      const holder = all.get(name)?.owner ?? owner;
      if (holder !== owner) throw new Error(`The MCP server ${name} is already registered by ${holder}`);
      if (pi.signal.aborted) return;
      if (!tapped) tap();
      all.set(name, { config, owner });
      announce();
    },
    unregisterMcpServer(name: string): void {
      if (all.get(name)?.owner === owner && all.delete(name)) announce();
    },
  };
}
