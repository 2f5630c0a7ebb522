import { existsSync } from "node:fs";
import { join, win32 } from "node:path";
import { oneLine } from "@pi-host/core";
import { parsePermissions } from "@pi-host/sandbox/permissions";
import * as z from "zod";
import { checkConfig, readJsonFile } from "../config/json-file.ts";
import { manifestOfNamed, packageAt } from "../discovery/candidates.ts";
import { hostRangeProblem } from "../discovery/host-range.ts";
import type { Manifest } from "../discovery/manifest.ts";
import { refuse } from "./errors.ts";

/** A manifest that is fit to be installed. */
export interface PackageFacts extends Manifest {
  /** Those that the host does not lend. */
  readonly dependencies: Readonly<Record<string, string>>;
}

/** npm's rule, which also keeps a name readable in the approval question. */
const PACKAGE_NAME = /^(?=.{1,214}$)(@[a-z\d][a-z\d._-]*\/)?[a-z\d][a-z\d._-]*$/;
const LENT_TO_ALL = ["@pi-host/core", "zod"];

const packageSchema = z.object({
  name: z.string("the package needs a name").regex(PACKAGE_NAME, "use lower-case letters, digits and . _ -"),
  version: z
    .string()
    .regex(/^[\w.+-]{1,64}$/, "use a version such as 1.0.0")
    .optional(),
  dependencies: z.record(z.string(), z.string()).default({}),
});

/** Reads a package's manifest, and refuses one whose copy could not run or would reach outside itself. */
export function readPackage(dir: string): PackageFacts {
  const file = join(dir, "package.json");
  if (!existsSync(file)) refuse("it has no package.json");
  const manifest = manifestOfNamed(dir) ?? refuse('its package.json has no "pi": { "extensions": [...] }');
  const misfit = hostRangeProblem(manifest);
  if (misfit) refuse(misfit);
  const declared = checkConfig(packageSchema, readJsonFile(file), file).dependencies;
  const { extensions, skills, prompts, permissions, settings } = manifest;

  const paths = [...extensions, ...skills, ...prompts];
  const outside = paths.find((path) => win32.isAbsolute(path) || path.split(/[/\\]/).includes(".."));
  if (outside) refuse(`its manifest names ${oneLine(outside, 200)}, which is outside the package`);
  const { entries = [], problem } = packageAt(dir, manifestOfNamed) ?? {};
  if (problem) refuse(problem);
  if (entries.length + skills.length + prompts.length === 0) refuse('its manifest names no file under "pi.extensions"');

  const dependencies = Object.entries(declared).filter(([name]) => !LENT_TO_ALL.includes(name));
  if (permissions) {
    parsePermissions(permissions);
    if (settings !== undefined) refuse('a sandboxed extension cannot have a "settings" key');
    const [extra] = dependencies[0] ?? [];
    if (extra)
      refuse(`a sandboxed extension imports only its own files, zod and @pi-host/core; bundle ${oneLine(extra)}`);
  }
  return { ...manifest, dependencies: Object.fromEntries(dependencies) };
}
