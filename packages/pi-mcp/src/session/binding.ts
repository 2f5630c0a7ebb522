import type { ExtensionAPI } from "@pi-host/core";
import type { McpServerOptions } from "@pi-host/core/mcp-config";
import type { Server } from "../server/server.ts";
import type { Settings } from "../settings.ts";
import type { Storage } from "../storage/storage.ts";

/** One session's view of one server. */
export interface Binding {
  readonly pi: ExtensionAPI;
  readonly settings: Settings;
  readonly storage: Storage;
  readonly server: Server;
  /** As it was configured. */
  readonly name: string;
  /** `mcp__<server>`. */
  readonly namespace: string;
  /** Its entry's options, under the user's settings for it. */
  readonly options: McpServerOptions;
}
