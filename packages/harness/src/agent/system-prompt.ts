import type { PromptAudience } from "@pi-host/core";
import type { Folders } from "../config/setup.ts";

const ROLE =
  "You are a coding agent running in pi-host. Use your tools to read, change and run the user's code. Carry a task through, and ask only when a wrong guess would be costly. Be brief, and say plainly what you did and what you could not do.";

/** What differs between the conversations of a session. */
export interface Audience extends PromptAudience {
  /** Replaces the session's folder. */
  readonly cwd?: string;
  /** Replaces the opening words. */
  readonly role?: string;
}

/** What the program in front of a session does to its system prompt. */
export interface ClientInstructions {
  readonly replacement?: string;
  readonly addition?: string;
}

/** The prompt before any `before_agent_start` handler. */
export function renderSystemPrompt(
  { cwd, additionalDirectories }: Folders,
  sections: readonly string[],
  role: string = ROLE,
): string {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const base = [
    role,
    `Working directory: ${cwd}`,
    ...additionalDirectories.map((folder) => `Also open: ${folder}`),
    `Platform: ${process.platform}. Date: ${today}.`,
  ];
  return [base.join("\n"), ...sections].join("\n\n");
}

/**
 * Carries what `before_agent_start` did to the prompt over to a later rendering, since sections may change between
 * turns. Text added around the prompt stays around the new one; a prompt that was rewritten stays as it is.
 */
export function carryOver(original: string, changed: string): (current: string) => string {
  return (current) => changed.replace(original, () => current);
}
