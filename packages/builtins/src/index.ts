import type { ExtensionAPI, ExtensionSource } from "@pi-host/core";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { activateTools } from "./tools/index.ts";

function builtin(name: string, activate: (pi: ExtensionAPI, limits: Limits) => void): ExtensionSource {
  // The prefix leaves plain names such as `tools` free for the user's own files.
  return { name: `builtin-${name}`, source: "built-in", builtin: true, activate: (pi) => activate(pi, DEFAULT_LIMITS) };
}

/** The built-in extensions, in load order. */
export const builtinExtensions: readonly ExtensionSource[] = [builtin("tools", activateTools)];
