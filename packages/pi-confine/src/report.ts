import type { PermissionRuleInfo } from "@pi-host/core";
import { code } from "@pi-host/support/text";
import { LIMITS } from "./limits.ts";
import type { Mounts } from "./runtime/messages.ts";
import type { Domain } from "./settings.ts";

function listed(title: string, items: readonly string[], none = "Nothing"): string {
  const lines = items.slice(0, LIMITS.listedPaths).map((item) => `- ${code(item)}`);
  if (items.length > lines.length) lines.push(`- and ${items.length - lines.length} more`);
  return `**${title}**\n\n${lines.join("\n") || none}`;
}

/** The answer to `/confine`. */
export function policyReport(mounts: Mounts, domains: readonly Domain[], rules: readonly PermissionRuleInfo[]): string {
  const rulesThat = (allow: boolean): string[] =>
    rules.filter(({ decision }) => (decision === "allow") === allow).map(({ rule }) => rule);
  const refused = rulesThat(false);
  const noHost = 'No host. List some under "confine.domains" in settings.json.';
  return [
    "Commands run in the system's sandbox, and in accept-edits mode they need no question.",
    listed("They may write", mounts.writable),
    listed("Except", mounts.readOnly),
    listed("They may read everything but secret variables, other processes, and", mounts.hidden),
    listed("They may reach", [...domains.map(({ text }) => text), ...rulesThat(true)], noHost),
    ...(refused.length > 0 ? [listed("Except", refused)] : []),
  ].join("\n\n");
}
