import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { COMPANIONS, MCP_COMPANION } from "@pi-host/support/companions";
import { readJsonFile } from "../config/json-file.ts";
import { type Candidate, packageAt } from "./candidates.ts";

const NODE_MODULES = `${sep}node_modules${sep}`;
const PNPM_GLOBAL = /[/\\]global[/\\]v?\d+(?:[/\\]|$)/;

function dependenciesOf(root: string): string[] {
  const fields = (readJsonFile(join(root, "package.json")) ?? {}) as Record<string, object | undefined>;
  return Object.keys({ ...fields.dependencies, ...fields.devDependencies, ...fields.optionalDependencies });
}

function packageFolders(hostPackageDir: string): string[] {
  // In the repository, and in an install of it, MCP is on and the others wait to be asked for.
  const siblings = dirname(hostPackageDir);
  const own = basename(siblings) === "packages" ? [join(siblings, MCP_COMPANION)] : [];
  const at = hostPackageDir.indexOf(NODE_MODULES);
  if (at === -1) return own;

  const root = hostPackageDir.slice(0, at);
  const declared = PNPM_GLOBAL.test(root) ? [] : dependenciesOf(root);
  const isLocal = declared.includes("@pi-host/cli") || declared.includes("pi-host");
  // Beside a global install lie packages that have nothing to do with the agent, so only ours count.
  const names = isLocal ? declared : COMPANIONS;
  return [
    ...names.map((name) => join(root, "node_modules", name)),
    ...(names.includes(MCP_COMPANION) && isLocal ? [] : own),
  ];
}

/** The extensions that were installed together with the command whose package lies in `hostPackageDir`. */
export function extensionsBeside(hostPackageDir: string): Candidate[] {
  return packageFolders(realpathSync(hostPackageDir))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => packageAt(folder) ?? [])
    .map((candidate) => ({ ...candidate, managed: true }));
}
