import { PERMISSIONS, permissionFor, spelling } from "@pi-host/sandbox/permissions";
import type { PermissionEntry } from "../reference/api-index.ts";

/** What a sandboxed extension needs for a member of `pi` or `ctx`, or for a hook. */
export function describeRequirement(name: string): string {
  const requirement = permissionFor(name);
  if (requirement === "never") return "not available in the sandbox";
  const row = PERMISSIONS.find((each) => each.name === requirement && requirement !== "none");
  return row ? `\`${spelling(row)}\`` : "none";
}

export function describePermissionTable(): PermissionEntry[] {
  return PERMISSIONS.map((row) => ({
    name: spelling(row),
    description: row.description,
    unlocks: [...row.members.map((name) => `pi.${name}`), ...row.context.map((name) => `ctx.${name}`), ...row.hooks],
  }));
}
