import { errorMessage, oneLine, type PermissionDecision } from "@pi-host/core";
import { CLAUDE_NAMES } from "@pi-host/support/claude-tools";
import { toolMatcher } from "@pi-host/support/tool-names";
import { CommandPattern } from "./command-pattern.ts";
import { DomainPattern } from "./domain-pattern.ts";
import { PathPattern } from "./path-pattern.ts";

/** What a rule with brackets can be about. */
export type Family = "bash" | "read" | "edit" | "fetch";

/** The built-in tools, and other agents' names for them. */
const BUILT_IN: ReadonlyMap<string, { family: Family; tool: string }> = new Map(
  Object.entries({
    bash: { family: "bash", tool: "bash" },
    read: { family: "read", tool: "read" },
    grep: { family: "read", tool: "grep" },
    find: { family: "read", tool: "find" },
    glob: { family: "read", tool: "find" },
    ls: { family: "read", tool: "ls" },
    edit: { family: "edit", tool: "edit" },
    multiedit: { family: "edit", tool: "edit" },
    write: { family: "edit", tool: "write" },
    webfetch: { family: "fetch", tool: "web_fetch" },
  } as const),
);

const MAX_RULE_LENGTH = 4_096;

/** The tool of a call, as rules see it. */
export interface RuleTool {
  /** In lower case. */
  readonly name: string;
  /** Set for a built-in tool or its replacement. A sandboxed tool of a like name has none. */
  readonly family?: Family;
}

export function ruleTool(toolName: string, isSandboxed: boolean): RuleTool {
  const name = toolName.toLowerCase();
  const builtIn = BUILT_IN.get(name);
  return { name, family: builtIn?.tool === name && !isSandboxed ? builtIn.family : undefined };
}

/** One rule, such as `Bash(git status *)`, `Edit(docs/**)` or `mcp__github__get_*`. */
export interface Rule {
  readonly text: string;
  /** Set when the rule is about all of a family's tools, and about a command's use of files. */
  readonly family?: Family;
  readonly command?: CommandPattern;
  readonly path?: PathPattern;
  readonly domain?: DomainPattern;
  /** Whether the rule holds for every call of this tool. */
  isForAllOf(tool: RuleTool): boolean;
}

/** A rule in force. */
export interface SourcedRule extends Rule {
  readonly decision: PermissionDecision;
  /** Where it was written, for people. */
  readonly source: string;
  /** Where its relative paths start, if not at the session's folder. */
  readonly folder?: string;
  /** An extension's, which may bring it from an agent where it allows less. See `isWithinNarrowRules`. */
  readonly isNarrow?: boolean;
  /** Only the user's own rules lift a file's protection: not a project's, and not an extension's. */
  readonly isUsers: boolean;
}

function wholeToolRule(text: string, name: string): Rule {
  const builtIn = BUILT_IN.get(name);
  if (builtIn?.family === "fetch") return { text, family: "fetch", isForAllOf: (tool) => tool.name === builtIn.tool };
  if (builtIn?.family === name) return { text, family: name, isForAllOf: ({ family }) => family === name };
  if (builtIn) return { text, isForAllOf: (tool) => tool.name === builtIn.tool && tool.family !== undefined };
  const [ours = name] =
    [...CLAUDE_NAMES].find(([, theirs]) => theirs.some((each) => each.toLowerCase() === name)) ?? [];
  const isNamed = toolMatcher([name, ours]);
  return { text, isForAllOf: (tool) => isNamed(tool.name) };
}

function read(text: string): Rule {
  if (text.length > MAX_RULE_LENGTH) throw new Error(`it is longer than ${MAX_RULE_LENGTH} characters`);
  const [, tool, inside] = /^([\w*-]+)\s*(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!tool) throw new Error("write a tool's name, or Bash(COMMAND), Read(PATH) or Edit(PATH)");
  const name = tool.toLowerCase();
  const family = BUILT_IN.get(name)?.family;
  const pattern = inside?.trim();
  if (family !== "bash" && /\)[\s,]+\w+\(/.test(pattern ?? "")) throw new Error("write each rule as its own string");
  if (pattern === "") throw new Error(`the brackets are empty; write ${tool} alone for every call`);
  if (pattern === undefined || (/^:?\*$/.test(pattern) && (!family || family === "bash" || family === "fetch"))) {
    return wholeToolRule(text, name);
  }
  if (!family) throw new Error("only Bash, Read, Edit and WebFetch take brackets");
  if (family === "fetch") return { text, family, domain: new DomainPattern(pattern), isForAllOf: () => false };
  const what = family === "bash" ? { command: new CommandPattern(pattern) } : { path: new PathPattern(pattern) };
  return { text, family, ...what, isForAllOf: () => false };
}

/** Throws an error that quotes the rule and says what is wrong with it. */
export function parseRule(text: string, decision?: PermissionDecision): Rule {
  try {
    const rule = read(text.trim());
    if (decision === "allow" && rule.command?.isCompound) {
      throw new Error("an allow rule names one command, with no pipe, list or redirection");
    }
    return rule;
  } catch (error) {
    throw new Error(`The rule "${oneLine(text, 200)}" cannot be read: ${errorMessage(error)}`);
  }
}

function splitOutsideBrackets(text: string, separators: string): string[] {
  const piece = String.raw`(?:\((?:'[^']*'|"[^"]*"|\([^()]*\)|[^()])*\)|[^${separators}])+`;
  return (text.match(new RegExp(piece, "g")) ?? []).map((each) => each.trim()).filter(Boolean);
}

/** `Read Edit` is two rules. `git status *` is a mistake, and not three rules, of which the last covers every tool. */
function splitAtSpaces(text: string): string[] {
  const words = splitOutsideBrackets(text, String.raw`\s`);
  return words.every((word) => /^[A-Z]|^mcp__|\(/.test(word) || BUILT_IN.has(word)) ? words : [text];
}

/** Splits a flag's value at the commas and spaces between rules. */
export function splitRules(list: string): string[] {
  const rules = splitOutsideBrackets(list, ",").flatMap(splitAtSpaces);
  // A stray bracket means that the split is a guess. As one rule, the text gets an error that quotes it whole.
  return rules.length > 0 && rules.every((rule) => /^[\w*-]+(?:\(.*\))?$/s.test(rule)) ? rules : [list];
}
