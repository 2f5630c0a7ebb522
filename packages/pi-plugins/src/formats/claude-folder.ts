import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Json, listOf, recordOf } from "@pi-host/support/json";
import { gitFolderOf } from "@pi-host/support/project";
import { readAgents, readCommands, readSkills } from "./documents.ts";
import { readHooks } from "./hooks.ts";
import { Source } from "./source.ts";

const DECISIONS = ["allow", "ask", "deny"] as const;
const SETTINGS_USED = `$schema hooks permissions env disableAllHooks disableSkillShellExecution enabledPlugins
  pluginConfigs extraKnownMarketplaces allowedHttpHookUrls httpHookAllowedEnvVars`.split(/\s+/);
const OTHER_PARTS = ["CLAUDE.md", "rules", "output-styles"];

const SETTINGS_FILES = { user: ["settings.json"], project: ["settings.json", "settings.local.json"] };
const FOLDER_READERS = { skills: readSkills, commands: readCommands, agents: readAgents };

/** A `.claude` folder, with its settings files from the weakest to the strongest. */
export interface ClaudeFolder {
  readonly source: Source;
  readonly settings: readonly Json[];
}

/**
 * The files and folders of a project's `.claude` that are read, and so need trust. Above the session's folder, Claude
 * Code reads no settings but the local ones at the repository's top.
 */
export function projectParts(root: string, cwd: string): string[] {
  const above = gitFolderOf(dirname(root)) ? ["settings.local.json"] : [];
  const settings = root === join(cwd, ".claude") ? SETTINGS_FILES.project : above;
  return [...settings, ...Object.keys(FOLDER_READERS)].map((part) => join(root, part)).filter(existsSync);
}

function readRules(source: Source, origin: string, permissions: Json): void {
  for (const [key, value] of Object.entries(permissions)) {
    const decision = DECISIONS.find((each) => each === key.toLowerCase());
    if (decision) source.rules.push(...listOf(value).map((text) => ({ decision, text: String(text), origin })));
    else source.unsupported.add(`the setting permissions.${key}`);
  }
}

export async function readClaudeFolder(
  kind: "user" | "project",
  root: string,
  project: string,
  mayRead: (path: string) => boolean = () => true,
): Promise<ClaudeFolder> {
  const source = new Source(kind, root, root, { CLAUDE_PROJECT_DIR: project });
  const settings: Json[] = [];
  for (const name of SETTINGS_FILES[kind].filter((each) => mayRead(join(root, each)))) {
    await source.attempt(name, async () => {
      const content = source.readObject(name);
      settings.push(content);
      for (const key of Object.keys(content)) {
        if (!SETTINGS_USED.includes(key)) source.unsupported.add(`the setting ${key}`);
      }
      readRules(source, join(root, name), recordOf(content.permissions));
      await readHooks(source, join(root, name), content.hooks);
    });
  }
  for (const [folder, read] of Object.entries(FOLDER_READERS)) {
    if (mayRead(join(root, folder))) await read(source, folder);
  }
  for (const part of OTHER_PARTS.filter((each) => source.has(each))) source.unsupported.add(part);
  return { source, settings };
}
