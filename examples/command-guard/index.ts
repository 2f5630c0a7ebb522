import type { ExtensionAPI } from "@pi-host/core";

// This catches slips. A shell has too many ways to say one thing for patterns to stop an attacker.
const DESTRUCTIVE = [
  /\brm\b[^;&|]*\s(-[a-z]*r|--recursive)/i,
  /\bgit\s+(push\b.*\s(-f\b|--force)|reset\s+--hard|clean\b)/,
  /\bsudo\b/,
  /\bdrop\s+(table|database)\b/i,
];

const isDestructive = (line: string): boolean => DESTRUCTIVE.some((pattern) => pattern.test(line));

export function activate(pi: ExtensionAPI): void {
  pi.on(
    "tool_permission",
    ({ effects }) => {
      if (effects.runs.some(isDestructive)) return { decision: "ask", reason: "It is destructive" };
    },
    { effect: "runs" },
  );
}
