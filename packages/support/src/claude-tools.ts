import { type Json, listOf, recordOf } from "./json.ts";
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

/** Their name for each built-in agent, by ours. */
const AGENT_TYPES: ReadonlyMap<string, string> = new Map([
  ["general", "general-purpose"],
  ["explore", "Explore"],
]);

/** Our name for each of Claude Code's tools, by its exact name. */
export const OUR_NAMES: ReadonlyMap<string, string> = new Map(
  [...CLAUDE_NAMES].flatMap(([ours, names]) => names.map((name) => [name, ours] as const)),
);

export function theirAgentName(ours: unknown): string {
  const name = String(ours ?? "").trim() || "general";
  return AGENT_TYPES.get(name.toLowerCase()) ?? name;
}

export function ourAgentName(theirs: string): string {
  return [...AGENT_TYPES].find(([, name]) => name.toLowerCase() === theirs.toLowerCase())?.[0] ?? theirs;
}

function renamed(input: Json, names: Readonly<Record<string, string>>): Json {
  const nameOf = (key: string): string => (Object.hasOwn(names, key) && names[key]) || key;
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [nameOf(key), value]));
}

/** Their arguments for a call of one of `CLAUDE_NAMES`. An edit gives one set for each of its replacements. */
export function toClaudeInputs(toolName: string, input: Json): Json[] {
  const { edits, ...own } = input;
  if (toolName === "bash" && typeof own.timeout === "number") own.timeout *= 1000;
  if (toolName === "task") own.agent = theirAgentName(own.agent);
  if (toolName === "grep" && own.output) own.output = GREP_OUTPUTS[String(own.output)];
  // A hook may expect this argument, which tells their model what to look for.
  if (toolName === "web_fetch") own.prompt = "";
  if (toolName === "ask_user") own.questions = listOf(own.questions).map(theirQuestion);
  const replacements = listOf(edits).map((edit) => ({ ...own, replaceAll: false, ...recordOf(edit) }));
  const parts = replacements.length > 0 ? replacements : [own];
  return parts.map((part) => renamed(part, FIELDS.get(toolName) ?? {}));
}

/** The reverse of `toClaudeInputs`. Throws when the sets no longer make one call. */
export function fromClaudeInputs(toolName: string, inputs: readonly Json[]): Json {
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
  if (parts.some(({ path }) => path !== own.path)) throw new Error("it sent the parts of one edit to different files");
  return {
    path: own.path,
    edits: parts.map(({ oldText, newText, replaceAll }) => ({
      oldText,
      newText,
      ...(replaceAll === true && { replaceAll }),
    })),
  };
}
