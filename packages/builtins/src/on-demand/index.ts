import type { ExtensionAPI, ToolInfo } from "@pi-host/core";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { registerCodemode } from "./codemode.ts";
import { describeDeferredTools } from "./namespace-section.ts";
import { registerToolSearch } from "./tool-search.ts";

const settingsSchema = z.strictObject({ scriptSeconds: z.number().positive().optional() });

/** Lets the model reach tools that are not declared to it: by search, and from a script. */
export function activateToolsOnDemand(pi: ExtensionAPI, defaults: Limits): void {
  const limits = { ...defaults, ...pi.settings(settingsSchema) };
  registerToolSearch(pi, limits);
  registerCodemode(pi, limits);

  let last: { tools: readonly ToolInfo[]; section: string } | undefined;
  pi.addPromptSection("builtin-deferred-tools", () => {
    const tools = pi.getAllTools();
    if (last?.tools !== tools) last = { tools, section: describeDeferredTools(tools, limits) };
    return last.section;
  });
}
