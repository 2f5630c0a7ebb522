import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { CommandInfo } from "@pi-host/core";

export function toCommandsUpdate(commands: readonly CommandInfo[]): SessionUpdate {
  const availableCommands = commands.map(({ name, description, argumentHint }) => ({
    name,
    description,
    ...(argumentHint && { input: { hint: argumentHint } }),
  }));
  return { sessionUpdate: "available_commands_update", availableCommands };
}
