import type { ExtensionAPI, ExtensionSource } from "@pi-host/core";
import { activateCommands } from "./commands/index.ts";
import { activateContext } from "./context/index.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { activateToolsOnDemand } from "./on-demand/index.ts";
import { activateTools } from "./tools/index.ts";

function builtin(name: string, activate: (pi: ExtensionAPI, limits: Limits) => void | Promise<void>): ExtensionSource {
  // The prefix leaves plain names such as `tools` free for the user's own files.
  return { name: `builtin-${name}`, source: "built-in", builtin: true, activate: (pi) => activate(pi, DEFAULT_LIMITS) };
}

/** The built-in extensions, in load order. */
export const builtinExtensions: readonly ExtensionSource[] = [
  builtin("tools", activateTools),
  builtin("tools-on-demand", activateToolsOnDemand),
  builtin("commands", activateCommands),
  builtin("context", activateContext),
];
