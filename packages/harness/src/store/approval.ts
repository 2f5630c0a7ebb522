import { existsSync } from "node:fs";
import { join } from "node:path";
import { describePermissions } from "@pi-host/sandbox/permissions";
import { COMPANIONS } from "@pi-host/support/companions";
import { dataDirOf } from "../config/home.ts";
import { readSettings } from "../config/settings.ts";
import { extensionsIn } from "../discovery/candidates.ts";
import type { Manifest } from "../discovery/manifest.ts";
import { refuse } from "./errors.ts";
import type { ExtensionRecord } from "./index-file.ts";

/** The index stores this line, so it also marks a required extension whose files are gone. Do not reword it. */
export const REQUIRED = "required: every tool call is blocked while it is not running";

/** Refuses a name under which an installed extension could never start. */
export function checkName(name: string, home: string): void {
  if (name.startsWith("builtin-")) refuse("names that start with builtin- belong to the built-in extensions");
  const namesake = extensionsIn(join(home, "extensions")).find((each) => each.name === name);
  if (namesake) refuse(`the extension at ${namesake.path} has the name ${name}`);
}

/** What a manifest wants beyond tools, commands and notices, a line each. */
export function whatItAsks({
  permissions,
  required,
  skills,
  prompts,
}: Pick<Manifest, "permissions" | "required" | "skills" | "prompts">): string[] {
  return [
    ...(permissions ? describePermissions(permissions) : ["no sandbox: it has full access to this computer"]),
    ...(required ? [REQUIRED] : []),
    ...(skills.length + prompts.length > 0 ? ["skills and prompts: add instructions for the model"] : []),
  ];
}

/** What an extension would get, or put an end to, just by having this name. */
export function whatItTakesOver({ name, active, link }: ExtensionRecord, home: string): string[] {
  if (link) return [`it replaces the linked ${name}, and gets its settings and data`];
  if (active) {
    const replaced = active.permissions ? "approved version of" : "unsandboxed";
    return active.asks.length > 0 ? [`it replaces the ${replaced} ${name}, and gets its settings and data`] : [];
  }
  const inUse =
    // One may be installed later, and would then share its tokens with a namesake.
    COMPANIONS.includes(name) ||
    existsSync(dataDirOf(home, name)) ||
    Object.hasOwn(readSettings(home).extensions, name);
  return inUse ? [`it gets the settings and data kept under the name ${name}, which may be another extension's`] : [];
}
