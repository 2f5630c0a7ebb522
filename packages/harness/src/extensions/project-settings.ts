import { join } from "node:path";
import { oneLine } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import { foldersUpToProject } from "@pi-host/support/project";
import { readJsonFile } from "../config/json-file.ts";

/** What Pi or pi-host would load or restrict by, as against how Pi's terminal looks. */
const WEIGHTY_SETTINGS = "packages extensions skills prompts tools mode requiredExtensions".split(" ");

/** A notice for each of Pi's project settings files that would load or restrict something. */
export function projectSettingsNotices(cwd: string): string[] {
  return foldersUpToProject(cwd).flatMap((folder) => {
    const path = join(folder, ".pi", "settings.json");
    let keys: string[];
    try {
      const settings = recordOf(readJsonFile(path));
      const unreadRules = Object.keys(recordOf(settings.permissions)).filter((key) => key !== "deny" && key !== "ask");
      keys = Object.keys(settings).filter((key) => WEIGHTY_SETTINGS.includes(key));
      keys.push(...unreadRules.map((key) => `permissions.${oneLine(key, 40)}`));
    } catch {
      return `${oneLine(path)} is not used: it cannot be read.`;
    }
    if (keys.length === 0) return [];
    const places = ".pi/extensions, .pi/skills, .pi/prompts and .pi/permissions.json";
    return `Nothing reads ${keys.join(", ")} in ${oneLine(path)}. A project's own files go into ${places}.`;
  });
}
