import { join } from "node:path";
import { type ExtensionHost, oneLine, type PermissionRuleInfo } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import { foldersUpToProject } from "@pi-host/support/project";
import { toolMatcher } from "@pi-host/support/tool-names";
import { readJsonFile } from "../config/json-file.ts";

/** A whole tool's name. A server's tools may come at any time, and a glob may be meant for what is not there yet. */
const PLAIN_NAME = /^(?!mcp__)[\w-]+$/i;
/** What Pi or pi-host would load or restrict by, as against how Pi's terminal looks. */
const WEIGHTY_SETTINGS = "packages extensions skills prompts permissions tools mode requiredExtensions".split(" ");

export interface Restrictions {
  readonly host: ExtensionHost;
  readonly rules: readonly PermissionRuleInfo[];
  /** The patterns of the tools that the user has removed. */
  readonly removed: readonly string[];
  /** Whether a rule that is only this name is about one of these tools, or about what any tool may do. */
  isAbout(rule: string, toolNames: readonly string[]): boolean;
}

/** A notice for each deny rule, ask rule and guard that names a tool which the session does not have. */
export function unknownToolNotices({ host, rules, removed, isAbout }: Restrictions): string[] {
  const tools = host.tools.map(({ name }) => name);
  const isRemoved = toolMatcher(removed);
  const couldBeKnown = (name: string): boolean => !PLAIN_NAME.test(name) || isRemoved(name);
  const ofRules = rules
    .filter(({ rule, decision }) => decision !== "allow" && !couldBeKnown(rule) && !isAbout(rule, tools))
    .map(({ rule, decision, source }) => {
      const advice = /^[a-z]/.test(rule) ? ` For a command, write Bash(${rule} *).` : "";
      return `The ${decision} rule "${rule}" in ${source} names no tool of this session.${advice}`;
    });
  const ofGuards = host.guardedTools
    .filter(({ extension, toolName }) => !extension.builtin && !couldBeKnown(toolName))
    .filter(({ toolName }) => !tools.some(toolMatcher([toolName])))
    .map(
      ({ extension, toolName }) =>
        `Extension ${extension.name} guards "${toolName}", which is no tool of this session.`,
    );
  return [...new Set([...ofRules, ...ofGuards])];
}

/** A notice for each of Pi's project settings files that would load or restrict something. */
export function projectSettingsNotices(cwd: string): string[] {
  return foldersUpToProject(cwd).flatMap((folder) => {
    const path = join(folder, ".pi", "settings.json");
    let keys: string[];
    try {
      keys = Object.keys(recordOf(readJsonFile(path))).filter((key) => WEIGHTY_SETTINGS.includes(key));
    } catch {
      return `${oneLine(path)} is not used: pi-host reads no settings from a project.`;
    }
    if (keys.length === 0) return [];
    const places = ".pi/extensions, .pi/skills, .pi/prompts and .pi/permissions.json";
    return `Nothing reads ${keys.join(", ")} in ${oneLine(path)}. A project's own files go into ${places}.`;
  });
}
