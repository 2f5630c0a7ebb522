import { type Disposer, type ExtensionAPI, oneLine, type ToolUse } from "@pi-host/core";
import { CLAUDE_NAMES, ourAgentName, ourToolName, theirAgentName } from "@pi-host/support/claude-tools";
import { toolMatcher } from "@pi-host/support/tool-names";
import { matchesWildcard } from "@pi-host/support/wildcard";
import type { Rule, Source } from "../formats/source.ts";
import { isOnlyTheirs } from "./tools.ts";

const RULE = /^([\w*.:-]+)\s*(?:\((.*)\))?$/s;
const ARGUMENT_PATTERN = /^(\w+)\s*:\s*(.*)$/s;
const PATH_TOOLS = ["read", "write", "edit", "grep", "find", "ls"];

/** The other names of a skill. */
export type AliasesOf = (skill: string) => readonly string[];

/** A rule of Claude Code's, taken apart. */
export interface ParsedRule {
  /** As written. */
  readonly name: string;
  /** Ours. Nothing for a tool that only Claude Code has. */
  readonly tool?: string;
  readonly pattern?: string;
}

export function parseRule(text: string): ParsedRule {
  const [, name, written] = RULE.exec(text.trim()) ?? [];
  if (!name) throw new Error(`The rule "${oneLine(text, 200)}" cannot be read`);
  // Claude Code escapes brackets and backslashes when it saves a rule.
  const pattern = written?.replace(/\\([()\\])/g, "$1");
  return {
    name,
    tool: isOnlyTheirs(name) ? undefined : ourToolName(name),
    pattern: pattern === "*" ? undefined : pattern,
  };
}

/** The tools that these rules or names are about, and that only Claude Code has. */
export function missingTools(rules: readonly string[]): string[] {
  const parsed = rules.filter((text) => RULE.test(text.trim())).map(parseRule);
  return [...new Set(parsed.flatMap(({ name, tool }) => (tool ? [] : name)))];
}

export function matchesGlob(glob: string, text: string): boolean {
  return matchesWildcard(glob.toLowerCase().split("*"), text.toLowerCase());
}

/** `Agent(NAME)` and `Skill(NAME)`. */
function namesCall(pattern: string, { toolName, input }: ToolUse, aliasesOf?: AliasesOf): boolean {
  if (toolName === "task") return matchesGlob(ourAgentName(pattern), ourAgentName(theirAgentName(input.agent)));
  const given = String(input.skill).trim().replace(/^\//, "");
  const lines = [given, ...(aliasesOf?.(given) ?? [])].map((skill) => `${skill} ${input.args ?? ""}`.trim());
  const name = pattern.replace(/^\/|[ :]\*$/g, "");
  return [name, `${name} *`, pattern].some((each) => lines.some((line) => matchesGlob(each, line)));
}

/** The test for a rule that the host's own rules cannot say. `mcp__db__query(table:users)` may only ask or deny. */
function ownTest(rule: ParsedRule, mayAllow: boolean, aliasesOf?: AliasesOf): ((call: ToolUse) => boolean) | undefined {
  const { tool = "", pattern } = rule;
  if (pattern === undefined) return undefined;
  if (tool === "task" || tool === "skill") return (call) => namesCall(pattern, call, mayAllow ? undefined : aliasesOf);
  const [, key, value = ""] = ARGUMENT_PATTERN.exec(pattern) ?? [];
  if (!key || mayAllow || !/^mcp__.+__/.test(tool)) return undefined;
  return ({ input }) => input[key] !== undefined && matchesGlob(value, String(input[key]));
}

/** A hook's `if`. It is about one tool, so `Edit(*.ts)` does not take a write. One that cannot be judged holds. */
export async function conditionHolds(pi: ExtensionAPI, condition: string, call: ToolUse): Promise<boolean> {
  try {
    const rule = parseRule(condition);
    const { tool, pattern } = rule;
    if (!tool || !toolMatcher([tool])(call.toolName)) return false;
    if (pattern === undefined) return true;
    return ownTest(rule, false)?.(call) ?? (await pi.matchesPermissionRule(`${tool}(${pattern})`, call));
  } catch {
    return true;
  }
}

/** Why Claude Code allows nothing by this rule, although ours would. */
function whyVoid({ name, tool = "", pattern }: ParsedRule): string | undefined {
  if (name.includes("*") && !/^mcp__[^*]+?__/.test(name)) return "a star may stand only after mcp__SERVER__";
  if (/^[a-z][^_]*$/.test(name) && CLAUDE_NAMES.has(tool)) return "its tool's name is in lower case";
  if (pattern !== undefined && PATH_TOOLS.includes(tool) && !/^(Read|Edit)$/.test(name)) {
    return "only Read and Edit take a path";
  }
  return undefined;
}

/** Puts a rule in force, and gives its disposer. Throws when it cannot be read. */
export function addRule(pi: ExtensionAPI, source: Source, given: Rule, aliasesOf?: AliasesOf): Disposer | undefined {
  const { decision, text, origin, folder } = given;
  const rule = parseRule(text);
  const { name, tool, pattern } = rule;
  if (!tool) return undefined;
  const voidBecause = decision === "allow" && whyVoid(rule);
  if (voidBecause) throw new Error(`"${oneLine(text, 200)}" allows nothing, as in Claude Code: ${voidBecause}`);
  const matches = ownTest(rule, decision === "allow", aliasesOf);
  if (matches) {
    const isItsTool = toolMatcher([tool]);
    const reason = `The rule ${oneLine(text)} in ${origin}`;
    return pi.on("tool_permission", (call) =>
      isItsTool(call.toolName) && matches(call) ? { decision, reason } : undefined,
    );
  }
  // In the user's settings, one leading slash stands for the folder of that file.
  const isAnchored = source.kind === "user" && PATH_TOOLS.includes(tool) && /^\/(?!\/)/.test(pattern ?? "");
  const anchor = isAnchored ? `//${source.root.replaceAll("\\", "/").replace(/^\//, "")}` : "";
  const spelled = name.toLowerCase() === tool || tool === "web_fetch" ? name : tool;
  // Our `npm run test:*` would also allow `npm run test:unit`.
  const narrowed = tool === "bash" && decision === "allow" ? pattern?.replace(/(?<=\S):\*$/, " *") : pattern;
  const ours = pattern === undefined ? spelled : `${spelled}(${anchor}${narrowed})`;
  return pi.addPermissionRules({ [decision]: [ours] }, { source: origin, folder });
}
