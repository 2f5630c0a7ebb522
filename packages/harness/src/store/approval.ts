import { describePermissions } from "@pi-host/sandbox/permissions";
import type { VersionRecord } from "./index-file.ts";
import type { PackageFacts } from "./package.ts";

/** What a manifest wants beyond tools, commands and notices, a line each. */
export function whatItAsks({ permissions, required, addsResources }: PackageFacts): string[] {
  return [
    ...(permissions ? describePermissions(permissions) : ["no sandbox: it has full access to this computer"]),
    ...(required ? ["required: every tool call is blocked while it is not running"] : []),
    ...(addsResources ? ["skills and prompts: add instructions for the model"] : []),
  ];
}

/** What an extension would get, or put an end to, just by having this name. */
export function whatItTakesOver(name: string, active: VersionRecord | undefined, _home: string): string[] {
  if (!active) return [];
  if (!active.permissions) return [`it replaces the unsandboxed ${name}, and gets its settings and data`];
  const approved = active.permissions.length > 0 || active.asks?.length;
  return approved ? [`it replaces the approved version of ${name}, and gets its settings and data`] : [];
}
