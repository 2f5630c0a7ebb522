import type { ExtensionHost } from "@pi-host/core";
import { OCCASIONAL_TOOLS, toolMatcher } from "@pi-host/support/tool-names";
import { ruleTool, type SourcedRule } from "./rule.ts";

/** A whole tool's name. A server's tools may come at any time, and a glob may be meant for what is not there yet. */
const PLAIN_NAME = /^(?!mcp__)[\w-]+$/i;

/** A notice for each deny rule, ask rule and guard that names a tool which the session neither has nor has removed. */
export function unknownToolNotices(
  host: Pick<ExtensionHost, "tools" | "guardedTools">,
  rules: readonly SourcedRule[],
  removed: readonly string[],
): string[] {
  const isRemoved = toolMatcher(removed);
  const isJudged = (name: string): boolean => PLAIN_NAME.test(name) && !isRemoved(name);
  const tools = [...host.tools.map(({ name }) => name), ...OCCASIONAL_TOOLS];
  const notices = new Set<string>();
  for (const { text, decision, family, source, isForAllOf } of rules) {
    if (decision === "allow" || family || !isJudged(text)) continue;
    if ([...tools, ...removed].some((name) => isForAllOf(ruleTool(name, false)))) continue;
    const advice = /^[a-z]/.test(text) ? ` For a command, write Bash(${text} *).` : "";
    notices.add(`The ${decision} rule "${text}" in ${source} names no tool of this session.${advice}`);
  }
  for (const { extension, toolName } of host.guardedTools) {
    if (extension.builtin || !isJudged(toolName) || tools.some(toolMatcher([toolName]))) continue;
    notices.add(`Extension ${extension.name} guards "${toolName}", which is no tool of this session.`);
  }
  return [...notices];
}
