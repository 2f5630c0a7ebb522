import { fullNames, serverParts } from "./mcp-names.ts";

/** Claude Code's names for each of our tools. The first is today's. */
export const CLAUDE_NAMES: ReadonlyMap<string, readonly [string, ...string[]]> = new Map([
  ["bash", ["Bash"]],
  ["read", ["Read"]],
  ["write", ["Write"]],
  ["edit", ["Edit", "MultiEdit"]],
  ["grep", ["Grep"]],
  ["find", ["Glob"]],
  ["ls", ["LS"]],
  ["task", ["Agent", "Task"]],
  ["todo", ["TodoWrite"]],
  ["skill", ["Skill", "SlashCommand"]],
  ["tool_search", ["ToolSearch"]],
  ["web_fetch", ["WebFetch"]],
  ["ask_user", ["AskUserQuestion"]],
]);

/** Our name for a server's tool, or for the server. It is theirs, unless that is too long. */
export function ourMcpName(server: string, tool?: string): string {
  const namespace = `mcp__${server.includes("*") ? server : serverParts([server], []).get(server)}`;
  if (tool === undefined) return namespace;
  return (!tool.includes("*") && fullNames(namespace, [tool]).get(tool)) || `${namespace}__${tool}`;
}

/** Our name or glob for one of Claude Code's, in any letter case. Any other name stays as it is. */
export function ourToolName(given: string): string {
  const theirs = given.replace(/[.:]/g, "_");
  const [, server, tool] = /^mcp__(.+?)(?:__(.+))?$/.exec(theirs) ?? [];
  if (server) return ourMcpName(server, tool);
  const known = [...CLAUDE_NAMES].find(([, names]) =>
    names.some((name) => name.toLowerCase() === theirs.toLowerCase()),
  );
  return known?.[0] ?? theirs;
}
