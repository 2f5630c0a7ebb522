import { matchesWildcard } from "./wildcard.ts";

const TOOL_PATTERN = /^[\w*-]{1,64}$/;
const SERVER = /^mcp__(?!.*__)/;

/** Whether some tool's name could fit it. */
export function isToolPattern(pattern: unknown): pattern is string {
  return typeof pattern === "string" && TOOL_PATTERN.test(pattern);
}

/**
 * Tells whether a tool's name fits one of the patterns. A star stands for any text, `mcp__github` stands for all of
 * that server's tools, and letter case does not matter.
 */
export function toolMatcher(patterns: readonly string[]): (toolName: string) => boolean {
  const wildcards = patterns
    .map((pattern) => pattern.toLowerCase())
    .flatMap((pattern) => (SERVER.test(pattern) ? [pattern, `${pattern}__*`] : pattern))
    .map((pattern) => pattern.split("*"));
  return (toolName) => wildcards.some((pieces) => matchesWildcard(pieces, toolName.toLowerCase()));
}

/** Built-in tools that a session has only at times: with a job, after a compaction, or with somebody to ask. */
export const OCCASIONAL_TOOLS: readonly string[] = ["job", "recall", "ask_user"];
