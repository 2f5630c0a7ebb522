import { basename, join } from "node:path";
import { recordOf } from "@pi-host/support/json";
import * as z from "zod";
import { checkConfig, readJsonFile, spelledExactly } from "../config/json-file.ts";

/** What a package's `package.json` says under `pi`, with the package's name and version. Paths are as written. */
export interface Manifest {
  readonly name: string;
  readonly version?: string;
  /** The versions of pi-host that it runs in, from `engines["pi-host"]`. */
  readonly hostRange?: string;
  readonly extensions: string[];
  readonly skills: string[];
  readonly prompts: string[];
  readonly order?: "last";
  readonly required?: boolean;
  /** The top-level key of `settings.json` that it reads, in place of `extensions.<name>`. */
  readonly settings?: string;
  /** Present, even empty, when it runs in the sandbox. */
  readonly permissions?: string[];
  readonly mcpTransports: ("http" | "sse")[];
}

const paths = z.array(z.string().min(1)).default([]);
const shape = {
  extensions: paths,
  skills: paths,
  prompts: paths,
  order: z.literal("last").optional(),
  required: z.boolean().optional(),
  settings: z.string().min(1).optional(),
  permissions: z.array(z.string()).optional(),
  mcpTransports: z.array(z.enum(["http", "sse"])).default([]),
};
const schema = z.object({
  name: z.string().min(1).optional(),
  version: z.string().optional(),
  // Loose, for the keys of Pi's that mean nothing here. A misspelt `permissions` must not switch the sandbox off.
  pi: z.looseObject(shape).superRefine((value, context) => {
    spelledExactly(Object.keys(shape))(value, context);
    if ("permission" in value) context.addIssue({ code: "custom", message: 'write the key as "permissions"' });
  }),
});

export function hostRangeOf(packageJson: unknown): string | undefined {
  const range = recordOf(recordOf(packageJson).engines)["pi-host"];
  return range === undefined ? undefined : String(range);
}

/** Returns nothing when the folder is not a package with a `pi` key. Throws when its manifest is broken. */
export function readManifest(dir: string): Manifest | undefined {
  const path = join(dir, "package.json");
  const content = readJsonFile(path);
  if (typeof content !== "object" || content === null || !("pi" in content)) return undefined;
  const { name = basename(dir), version, pi } = checkConfig(schema, content, path);
  const { extensions, skills, prompts, order, required, settings, permissions, mcpTransports } = pi;
  return {
    name,
    version,
    extensions,
    skills,
    prompts,
    order,
    required,
    settings,
    permissions,
    mcpTransports,
    hostRange: hostRangeOf(content),
  };
}
