import { existsSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join, resolve } from "node:path";
import { expandHome } from "@pi-host/support/paths";

/** What one twin is made from. Sessions that agree on all of it share that twin. */
export interface Place {
  readonly cwd: string;
  /** pi-host's home folder. */
  readonly home: string;
  /** Pi's own folder, which holds its `mcp.json` and sign-ins. */
  readonly agentDir: string;
  readonly packages: readonly string[];
  /** Those of them that may run agents of their own. */
  readonly unguarded: readonly string[];
}

/** Finds Pi's folder. It reads the process's environment and not `pi.env`, as Pi does for its sign-ins. */
export function findAgentDir(): string {
  return resolve(expandHome(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent"));
}

/** The folder of a package that is installed beside pi-twin, or else in the home folder. Never the project's. */
export function findInstalled(name: string, home: string): string | undefined {
  const inHome = join(home, "node_modules", name, "package.json");
  const manifest = findBesideTwin(name) ?? (existsSync(inHome) ? inHome : undefined);
  return manifest && dirname(realpathSync(manifest));
}

function findBesideTwin(name: string): string | undefined {
  try {
    return findPackageJSON(name, import.meta.url);
  } catch {
    return undefined;
  }
}
