import { existsSync, readFileSync } from "node:fs";
import { join, win32 } from "node:path";
import { oneLine } from "@pi-host/core";
import { parsePermissions } from "@pi-host/sandbox/permissions";
import * as z from "zod";
import { refuse } from "./errors.ts";

/** What the store needs to know of a package. */
export interface PackageFacts {
  readonly name: string;
  readonly version?: string;
  readonly permissions?: string[];
  readonly required: boolean;
  readonly addsResources: boolean;
  /** Those that the host does not provide. */
  readonly dependencies: Readonly<Record<string, string>>;
}

/** npm's rule. Lower case only, so that two names never share a folder. */
const PACKAGE_NAME = /^(?=.{1,214}$)(@[a-z\d][a-z\d._-]*\/)?[a-z\d][a-z\d._-]*$/;

const paths = z.array(z.string());
const packageSchema = z.object({
  name: z.string().regex(PACKAGE_NAME, "use lower-case letters, digits, and . _ -"),
  version: z
    .string()
    .regex(/^[\w.+-]{1,64}$/, "use a version such as 1.0.0")
    .optional(),
  dependencies: z.record(z.string(), z.string()).default({}),
  pi: z.object({
    extensions: paths.min(1),
    skills: paths.default([]),
    prompts: paths.default([]),
    permissions: paths.optional(),
    required: z.boolean().default(false),
    settings: z.string().optional(),
  }),
});

/** Reads a package's manifest, and refuses one whose copy could not run or would reach outside itself. */
export function readPackage(dir: string): PackageFacts {
  const file = join(dir, "package.json");
  if (!existsSync(file)) refuse("it has no package.json");
  const parsed = packageSchema.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  if (!parsed.success) refuse(`package.json: ${oneLine(z.prettifyError(parsed.error))}`);
  const { name, version, pi } = parsed.data;
  const { permissions, required } = pi;

  for (const path of [...pi.extensions, ...pi.skills, ...pi.prompts]) {
    const named = `its manifest names ${oneLine(path, 200)}`;
    if (win32.isAbsolute(path) || path.split(/[/\\]/).includes("..")) refuse(`${named}, which is outside the package`);
    if (!existsSync(join(dir, path))) refuse(`${named}, which does not exist`);
  }

  const provided = ["@pi-host/core", "zod", ...(permissions ? [] : ["typebox"])];
  const dependencies = Object.entries(parsed.data.dependencies).filter(([each]) => !provided.includes(each));
  if (permissions) {
    parsePermissions(permissions);
    if (pi.settings !== undefined) refuse('a sandboxed extension cannot have a "settings" key');
    const extra = dependencies[0]?.[0];
    if (extra)
      refuse(`a sandboxed extension imports only its own files, zod and @pi-host/core; bundle ${oneLine(extra)}`);
  }
  const addsResources = pi.skills.length + pi.prompts.length > 0;
  return { name, version, permissions, required, addsResources, dependencies: Object.fromEntries(dependencies) };
}
