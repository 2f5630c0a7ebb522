import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { type Json, listOf, recordOf, textOf } from "@pi-host/support/json";
import { canonicalPath } from "@pi-host/support/paths";
import { CLAUDE_MANIFEST } from "../formats/claude-plugin.ts";
import { knownMarketplaces, readMarketplace } from "../formats/marketplace.ts";
import { readObject } from "../formats/source.ts";
import type { Records } from "./records.ts";

/** A plugin that was found and has not been read. */
export interface FoundPlugin {
  /** Its folder's name, or Claude Code's `NAME@MARKETPLACE`. */
  readonly id: string;
  /** Missing for a plugin that Claude Code's settings enable and that it has not installed. */
  readonly folder?: string;
  /** Where it came from, for people. */
  readonly origin: string;
  readonly entry?: Json;
  /** Whether it is on, unless `/plugin` has said otherwise. */
  readonly isOn: boolean;
}

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const isFolder = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory() ?? true;
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && isFolder(name))
    .sort();
}

export function findOwnPlugins(plugins: string, { installed }: Records): FoundPlugin[] {
  return foldersIn(plugins).map((id) => {
    const folder = join(plugins, id);
    const { source = folder, commit, entry } = installed[id] ?? {};
    const origin = `${withoutCredentials(source)}${commit ? ` at ${commit.slice(0, 12)}` : ""}`;
    return { id, folder, entry, origin, isOn: true };
  });
}

function entryOf(claudeFolder: string, id: string): Json | undefined {
  const [name, marketplace = ""] = id.split("@");
  try {
    const location = textOf(recordOf(knownMarketplaces(claudeFolder)[marketplace]).installLocation);
    return location ? readMarketplace(location)?.plugins.find((entry) => entry.name === name) : undefined;
  } catch {
    // Most plugins are whole without their entry.
    return undefined;
  }
}

/** The plugins that `enabledPlugins` names, from Claude Code's own copies, and those kept among the user's skills. */
export function findClaudePlugins(claudeFolder: string, project: string, enabledPlugins: Json): FoundPlugin[] {
  const skills = join(claudeFolder, "skills");
  const amongSkills = foldersIn(skills)
    .filter((name) => existsSync(join(skills, name, CLAUDE_MANIFEST)))
    .map((name) => ({ id: `${name}@skills-dir`, folder: join(skills, name), origin: join(skills, name) }))
    .map((plugin) => ({ ...plugin, isOn: enabledPlugins[plugin.id] !== false }));

  const installed = recordOf(readObject(join(claudeFolder, "plugins", "installed_plugins.json")).plugins);
  const named = Object.entries(enabledPlugins)
    .filter(([id]) => !id.endsWith("@skills-dir"))
    .map(([id, isOn]): FoundPlugin => {
      const copies = listOf(installed[id]).map(recordOf);
      const forProject = copies.find(
        ({ projectPath }) => canonicalPath(textOf(projectPath) ?? "/") === canonicalPath(project),
      );
      const copy = forProject ?? copies.find(({ projectPath }) => !projectPath) ?? copies[0];
      const entry = isOn ? entryOf(claudeFolder, id) : undefined;
      return { id, folder: textOf(copy?.installPath), origin: `Claude Code's ${id}`, entry, isOn: Boolean(isOn) };
    });
  return [...named, ...amongSkills];
}
