import { oneLine } from "@pi-host/core";
import type { ClientServerStatus } from "@pi-host/core/host";
import { MCP_COMPANION } from "@pi-host/support/companions";

const MAX_NAMED = 8;
const MAX_NAME_LENGTH = 60;

const quoted = (name: string): string => `"${oneLine(name, MAX_NAME_LENGTH)}"`;

function listOf(items: readonly string[], separator: string): string {
  const shown = items.slice(0, MAX_NAMED).join(separator);
  return items.length > MAX_NAMED ? `${shown} and ${items.length - MAX_NAMED} more` : shown;
}

/** Of the extension that connects MCP servers. */
export type CompanionState = "loaded" | "left out" | "missing";

/** Why no extension has these servers. */
export function unclaimedReason(companion: CompanionState, many: boolean = false): string {
  const them = many ? "them" : "it";
  if (companion === "loaded") return `no extension took ${them}`;
  if (companion === "left out")
    return `--no-extensions leaves out ${MCP_COMPANION}. Start without that flag to use ${them}`;
  return `the package ${MCP_COMPANION} is missing. Install it beside pi-host to use ${them}`;
}

/** What the user must be told about the client's servers: nothing, when every one was claimed. */
export function serverNotices({ unclaimed, skipped }: ClientServerStatus, companion: CompanionState): string[] {
  const notices: string[] = [];
  if (skipped.length > 0) {
    const entries = skipped.map(({ name, reason }) => `${quoted(name)} (${reason})`);
    notices.push(
      `${skipped.length > 1 ? "These MCP servers" : "This MCP server"} cannot be used: ${listOf(entries, "; ")}.`,
    );
  }
  if (unclaimed.length > 0) {
    const many = unclaimed.length > 1;
    const names = listOf(unclaimed.map(quoted), ", ");
    const subject = many ? `The MCP servers ${names} are` : `The MCP server ${names} is`;
    notices.push(`${subject} not connected: ${unclaimedReason(companion, many)}.`);
  }
  return notices;
}
