import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errorMessage, type PermissionRules } from "@pi-host/core";
import { isRecord, listOf, recordOf } from "@pi-host/support/json";
import { foldersUpToProject } from "@pi-host/support/project";
import { checkConfig, readJsonFile } from "../../config/json-file.ts";
import { ruleListsSchema } from "../../config/rule-lists.ts";

const LISTS = ["allow", "ask", "deny"] as const;
/** A key that may be meant for one of our lists, however it is spelled. */
const LIKE_A_LIST = /^(?:allow|ask|den|disallow|block|forbid)/i;

/** A `.pi/permissions.json` or `.pi/settings.json` of the project. */
export interface ProjectRuleFile {
  readonly path: string;
  /** Where its relative paths start. */
  readonly folder: string;
  /** What of it can be read. */
  readonly lists: PermissionRules;
  /** Why the rest cannot. */
  readonly fault?: string;
  /** Several of Pi's extensions keep a file of this name, each in a format of its own. */
  readonly isForeign?: boolean;
}

const textsIn = (value: unknown): string[] => listOf(value).filter((each) => typeof each === "string");

function readFile(path: string): Pick<ProjectRuleFile, "lists" | "fault" | "isForeign"> {
  const lists: Record<string, string[]> = {};
  try {
    const content = readJsonFile(path, { uniqueKeys: true }) ?? {};
    // The lists may stand under `permissions`, as in the settings.
    const { permissions, ...beside } = recordOf(content);
    const entries = [...Object.entries(beside), ...Object.entries(recordOf(permissions))];
    const hasRules = entries.some(([key, value]) => LIKE_A_LIST.test(key) && textsIn(value).length > 0);
    if (isRecord(content) && !hasRules) return { lists, isForeign: entries.some(([, value]) => !isEmpty(value)) };

    for (const name of LISTS) lists[name] = entries.flatMap(([key, value]) => (key === name ? textsIn(value) : []));
    if (permissions !== undefined && LISTS.some((name) => name in beside)) {
      return { lists, fault: `${path}: put all lists under "permissions", or none` };
    }
    checkConfig(ruleListsSchema, permissions ?? content, path);
    return { lists };
  } catch (error) {
    return { lists, fault: errorMessage(error) };
  }
}

/** The file is Pi's, so only what restricts is taken from it, and only a fault in that is ours to report. */
function readSettings(path: string): Pick<ProjectRuleFile, "lists" | "fault"> {
  const lists: Record<string, string[]> = {};
  try {
    if (!readFileSync(path, "latin1").replaceAll("\0", "").includes("permissions")) return { lists };
    const permissions = recordOf(recordOf(readJsonFile(path, { uniqueKeys: true })).permissions);
    for (const name of ["ask", "deny"]) lists[name] = textsIn(permissions[name]);
    const restricting = Object.entries(permissions).filter(([key]) => LIKE_A_LIST.test(key) && !/^allow/i.test(key));
    checkConfig(ruleListsSchema, Object.fromEntries(restricting), path);
    return { lists };
  } catch (error) {
    return { lists, fault: errorMessage(error) };
  }
}

const READERS = { "permissions.json": readFile, "settings.json": readSettings };

const isEmpty = (value: unknown): boolean => typeof value !== "object" || Object.keys(value ?? {}).length === 0;

/** The files from the session's folder up to the top of its project. Reading them runs nothing, so it needs no trust. */
export function readProjectRules(cwd: string): ProjectRuleFile[] {
  return foldersUpToProject(cwd).flatMap((folder) =>
    Object.entries(READERS).flatMap(([name, read]) => {
      const path = join(folder, ".pi", name);
      return existsSync(path) ? { path, folder, ...read(path) } : [];
    }),
  );
}
