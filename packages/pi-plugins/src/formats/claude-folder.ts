import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord, type Json, listOf, recordOf } from "@pi-host/support/json";
import { LOCAL_SETTINGS, type ProjectPlace, SHARED_SETTINGS } from "../places.ts";
import { readAgents, readCommands, readSkills } from "./documents.ts";
import { readHooks } from "./hooks.ts";
import { Source } from "./source.ts";

const DECISIONS = ["allow", "ask", "deny"] as const;
const SETTINGS_USED = `$schema hooks permissions env disableAllHooks disableSkillShellExecution enabledPlugins
  pluginConfigs extraKnownMarketplaces allowedHttpHookUrls httpHookAllowedEnvVars skillOverrides
  allowManagedHooksOnly allowManagedPermissionRulesOnly deniedMcpServers`.split(/\s+/);
const BOUNDS = ["blockReadsOutsideWorkingDirectories", "blockWritesOutsideWorkingDirectories"];
const OTHER_PARTS = ["CLAUDE.md", "rules", "output-styles"];
const MANAGED_DROP_INS = "managed-settings.d";

const FOLDER_READERS = { skills: readSkills, commands: readCommands, agents: readAgents };

/** What counts of one settings file. */
export interface SettingsFile {
  readonly name: string;
  readonly content: Json;
}

/** A `.claude` folder, with its settings files from the weakest to the strongest. */
export interface ClaudeFolder {
  readonly source: Source;
  readonly settings: readonly SettingsFile[];
  /** A project's files and folders that run or allow something, and so need trust. */
  readonly needTrust: readonly string[];
}

const only = (object: unknown, isKept: (key: string, value: unknown) => boolean): Json =>
  Object.fromEntries(Object.entries(recordOf(object)).filter(([key, value]) => isKept(key, value)));

const withoutAllow = (permissions: unknown): Json => only(permissions, (key) => key.toLowerCase() !== "allow");

/** What a file forbids, which holds without trust. */
function restrictionsOf({ permissions, skillOverrides, sandbox }: Json): Json {
  return {
    permissions: withoutAllow(permissions),
    skillOverrides: only(skillOverrides, (_name, state) => state === "off"),
    ...(recordOf(sandbox).enabled === true && { sandbox }),
  };
}

function onlyRestricts({ $schema, permissions, deniedMcpServers, ...others }: Json): boolean {
  const allowed = Object.values(only(permissions, (key) => key.toLowerCase() === "allow")).flatMap(listOf);
  return Object.keys(others).length === 0 && allowed.length === 0;
}

/** Of a file that Claude Code would not read from here: its rules that restrict, and its hooks with what they need. */
function guardsOf(content: Json): Json {
  const enabledPlugins = only(content.enabledPlugins, (_id, isOn) => Boolean(isOn));
  return { ...restrictionsOf(content), enabledPlugins, hooks: content.hooks, env: content.env };
}

function readRules(source: Source, origin: string, permissions: Json): void {
  for (const [key, value] of Object.entries(permissions)) {
    const decision = DECISIONS.find((each) => each === key.toLowerCase());
    if (!decision) {
      if (!BOUNDS.includes(key)) source.unsupported.add(`the setting permissions.${key}`);
      continue;
    }
    // In Claude Code a relative path starts at the session's folder, and an allow rule must not reach further here.
    const folder = decision === "allow" ? undefined : source.folder;
    source.rules.push(...listOf(value).map((text) => ({ decision, text: String(text), origin, folder })));
  }
}

async function readSettings(
  source: Source,
  names: readonly string[],
  whatCounts: (content: Json, name: string) => Json = (content) => content,
): Promise<SettingsFile[]> {
  const files: SettingsFile[] = [];
  for (const name of names) {
    const read = async (): Promise<void> => {
      const written = source.readObject(name);
      const content = whatCounts(written, name);
      files.push({ name, content });
      for (const key of Object.keys(content)) {
        if (!SETTINGS_USED.includes(key)) source.unsupported.add(`the setting ${key}`);
      }
      readRules(source, join(source.root, name), recordOf(content.permissions));
      await readHooks(source, join(source.root, name), content.hooks);
      if (!isRecord(written.permissions ?? {}))
        throw new Error('"permissions" must hold the lists allow, ask and deny');
    };
    await source.attempt(name, read, { mayGuard: true });
  }
  return files;
}

async function readParts(source: Source, mayRead: (path: string) => boolean): Promise<void> {
  for (const [folder, read] of Object.entries(FOLDER_READERS)) {
    if (mayRead(join(source.root, folder))) await read(source, folder);
  }
  for (const part of OTHER_PARTS.filter((each) => source.has(each))) source.unsupported.add(part);
}

export async function readUserFolder(root: string, cwd: string): Promise<ClaudeFolder> {
  const source = new Source("user", root, root, { CLAUDE_PROJECT_DIR: cwd });
  const settings = await readSettings(source, [SHARED_SETTINGS]);
  await readParts(source, () => true);
  return { source, settings, needTrust: [] };
}

export async function readManagedFolder(root: string, cwd: string): Promise<ClaudeFolder> {
  const source = new Source("managed", root, root, { CLAUDE_PROJECT_DIR: cwd });
  const names = ["managed-settings.json"];
  const listDropIns = (): void => {
    const dropIns = source.namesIn(MANAGED_DROP_INS).filter((name) => name.endsWith(".json"));
    names.push(...dropIns.map((name) => join(MANAGED_DROP_INS, name)));
  };
  await source.attempt(MANAGED_DROP_INS, listDropIns, { mayGuard: true });
  return { source, settings: await readSettings(source, names), needTrust: [] };
}

export async function readProjectFolder(
  { root, folder, native, isMainCheckout }: ProjectPlace,
  isTrusted: (path: string) => boolean,
): Promise<ClaudeFolder> {
  const source = new Source("project", root, root, { CLAUDE_PROJECT_DIR: folder });
  const needTrust: string[] = [];
  const names = isMainCheckout ? [LOCAL_SETTINGS] : [SHARED_SETTINGS, LOCAL_SETTINGS];
  const settings = await readSettings(source, names, (content, name) => {
    if (!onlyRestricts(content)) needTrust.push(join(root, name));
    if (!isTrusted(join(root, name))) return restrictionsOf(content);
    return native.includes(name) ? content : guardsOf(content);
  });
  if (!isMainCheckout) {
    needTrust.push(
      ...Object.keys(FOLDER_READERS)
        .map((part) => join(root, part))
        .filter(existsSync),
    );
    await readParts(source, isTrusted);
  }
  return { source, settings, needTrust };
}
