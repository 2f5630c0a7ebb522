// The front matter of agents and skills means the same in `.pi/`, in `.claude/` and in a plugin.

import { ourToolName } from "./claude-tools.ts";
import type { Document } from "./front-matter.ts";
import { listOf, parseJson } from "./json.ts";
import { isToolPattern, toolMatcher } from "./tool-names.ts";

/** A name, or a rule with its brackets, which may hold spaces and commas. */
const LIST_ITEM = /[^\s,"'[\]()]+(?:\s*\((?:[^()]|\([^()]*\))*\))?|[()]/g;

const MAX_FIRST_PARAGRAPH_LENGTH = 200;

/** What an agent that only plans or explores may use. */
export const READ_ONLY_TOOLS: readonly string[] = ["read", "grep", "find", "ls"];

/** What an agent's file says. Tools have our names. */
export interface AgentFields {
  readonly name?: string;
  readonly model?: string;
  /** Nothing means every tool. */
  readonly tools?: string[];
  readonly excludeTools?: string[];
  readonly skills: readonly string[];
  readonly maxTurns?: number;
  readonly isolation?: "worktree";
}

/** What a skill's or a command's file says. Tools are rules, as written. */
export interface SkillFields {
  readonly argumentHint?: string;
  readonly argumentNames: readonly string[];
  readonly allowedTools: readonly string[];
  readonly disallowedTools: readonly string[];
  readonly forUser: boolean;
  readonly forModel: boolean;
}

const fold = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "");

/** A limit must hold as `disallowedTools`, `disallowed-tools` and `disallowed_tools`. */
export function fieldOf({ data }: Document, field: string): unknown {
  return [...data].find(([name]) => fold(name) === fold(field))?.[1];
}

const wordOf = (document: Document, field: string): string => String(fieldOf(document, field) ?? "").trim();

/** What tells the model when to use an agent or a skill. Without a `description`, that is its first paragraph. */
export function descriptionOf({ fields, body }: Document): string {
  const [firstParagraph = ""] = body.replace(/^#+ /, "").split("\n\n");
  const description = fields.get("description") ?? firstParagraph.slice(0, MAX_FIRST_PARAGRAPH_LENGTH).toWellFormed();
  return `${description} ${fields.get("when_to_use") ?? ""}`;
}

/** A field that is a YAML list, or names with spaces or commas between them. */
function listIn(document: Document, field: string): string[] {
  const value = fieldOf(document, field);
  const items = listOf(typeof value === "string" ? (parseJson(value) ?? value) : value);
  if (items.some((item) => typeof item === "object")) throw new Error(`its ${field} must be a list, such as a, b`);
  return items.flatMap((item) => String(item).match(LIST_ITEM) ?? []);
}

function toolNamedBy(entry: string): string {
  const name = ourToolName(entry.replace(/\s*\(.*\)$/s, ""));
  if (!isToolPattern(name)) throw new Error(`${JSON.stringify(entry.slice(0, 80))} cannot name a tool`);
  return name;
}

function toolsOf(document: Document): string[] | undefined {
  const entries = fieldOf(document, "tools") ? listIn(document, "tools") : undefined;
  // Taking `Bash(git *)` for `bash` would allow more than its author meant.
  const limited = entries?.find((entry) => entry.endsWith(")") && !entry.endsWith("(*)"));
  if (limited) {
    const example = JSON.stringify(limited.slice(0, 80));
    throw new Error(`its tools must be names, not ${example}; put limits on a tool in the permission rules`);
  }
  const tools = entries?.map(toolNamedBy);
  if (fold(wordOf(document, "permissionMode")) !== "plan") return tools;
  return READ_ONLY_TOOLS.filter(toolMatcher(tools ?? ["*"]));
}

/** Throws when a limit of the agent cannot be read or held. One in brackets under `disallowedTools` takes the whole tool. */
export function readAgentFields(document: Document): AgentFields {
  const { fields } = document;
  const model = fields.get("model");
  const excluded = listIn(document, "disallowedTools").map(toolNamedBy);
  const turns = wordOf(document, "maxTurns");
  if (!/^\d{0,9}$/.test(turns)) throw new Error("its maxTurns must be a whole number");
  const isolation = fold(wordOf(document, "isolation"));
  if (isolation && isolation !== "worktree") throw new Error("its isolation must be worktree");
  return {
    name: fields.get("name")?.replace(/\s+/g, "-"),
    model: model?.toLowerCase() === "inherit" ? undefined : model,
    tools: toolsOf(document),
    excludeTools: excluded.length > 0 ? excluded : undefined,
    skills: listIn(document, "skills"),
    maxTurns: Number(turns) || undefined,
    isolation: isolation ? "worktree" : undefined,
  };
}

export function readSkillFields(document: Document): SkillFields {
  return {
    argumentHint: document.fields.get("argument-hint"),
    argumentNames: listIn(document, "arguments"),
    allowedTools: listIn(document, "allowed-tools"),
    disallowedTools: listIn(document, "disallowed-tools"),
    forUser: !/^(false|no|off|0)$/i.test(wordOf(document, "user-invocable")),
    forModel: !/^(true|yes|on|1)$/i.test(wordOf(document, "disable-model-invocation")),
  };
}
