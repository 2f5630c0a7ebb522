import { withoutCredentials } from "@pi-host/support/git-checkout";
import { manifestOfNamed, packageAt } from "../discovery/candidates.ts";
import type { Manifest } from "../discovery/manifest.ts";
import { whatItAsks } from "./approval.ts";
import type { ExtensionRecord, SourceRecord, VersionRecord } from "./index-file.ts";

/** What a version may do. */
export type Rights = Pick<VersionRecord, "permissions" | "asks">;

export function rightsOf(manifest: Manifest): Rights {
  return { permissions: manifest.permissions, asks: whatItAsks(manifest) };
}

/** Of the version that runs. A link whose manifest cannot be read has none, so that every right counts as new. */
export function rightsInForce({ active, link }: ExtensionRecord): Rights | undefined {
  if (!link) return active;
  try {
    const manifest = packageAt(link.path, manifestOfNamed)?.manifest;
    if (manifest) return rightsOf(manifest);
  } catch {
    // It has a permission that does not exist.
  }
  return { permissions: [], asks: [] };
}

/** The lines of `after.asks` that `before` does not cover. */
export function rightsGained(before: Rights | undefined, after: Rights): string[] {
  if (!before) return after.asks;
  // Code outside the sandbox had every permission. They are described anew, since the stored words may be older.
  const permissions = before.permissions ?? after.permissions;
  const had = [...before.asks, ...whatItAsks({ permissions, skills: [], prompts: [] })];
  return after.asks.filter((line) => !had.includes(line));
}

/** Where a copy came from, for the user. */
export function describeSource({ spec, commit }: SourceRecord): string {
  return withoutCredentials(commit ? `${spec} at ${commit.slice(0, 12)}` : spec);
}
