import type { ExtensionAPI, ToolUse } from "@pi-host/core";
import { CLAUDE_NAMES, ourMcpName } from "@pi-host/support/claude-tools";
import { type Json, listOf, recordOf } from "@pi-host/support/json";
import { fullNames, legalPart } from "@pi-host/support/mcp-names";
import { resolveGivenPath } from "@pi-host/support/paths";

const FILE = { path: "file_path" };
/** Their name for an argument, by our tool and our name. Other arguments keep their names. */
const FIELDS: ReadonlyMap<string, Readonly<Record<string, string>>> = new Map(
  Object.entries<Record<string, string>>({
    read: FILE,
    write: FILE,
    edit: { ...FILE, oldText: "old_string", newText: "new_string", replaceAll: "replace_all" },
    bash: { background: "run_in_background" },
    grep: { ignoreCase: "-i", context: "-C", limit: "head_limit", output: "output_mode" },
    task: { agent: "subagent_type" },
  }),
);

/** Their name for each output of `grep`, by ours. */
const GREP_OUTPUTS: Readonly<Record<string, string>> = {
  lines: "content",
  files: "files_with_matches",
  count: "count",
};

function theirQuestion(ours: unknown): Json {
  const { question, options } = recordOf(ours);
  return {
    question,
    header: "",
    multiSelect: false,
    options: listOf(options).map((label) => ({ label, description: "" })),
  };
}

function ourQuestion(theirs: unknown): Json {
  const { question, options } = recordOf(theirs);
  return { question, options: listOf(options).map((option) => recordOf(option).label) };
}

/** Claude Code's tools that we have none of. A name that is neither here nor ours is taken for a slip. */
const ONLY_THEIRS = `WebSearch NotebookEdit NotebookRead TodoRead BashOutput KillShell KillBash PowerShell LSP Monitor
  EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop
  TeamCreate TeamDelete SendMessage CronCreate CronDelete CronList ListMcpResourcesTool ReadMcpResourceTool
  Workflow`.split(/\s+/);

/** Every name that Claude Code has for a tool of its own. */
export const THEIR_TOOLS: readonly string[] = [...CLAUDE_NAMES.values(), ONLY_THEIRS].flat();

export const isOnlyTheirs = (name: string): boolean => ONLY_THEIRS.includes(name);

/** Their name for each built-in agent, by ours. */
const AGENT_TYPES: ReadonlyMap<string, string> = new Map([
  ["general", "general-purpose"],
  ["explore", "Explore"],
]);

const OUR_NAMES = new Map([...CLAUDE_NAMES].flatMap(([ours, names]) => names.map((name) => [name, ours] as const)));

export function theirAgentName(ours: unknown): string {
  const name = String(ours ?? "").trim() || "general";
  return AGENT_TYPES.get(name.toLowerCase()) ?? name;
}

export function ourAgentName(theirs: string): string {
  return [...AGENT_TYPES].find(([, name]) => name.toLowerCase() === theirs.toLowerCase())?.[0] ?? theirs;
}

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

function renamed(input: Json, names: Readonly<Record<string, string>>): Json {
  const nameOf = (key: string): string => (Object.hasOwn(names, key) && names[key]) || key;
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [nameOf(key), value]));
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
  toTheirs({ toolName, input }: ToolUse): TheirCall[] {
    const [tool_name] = this.namesOf(toolName);
    if (!CLAUDE_NAMES.has(toolName)) return [{ tool_name, tool_input: input }];
    const { edits, ...own } = input as Json;
    if (typeof own.path === "string") own.path = this.#absolute(own.path);
    if (toolName === "bash" && typeof own.timeout === "number") own.timeout *= 1000;
    if (toolName === "task") own.agent = theirAgentName(own.agent);
    if (toolName === "grep" && own.output) own.output = GREP_OUTPUTS[String(own.output)];
    // A hook may expect this argument, which tells their model what to look for.
    if (toolName === "web_fetch") own.prompt = "";
    if (toolName === "ask_user") own.questions = listOf(own.questions).map(theirQuestion);
    const replacements = listOf(edits).map((edit) => ({ ...own, replaceAll: false, ...recordOf(edit) }));
    const parts = replacements.length > 0 ? replacements : [own];
    return parts.map((part) => ({ tool_name, tool_input: renamed(part, FIELDS.get(toolName) ?? {}) }));
  }

  /** Our arguments from those of all the calls that `toTheirs` made. Throws when they no longer make one call. */
  toOurs(toolName: string, inputs: readonly Json[]): Json {
    if (!CLAUDE_NAMES.has(toolName)) return { ...inputs[0] };
    const ourFields = Object.fromEntries(
      Object.entries(FIELDS.get(toolName) ?? {}).map(([ours, theirs]) => [theirs, ours]),
    );
    const parts = inputs.map((input) => renamed(input, ourFields));
    const own = { ...parts[0] };
    if (toolName === "bash" && typeof own.timeout === "number") own.timeout /= 1000;
    if (toolName === "task" && typeof own.agent === "string") own.agent = ourAgentName(own.agent);
    if (toolName === "grep" && own.output)
      own.output = Object.keys(GREP_OUTPUTS).find((ours) => GREP_OUTPUTS[ours] === own.output);
    if (toolName === "web_fetch") delete own.prompt;
    if (toolName === "ask_user") own.questions = listOf(own.questions).map(ourQuestion);
    if (toolName !== "edit") return own;
    if (parts.some(({ path }) => path !== own.path))
      throw new Error("it sent the parts of one edit to different files");
    return {
      path: own.path,
      edits: parts.map(({ oldText, newText, replaceAll }) => ({
        oldText,
        newText,
        ...(replaceAll === true && { replaceAll }),
      })),
    };
  }

  #absolute(path: string): string {
    try {
      return resolveGivenPath(path, this.#pi.cwd, this.#pi.env("HOME"));
    } catch {
      // A `file:` URL that names no file here. The tool refuses it.
      return path;
    }
  }
}
