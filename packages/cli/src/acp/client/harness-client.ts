import type { ClientCapabilities } from "@agentclientprotocol/sdk";
import type { HarnessClient } from "@pi-host/harness";
import type { ToolCards } from "../translate/tool-cards.ts";
import type { Channel } from "./channel.ts";
import { createDialogs } from "./dialogs.ts";
import { readThroughEditor, writeThroughEditor } from "./files.ts";
import { requestPermission, requestTrust } from "./permissions.ts";
import { runInTerminal } from "./terminal.ts";

/** What this editor can do for a session: only what it advertised. */
export function createHarnessClient(
  channel: Channel,
  capabilities: ClientCapabilities,
  cards: ToolCards,
): HarnessClient {
  const client: HarnessClient = {
    requestPermission: (request, signal) => requestPermission(channel, request, signal),
    requestTrust: (request, signal) => requestTrust(channel, request, signal),
    dialogs: createDialogs(channel, capabilities),
  };
  if (capabilities.fs?.readTextFile) client.readFile = (path) => readThroughEditor(channel, path);
  if (capabilities.fs?.writeTextFile) client.writeFile = (path, text) => writeThroughEditor(channel, path, text);
  if (capabilities.terminal) {
    client.runInTerminal = (command, args, options) => runInTerminal(channel, cards, { ...options, command, args });
  }
  return client;
}
