import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionAPI, errorMessage } from "@pi-host/core";
import { type Json, recordOf } from "@pi-host/support/json";
import { type ClaudeFolder, readManagedFolder, readProjectFolder, readUserFolder } from "../formats/claude-folder.ts";
import { type PluginContext, readPlugin } from "../formats/plugin.ts";
import { reasonOf, type Source } from "../formats/source.ts";
import { LOCAL_SETTINGS, type Places } from "../places.ts";
import { type FoundPlugin, findClaudePlugins, findOwnPlugins } from "./find-plugins.ts";
import { limitHttpHooks } from "./http-limits.ts";
import { scriptsOf } from "./project-scripts.ts";
import { readRecords } from "./records.ts";
import type { Settings } from "./settings.ts";

/** A plugin and what became of it. One that is in use has a `source`. */
export interface PluginState extends FoundPlugin {
  readonly source?: Source;
  /** Why it is not in use, though it is on. */
  readonly problem?: string;
  /** Its files are there and cannot be read, so a guard among them is not in force. */
  readonly isBroken?: boolean;
}

/** The project's files that need trust, and those that have it. */
export interface ProjectFiles {
  readonly wanted: readonly string[];
  readonly trusted: readonly string[];
}

/** Everything that a session has read. */
export interface Setup {
  /** What is in use: the user's folder, the project's from the nearest on, the organisation's, then the plugins. */
  readonly sources: readonly Source[];
  readonly plugins: readonly PluginState[];
  /** Why a whole list of plugins could not be read. */
  readonly problems: readonly string[];
  readonly project: ProjectFiles;
  /** Claude Code's settings files, from the weakest to the strongest. */
  readonly claudeSettings: readonly Json[];
  /** Those of them that an organisation has set. */
  readonly managedSettings: readonly Json[];
}

/** An object of Claude Code's settings, merged over its files. */
export function mergedSetting(files: readonly Json[], key: string): Json {
  return Object.assign({}, ...files.map((file) => recordOf(file[key])));
}

/** A switch of Claude Code's settings, as the strongest file that has it says. */
export function isSwitchedOn(files: readonly Json[], key: string): boolean {
  return files.findLast((file) => key in file)?.[key] === true;
}

export function pluginContext(pi: ExtensionAPI, settings: Settings, claudeOptions: Json = {}): PluginContext {
  return {
    project: pi.cwd,
    dataRoot: join(pi.dataDir, "data"),
    optionsOf: (name) => ({ ...claudeOptions, ...settings.options[name] }),
  };
}

/** What needs the user's trust. The project's files are read here only to learn which scripts their hooks name. */
export async function projectFiles({ projects }: Places): Promise<string[]> {
  const files: string[] = [];
  for (const place of projects) {
    const { source, needTrust } = await readProjectFolder(place, () => true);
    files.push(...needTrust, ...source.hooks.flatMap(scriptsOf));
  }
  return [...new Set(files)];
}

function contentsOf(folders: readonly ClaudeFolder[], kind: Source["kind"]): Json[] {
  const files = folders
    .filter(({ source }) => source.kind === kind)
    .toReversed()
    .flatMap(({ settings }) => settings);
  const localLast = files.toSorted((a, b) => Number(a.name === LOCAL_SETTINGS) - Number(b.name === LOCAL_SETTINGS));
  return localLast.map(({ content }) => content);
}

export async function readSetup(
  pi: ExtensionAPI,
  places: Places,
  settings: Settings,
  project: ProjectFiles,
): Promise<Setup> {
  const folders: ClaudeFolder[] = [];
  if (settings.claude) {
    const isTrusted = (path: string): boolean => project.trusted.includes(path);
    folders.push(await readUserFolder(places.user, pi.cwd));
    for (const place of places.projects) folders.push(await readProjectFolder(place, isTrusted));
    if (existsSync(places.managed)) folders.push(await readManagedFolder(places.managed, pi.cwd));
  }
  const managedSettings = contentsOf(folders, "managed");
  const claudeSettings = [...contentsOf(folders, "user"), ...contentsOf(folders, "project"), ...managedSettings];

  const found: FoundPlugin[] = [];
  const problems: string[] = [];
  try {
    // Without the records, a plugin that the user has turned off would run.
    const records = readRecords(places.plugins);
    const add = (plugins: FoundPlugin[]): void => {
      for (const plugin of plugins) found.push({ ...plugin, isOn: records.enabled[plugin.id] ?? plugin.isOn });
    };
    add(findOwnPlugins(places.plugins, records));
    if (settings.claude) add(findClaudePlugins(places.user, pi.cwd, mergedSetting(claudeSettings, "enabledPlugins")));
  } catch (error) {
    problems.push(errorMessage(error));
  }

  // Only the user's own file counts, since these values reach programs.
  const configs = mergedSetting(contentsOf(folders, "user"), "pluginConfigs");
  const plugins: PluginState[] = [];
  const readOne = async ({ id, folder, entry }: FoundPlugin): Promise<Source> => {
    if (!folder || !existsSync(folder)) throw new Error(`it is not installed; try /plugin install ${id}`);
    const context = pluginContext(pi, settings, recordOf(recordOf(configs[id]).options));
    return readPlugin(folder, { ...context, entry, fallbackName: id.split("@")[0] });
  };
  for (const plugin of found) {
    // The user's own copy stands in for Claude Code's.
    if (plugin.id.includes("@") && found.some(({ id }) => id === plugin.id.split("@")[0])) continue;
    let source: Source | undefined;
    try {
      source = plugin.isOn ? await readOne(plugin) : undefined;
      const rival = source && plugins.find((other) => other.source?.name === source?.name);
      if (rival) throw new Error(`${rival.id} has the name ${source?.name} already`);
      plugins.push({ ...plugin, source });
    } catch (error) {
      plugins.push({ ...plugin, problem: reasonOf(error), isBroken: !source && existsSync(plugin.folder ?? "") });
    }
  }

  const sources = [...folders, ...plugins].flatMap(({ source }) => source ?? []);
  for (const source of sources) limitHttpHooks(source, claudeSettings);
  return { sources, plugins, problems, project, claudeSettings, managedSettings };
}
