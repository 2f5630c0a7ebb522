import { type ExtensionAPI, oneLine } from "@pi-host/core";
import { ourToolName } from "@pi-host/support/claude-tools";
import { OCCASIONAL_TOOLS } from "@pi-host/support/tool-names";
import { namesIn } from "./formats/hooks.ts";
import type { Source } from "./formats/source.ts";
import { nameOf } from "./hooks/runner.ts";
import { LIMITS } from "./limits.ts";
import type { Setup } from "./setup/setup.ts";
import { THEIR_TOOLS, type ToolTranslator } from "./translate/tools.ts";

export function reportProblems(pi: ExtensionAPI, { sources, plugins, problems }: Setup): void {
  for (const problem of problems) pi.notify(`Some plugins are not loaded. ${problem}`, "warning");
  for (const { id, problem } of plugins)
    if (problem) pi.notify(`The plugin ${oneLine(id)} is not loaded: ${problem}`, "warning");
  for (const { kind, name, problems: broken } of sources.filter((source) => source.problems.size > 0)) {
    const named = [...broken].slice(0, LIMITS.problemsInNotice);
    if (broken.size > named.length) named.push(`and ${broken.size - named.length} more, which /plugin lists`);
    pi.notify(`Left out of ${kind === "plugin" ? `the plugin ${name}` : name}: ${named.join("; ")}`, "warning");
  }
}

export function reportMissingGuards(pi: ExtensionAPI, { sources, plugins, problems }: Setup): void {
  const disable = (id: string): string => `Mend it and /reload, or turn it off with /plugin disable ${oneLine(id)}`;
  for (const problem of problems)
    pi.reportMissingGuard(`Some plugins are not loaded. ${problem}. Mend it, then /reload.`);
  for (const { id, problem } of plugins.filter(({ isBroken }) => isBroken)) {
    pi.reportMissingGuard(`The plugin ${oneLine(id)} is not loaded: ${problem}. ${disable(id)}`);
  }
  for (const { kind, name, root, missingGuards } of sources) {
    const remedy = kind === "plugin" ? disable(name) : "Mend or remove it, then /reload.";
    for (const problem of missingGuards) pi.reportMissingGuard(`In ${root}, ${problem}. ${remedy}`);
  }
}

/** A server's tools may come at any time, so a matcher for those is not judged. */
export function reportDeadMatchers(pi: ExtensionAPI, sources: readonly Source[], tools: ToolTranslator): void {
  const names = [...THEIR_TOOLS, ...OCCASIONAL_TOOLS, ...pi.getAllTools().flatMap(({ name }) => tools.namesOf(name))];
  for (const hook of sources.flatMap(({ hooks }) => hooks)) {
    const { event, matcher, matches } = hook;
    if (!/ToolUse|PermissionRequest/.test(event) || /mcp|__/.test(matcher)) continue;
    const listed = namesIn(matcher).filter(Boolean);
    const isAlive = listed.length > 0 ? listed.every((name) => names.includes(name)) : names.some(matches);
    if (isAlive) continue;
    const dead = listed.find((name) => !names.includes(name)) ?? matcher;
    const [meant] = tools.namesOf(ourToolName(dead));
    const advice = names.includes(meant) ? ` Write "${meant}".` : "";
    pi.notify(`${nameOf(hook)} waits for "${oneLine(dead, 80)}", which names no tool.${advice}`, "warning");
  }
}
