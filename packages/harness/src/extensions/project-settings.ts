import { join } from "node:path";
import { oneLine } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import { foldersUpToProject } from "@pi-host/support/project";
import { readJsonFile } from "../config/json-file.ts";

/** What Pi or pi-host would load or restrict by, as against how Pi's terminal looks. */
const WEIGHTY_SETTINGS = "packages extensions skills prompts permissions tools mode requiredExtensions".split(" ");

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
