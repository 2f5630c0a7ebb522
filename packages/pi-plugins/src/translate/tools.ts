import type { ExtensionAPI, ToolUse } from "@pi-host/core";
import { CLAUDE_NAMES, fromClaudeInputs, OUR_NAMES, ourMcpName, toClaudeInputs } from "@pi-host/support/claude-tools";
import type { Json } from "@pi-host/support/json";
import { fullNames, legalPart } from "@pi-host/support/mcp-names";
import { resolveGivenPath } from "@pi-host/support/paths";

/** Claude Code's tools that we have none of. A name that is neither here nor ours is taken for a slip. */
const ONLY_THEIRS = `WebSearch NotebookEdit NotebookRead TodoRead BashOutput KillShell KillBash PowerShell LSP Monitor
  EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop
  TeamCreate TeamDelete SendMessage CronCreate CronDelete CronList ListMcpResourcesTool ReadMcpResourceTool
  Workflow`.split(/\s+/);

/** Every name that Claude Code has for a tool of its own. */
export const THEIR_TOOLS: readonly string[] = [...CLAUDE_NAMES.values(), ONLY_THEIRS].flat();

export const isOnlyTheirs = (name: string): boolean => ONLY_THEIRS.includes(name);

/** The name under which pi-mcp gets a plugin's server. Its tools then have Claude Code's names, unless those are too long. */
export function serverName(plugin: string, server: string): string {
  return legalPart(`plugin_${plugin}_${server}`);
}

/** Tells the model our names for the tools that a text calls otherwise. */
export function toolNameNote(text: string): string {
  const used = [...OUR_NAMES].filter(
    ([theirs, ours]) => theirs.toLowerCase() !== ours && new RegExp(`\\b${theirs}\\b`).test(text),
  );
  if (used.length === 0) return "";
  return `Where this text names a tool, ${used.map(([theirs, ours]) => `${theirs} is ${ours}`).join(", ")}.`;
}

/** A call as a hook gets it. */
export interface TheirCall {
  readonly tool_name: string;
  readonly tool_input: Json;
}

/** Translates a session's tool calls both ways. */
export class ToolTranslator {
  readonly #pi: ExtensionAPI;
  /** Their name for each MCP tool, by ours. */
  readonly #mcpNames = new Map<string, string>();

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  /** Learns a server's own names for its tools, which ours may have cut short. */
  noteServer(server: string, tools: readonly string[]): void {
    for (const [own, ours] of fullNames(ourMcpName(server), tools)) {
      this.#mcpNames.set(ours, `mcp__${legalPart(server)}__${legalPart(own)}`);
    }
  }

  /** Every name that a matcher may use for a tool. A hook is told the first. */
  namesOf(toolName: string): readonly [string, ...string[]] {
    return CLAUDE_NAMES.get(toolName) ?? [this.#mcpNames.get(toolName) ?? toolName];
  }

  /** Whether a hook would take this tool of an extension for a built-in one. */
  isLookAlike(toolName: string): boolean {
    return OUR_NAMES.has(toolName);
  }

  /** An edit becomes one call for each of its replacements, because a hook reads only one. */
  toTheirs({ toolName, input }: ToolUse, cwd: string): TheirCall[] {
    const [tool_name] = this.namesOf(toolName);
    if (!CLAUDE_NAMES.has(toolName)) return [{ tool_name, tool_input: input }];
    const own: Json = { ...input };
    if (typeof own.path === "string") own.path = this.#absolute(own.path, cwd);
    return toClaudeInputs(toolName, own).map((tool_input) => ({ tool_name, tool_input }));
  }

  /** Our arguments from those of all the calls that `toTheirs` made. Throws when they no longer make one call. */
  toOurs(toolName: string, inputs: readonly Json[]): Json {
    return fromClaudeInputs(toolName, inputs);
  }

  #absolute(path: string, cwd: string): string {
    try {
      return resolveGivenPath(path, cwd, this.#pi.env("HOME"));
    } catch {
      // A `file:` URL that names no file here. The tool refuses it.
      return path;
    }
  }
}
