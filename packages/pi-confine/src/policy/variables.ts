import { createHash } from "node:crypto";
import { mkdirSync, utimesSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pathsIn } from "@pi-host/support/expiry";
import { canonicalPath } from "@pi-host/support/paths";
import { holdsSecret } from "@pi-host/support/secret-variables";
import { quoteWord } from "@pi-host/support/shell";
import { LIMITS } from "../limits.ts";
import type { Domain } from "../settings.ts";

const DAY_MS = 86_400_000;

/** The user's own caches stay read-only, since what is in them later runs in other projects. */
const CACHES: Readonly<Record<string, string>> = {
  npm_config_cache: "npm",
  pnpm_config_cache_dir: "pnpm",
  pnpm_config_store_dir: "pnpm-store",
  YARN_CACHE_FOLDER: "yarn",
  YARN_GLOBAL_FOLDER: "yarn-global",
  BUN_INSTALL_CACHE_DIR: "bun",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  GOCACHE: "go",
};

/** Makes a project's folder of package caches, and removes those that have long been unused. */
export function openCaches(dataDir: string, project: string): string {
  const all = join(canonicalPath(dataDir), "caches");
  const folder = join(all, createHash("sha256").update(project).digest("hex").slice(0, 16));
  mkdirSync(folder, { recursive: true });
  utimesSync(folder, new Date(), new Date());
  const expire = async (): Promise<void> => {
    for (const path of await pathsIn(all)) {
      const isOld = (await stat(path)).mtimeMs < Date.now() - LIMITS.cacheDays * DAY_MS;
      if (isOld) await rm(path, { recursive: true, force: true });
    }
  };
  // The next session tries again.
  expire().catch(() => {});
  return folder;
}

export interface Surroundings {
  readonly temporary: string;
  readonly caches: string;
  readonly gitSettings: readonly (readonly [string, string])[];
}

/** A command's variables: no secret, and its own folders. */
export function confinedVariables(given: Readonly<Record<string, string>>, own: Surroundings): Record<string, string> {
  // npm reads its variables in any letter case.
  const isReplaced = (name: string): boolean => Object.hasOwn(CACHES, name.toLowerCase());
  const env = Object.fromEntries(Object.entries(given).filter((each) => !holdsSecret(...each) && !isReplaced(each[0])));
  for (const [name, folder] of Object.entries(CACHES)) env[name] = join(own.caches, folder);
  for (const name of ["TMPDIR", "TMP", "TEMP"]) env[name] = own.temporary;

  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (let index = 0; index < count && `GIT_CONFIG_KEY_${index}` in env; index++) {
    // Such a value often is an `Authorization` header, and Git fails when one is missing.
    const value = env[`GIT_CONFIG_VALUE_${index}`] ?? "";
    env[`GIT_CONFIG_VALUE_${index}`] = /extraheader$/i.test(env[`GIT_CONFIG_KEY_${index}`] ?? "") ? "" : value;
  }
  for (const [key, value] of own.gitSettings) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = value;
    env.GIT_CONFIG_COUNT = String(++count);
  }
  return env;
}

/** Listens on a port of the command's own loopback, and leads it through the proxy to the real one. */
function carry({ host, port = 0 }: Domain, socat: string): string {
  const hexadecimal = port.toString(16).toUpperCase().padStart(4, "0");
  return `(
    login=\${HTTP_PROXY#http://}
    ${quoteWord(socat)} TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr,backlog=512 \\
      "PROXY:127.0.0.1:${host}:${port},proxyport=\${HTTP_PROXY##*:},proxyauth=\${login%@*}" &
    until grep -q '0100007F:${hexadecimal} ' /proc/net/tcp; do kill -0 $! || break; done
  ) >/dev/null 2>&1`;
}

/** What runs in the sandbox. The library's own `NO_PROXY` would keep every private address from the list. */
export function confinedScript(
  argv: readonly string[],
  { ownNames, carried }: { ownNames: readonly string[]; carried: readonly Domain[] },
  socat: string | undefined,
): string {
  const names = quoteWord(ownNames.join(","));
  return [
    `export NO_PROXY=${names} no_proxy=${names}`,
    ...(socat ? carried.map((domain) => carry(domain, socat)) : []),
    `exec ${argv.map(quoteWord).join(" ")}`,
  ].join("\n");
}
