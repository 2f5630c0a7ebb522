import type { ExtensionAPI, PermissionRuleInfo, ToolUse } from "@pi-host/core";
import { isRecord, parseJson } from "@pi-host/support/json";
import { escapeRegExp } from "@pi-host/support/text";
import { inlineCode } from "../support/markup.ts";

const HEADINGS = { deny: "Refused", ask: "Always asked about", allow: "Run without a question" } as const;
const OUTCOMES = { deny: "is refused", ask: "is asked about", allow: "runs" } as const;
const USAGE =
  "`/permissions check bash git push` says what decides a call. `/permissions remove RULE` forgets an “always”.";

function describeRules(rules: readonly PermissionRuleInfo[]): string {
  const sections = Object.entries(HEADINGS).flatMap(([decision, heading]) => {
    const lines = rules
      .filter((each) => each.decision === decision)
      .map(({ rule, source }) => `- ${inlineCode(rule)}, from ${source}`);
    return lines.length > 0 ? `**${heading}**\n\n${lines.join("\n")}` : [];
  });
  return [...(sections.length > 0 ? sections : ["There are no rules, so the mode decides."]), USAGE].join("\n\n");
}

/** `bash git push`, `Bash(git push)`, `read .env`, `TOOL {"json": 1}`, or a bare command line. */
function readCall(pi: ExtensionAPI, text: string): ToolUse {
  const [, name = "", inBrackets, after = ""] = /^([\w-]*)(?:\((.*)\)$|\s*(.*))/s.exec(text) ?? [];
  const isTool = pi.getAllTools().some((tool) => tool.name.toLowerCase() === name.toLowerCase());
  // These tools have programs' names, and as tools they take one path.
  const isProgram = /^(?:ls|find|grep)$/.test(name) && /^-|^[^{].*[\s;|&>]/s.test(after);
  if (isProgram || (!isTool && !name.startsWith("mcp__"))) return { toolName: "bash", input: { command: text } };
  const argument = (inBrackets ?? after).replace(/^(["'])((?:(?!\1).)*)\1$/s, "$2");
  const json = parseJson(argument);
  const key = name.toLowerCase() === "bash" ? "command" : "path";
  return { toolName: name, input: isRecord(json) ? json : argument ? { [key]: argument } : {} };
}

async function remove(pi: ExtensionAPI, text: string): Promise<string> {
  const named = pi.getPermissionRules().filter(({ rule }) => rule.toLowerCase() === text.toLowerCase());
  const remembered = named.filter((each) => each.remembered);
  const rule = (remembered.find((each) => each.rule === text) ?? remembered[0])?.rule;
  if (rule && (await pi.forgetPermissionRule(rule))) return `Removed ${inlineCode(rule)}.`;
  const [written] = named;
  throw new Error(written ? `${text} comes from ${written.source}. Remove it there` : `There is no rule ${text}`);
}

async function check(pi: ExtensionAPI, text: string): Promise<string> {
  const { decision, reason } = await pi.checkPermission(readCall(pi, text));
  const rules = pi.getPermissionRules().map(({ rule }) => `(?<=rule )${escapeRegExp(rule)}(?= from)`);
  // A rule's stars, and what is odd in a file's name, must not be read as Markdown.
  const why = reason.replace(new RegExp([...rules, /\S*[*_`<[\\]\S*/.source].join("|"), "g"), inlineCode);
  return `${inlineCode(text)} ${OUTCOMES[decision]}, unless an extension steps in. ${why}`;
}

export function registerPermissions(pi: ExtensionAPI): void {
  pi.registerCommand("permissions", {
    description: "List the permission rules, check a call against them, or remove an “always”",
    argumentHint: "[check CALL | remove RULE]",
    async handler(args, ctx) {
      if (/^(?:list)?$/i.test(args)) return ctx.reply(describeRules(pi.getPermissionRules()));
      // A rule that was copied from the list may come with its backticks.
      const [, verb, , text] = /^(check|remove)\s+(`?)(.+)\2$/is.exec(args) ?? [];
      if (!verb || !text) throw new Error("Use /permissions, /permissions check CALL or /permissions remove RULE");
      ctx.reply(await (verb.toLowerCase() === "check" ? check : remove)(pi, text));
    },
  });
}
