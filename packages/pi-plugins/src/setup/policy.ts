// What Claude Code's settings forbid, beyond their deny and ask rules.

import { dirname, relative } from "node:path";
import { type ExtensionAPI, errorMessage, oneLine } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import type { Skill } from "../formats/documents.ts";
import type { Hook } from "../formats/hooks.ts";
import type { Source } from "../formats/source.ts";
import { addRule, parseRule } from "../translate/rules.ts";
import { isSwitchedOn, mergedSetting, type Setup } from "./setup.ts";

function isManaged({ plugins, managedSettings }: Setup, source: Source): boolean {
  const enabled = mergedSetting(managedSettings, "enabledPlugins");
  return source.kind === "managed" || plugins.some((plugin) => plugin.source === source && enabled[plugin.id]);
}

/** Only an organisation can turn its own hooks off. */
export function hooksInForce(setup: Setup, source: Source): Hook[] {
  const { claudeSettings, managedSettings } = setup;
  if (isSwitchedOn(managedSettings, "disableAllHooks")) return [];
  const othersAreOff =
    isSwitchedOn(claudeSettings, "disableAllHooks") || isSwitchedOn(managedSettings, "allowManagedHooksOnly");
  return othersAreOff && !isManaged(setup, source) ? [] : source.hooks;
}

/** Then what allows a command there counts on its being confined. */
export function countsOnSandbox({ claudeSettings }: Setup): boolean {
  return mergedSetting(claudeSettings, "sandbox").enabled === true;
}

/** Why an allow rule of this source is not used, if it would allow more here than in Claude Code. */
export function whyNotAllowed(setup: Setup, source: Source, rule: string): string | undefined {
  if (isSwitchedOn(setup.managedSettings, "allowManagedPermissionRulesOnly") && !isManaged(setup, source)) {
    return "allow rules, since your organisation sets allowManagedPermissionRulesOnly";
  }
  if (countsOnSandbox(setup) && parseRule(rule).tool === "bash") {
    return "allow rules for Bash, since they count on Claude Code's sandbox, which does not confine commands here";
  }
  return undefined;
}

export function addRules(pi: ExtensionAPI, setup: Setup): void {
  const skills = setup.sources.flatMap((source) => source.skills);
  const aliasesOf = (name: string): string[] =>
    skills.filter((skill) => skill.name.toLowerCase() === name.toLowerCase()).flatMap(({ aliases }) => aliases);
  for (const source of setup.sources) {
    for (const rule of source.rules) {
      try {
        const withheld = rule.decision === "allow" && whyNotAllowed(setup, source, rule.text);
        if (withheld) source.problems.add(withheld);
        else addRule(pi, source, rule, aliasesOf);
      } catch (error) {
        const problem = `${relative(source.root, rule.origin)}: ${errorMessage(error)}`;
        source.problems.add(problem);
        if (rule.decision !== "allow") source.missingGuards.add(problem);
      }
    }
  }
}

/** A skill as `skillOverrides` leaves it. As in Claude Code, that does not reach a plugin's. */
export function overridden({ claudeSettings }: Setup, skill: Skill): Skill | undefined {
  if (skill.source.kind === "plugin") return skill;
  const overrides = mergedSetting(claudeSettings, "skillOverrides");
  const states = skill.aliases.map((name) => overrides[name]);
  if (states.includes("off")) return undefined;
  if (states.includes("user-invocable-only")) return { ...skill, forModel: false };
  return states.includes("name-only") ? { ...skill, description: "" } : skill;
}

/** `blockReadsOutsideWorkingDirectories` and its twin for writes. No allow rule and no mode lifts them. */
export function keepInsideFolders(pi: ExtensionAPI, { claudeSettings, sources }: Setup): void {
  const folders = [pi.cwd, ...pi.additionalDirectories];
  const skills = sources
    .flatMap((source) => source.skills)
    .flatMap(({ file, hasFolder }) => (hasFolder ? dirname(file) : file));
  const bounds = [
    // The home folder holds long results and the user's skills. Its secrets are protected files.
    { setting: "blockReadsOutsideWorkingDirectories", effect: "reads", inside: [...folders, ...skills, pi.home] },
    { setting: "blockWritesOutsideWorkingDirectories", effect: "writes", inside: folders },
  ] as const;
  for (const { setting, effect, inside } of bounds) {
    if (!claudeSettings.some(({ permissions }) => recordOf(permissions)[setting] === true)) continue;
    const isOutside = (path: string): boolean =>
      path !== "/dev/null" && !inside.some((folder) => isInside(canonicalPath(folder), canonicalPath(path)));
    pi.on(
      "tool_permission",
      ({ effects }) => {
        const path = effects[effect].find(isOutside);
        if (!path) return undefined;
        const reason = `${oneLine(path)} is outside the session's folders, and Claude Code's settings have ${setting}.`;
        // A command's words only hint at its files.
        return { decision: effects.runs.length > 0 ? "ask" : "deny", reason };
      },
      { effect },
    );
  }
}
