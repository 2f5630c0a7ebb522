import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import type { DefaultResourceLoader, InlineExtension, SettingsManager } from "@earendil-works/pi-coding-agent";
import { expandHome } from "@pi-host/support/paths";
import { startsPiAgents } from "@pi-host/support/pi-agents";
import { findInstalled, type Place } from "../config/paths.ts";
import type { Sdk } from "./load-sdk.ts";

const UNTRUSTED = { projectTrusted: false };

/**
 * The user's Pi settings, as a copy in memory so that the twin changes none of them. The packages are left out,
 * because Pi installs the missing ones even when it is told to load none.
 */
export function copySettings(sdk: Sdk, { cwd, agentDir }: Place): SettingsManager {
  const settings = sdk.SettingsManager.create(cwd, agentDir, UNTRUSTED).getGlobalSettings();
  return sdk.SettingsManager.inMemory({ ...settings, packages: [], extensions: [] }, UNTRUSTED);
}

/** Where an entry of `twin.extensions` is installed. Nothing is ever downloaded, or looked for in the project. */
export function findPackage(
  sdk: Sdk,
  place: Place,
  settingsManager: SettingsManager,
  entry: string,
): string | undefined {
  const path = expandHome(entry);
  const inHome = resolve(place.home, path);
  if (isAbsolute(path) || path.startsWith(".")) return existsSync(inHome) ? inHome : undefined;
  const packages = new sdk.DefaultPackageManager({ cwd: place.cwd, agentDir: place.agentDir, settingsManager });
  if (entry.includes(":")) return packages.getInstalledPath(entry, "user");
  if (existsSync(inHome)) return inHome;
  return findInstalled(entry, place.home) ?? packages.getInstalledPath(`npm:${entry}`, "user");
}

/** Whether the code of a package, or of one file, starts agents of its own. */
export function runsOwnAgents(path: string): boolean {
  const isLeftOut = (each: string): boolean => /^(?:node_modules|tests?|examples|scripts)$/.test(basename(each));
  const names = statSync(path).isDirectory()
    ? globSync("**/*.{js,mjs,cjs,ts,mts}", { cwd: path, exclude: isLeftOut })
    : [path];
  return names
    .map((name) => resolve(path, name))
    .some((file) => statSync(file, { throwIfNoEntry: false })?.isFile() && startsPiAgents(readFileSync(file, "utf8")));
}

/** Loads these extensions, and nothing that Pi would discover by itself. */
export async function loadOnly(
  sdk: Sdk,
  { cwd, agentDir }: Place,
  settingsManager: SettingsManager,
  extensions: { paths?: string[]; inline: InlineExtension },
): Promise<DefaultResourceLoader> {
  const loader = new sdk.DefaultResourceLoader({
    cwd,
    agentDir,
    settingsManager,
    additionalExtensionPaths: extensions.paths,
    extensionFactories: [extensions.inline],
    noExtensions: true,
    noSkills: true,
    noPromptTemplates: true,
    noThemes: true,
    noContextFiles: true,
  });
  await loader.reload();
  return loader;
}
