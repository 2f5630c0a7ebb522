import type { ExtensionAPI } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import * as z from "zod";
import { activateCommands } from "./commands/index.ts";
import { activateAdvice } from "./context/advice.ts";
import { activateGitStatus } from "./context/git-status.ts";
import { activateContext } from "./context/index.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { activateToolsOnDemand } from "./on-demand/index.ts";
import { activateAskUser } from "./planning/ask-user.ts";
import { activatePlanMode } from "./planning/plan-mode.ts";
import { activateTodo } from "./planning/todo.ts";
import { activateRecall } from "./recall/index.ts";
import { activateTask } from "./task/index.ts";
import { activateTools } from "./tools/index.ts";
import { activateUndo } from "./undo/index.ts";
import { activateWebFetch } from "./web/web-fetch.ts";

function builtin(name: string, activate: (pi: ExtensionAPI, limits: Limits) => void | Promise<void>): ExtensionSource {
  // The prefix leaves plain names such as `tools` free for the user's own files.
  return { name: `builtin-${name}`, source: "built-in", builtin: true, activate: (pi) => activate(pi, DEFAULT_LIMITS) };
}

const switchSchema = z.looseObject({ enabled: z.boolean().default(true) });

/** One that `extensions.builtin-NAME.enabled` in the settings turns off. */
function optional(name: string, activate: Parameters<typeof builtin>[1]): ExtensionSource {
  return builtin(name, (pi, limits) => (pi.settings(switchSchema).enabled ? activate(pi, limits) : undefined));
}

/** The built-in extensions, in load order. */
export const builtinExtensions: readonly ExtensionSource[] = [
  builtin("advice", activateAdvice),
  builtin("tools", activateTools),
  builtin("tools-on-demand", activateToolsOnDemand),
  builtin("commands", activateCommands),
  builtin("context", activateContext),
  optional("task", activateTask),
  optional("undo", activateUndo),
  optional("recall", activateRecall),
  optional("git", activateGitStatus),
  optional("web", activateWebFetch),
  optional("ask", activateAskUser),
  optional("todo", activateTodo),
  optional("plan", activatePlanMode),
];
