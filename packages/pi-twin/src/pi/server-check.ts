import type {
  ExtensionAPI,
  McpServerConfig,
  RegisteredMcpServer,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { errorMessage } from "@pi-host/core";
import type { ServerEntries } from "../config/mcp-file.ts";
import type { Place } from "../config/paths.ts";
import type { Sdk } from "./load-sdk.ts";
import { loadOnly } from "./resources.ts";

/** Sorts the entries of `mcp.json` into those that Pi accepts and the reasons why it refuses the others. */
export type ServerCheck = (entries: ServerEntries) => { servers: RegisteredMcpServer[]; refusals: string[] };

/** Pi does not export its check of an entry. `registerMcpServer` runs it, here in an extension that is in no session. */
export async function createServerCheck(sdk: Sdk, place: Place, settings: SettingsManager): Promise<ServerCheck> {
  const loaded = Promise.withResolvers<ExtensionAPI>();
  await loadOnly(sdk, place, settings, { inline: loaded.resolve });
  const checker = await loaded.promise;

  return (entries) => {
    const refusals: string[] = [];
    for (const [name, config] of Object.entries(entries)) {
      try {
        checker.registerMcpServer(name, config as McpServerConfig);
      } catch (error) {
        refusals.push(errorMessage(error).replace(/^.*? by extension "<inline:\d+>": /, ""));
      }
    }
    const servers = checker.getMcpServers();
    for (const { name } of servers) checker.unregisterMcpServer(name);
    return { servers, refusals };
  };
}
