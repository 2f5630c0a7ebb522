import type { Entry } from "../reference/api-index.ts";
import { HOOK_RULES, renderEntry, renderHookTable } from "../reference/render.ts";

const HEAD = `<!-- Generated from core's hook table by \`pnpm --filter @pi-host/kit run docs\`. -->

# Hooks

${HOOK_RULES}

"Permission" is what a sandboxed extension needs to handle the hook. \`pi-host api search NAME\` prints a type that is
named here, and the [extension guide](extensions.md) shows hooks in use.`;

/** The text of docs/hooks.md. */
export function renderHookReference(entries: readonly Entry[]): string {
  const hooks = entries.filter(({ kind }) => kind === "hook");
  const table = renderHookTable(hooks, (name) => `[\`${name}\`](#${name})`);
  return `${[HEAD, table, ...hooks.map(renderEntry)].join("\n\n")}\n`;
}
