import { isToolPattern, toolMatcher as matcherOf } from "@pi-host/support/tool-names";
import { expectArgument } from "../support/schema.ts";
import type { ToolSelector } from "./tool-inputs.ts";

/** Tells whether a tool is among those selected. A selector that no name could fit throws, with `subject` first. */
export function toolMatcher(selector: ToolSelector, subject: string): (toolName: string) => boolean {
  const patterns = [selector].flat();
  for (const pattern of patterns) {
    expectArgument(
      isToolPattern(pattern),
      `${subject} takes a tool's name, a glob such as "mcp__*" or a list of those, not ${JSON.stringify(pattern)}`,
    );
  }
  return matcherOf(patterns);
}
