import type { PermissionMode } from "@pi-host/core";

const MEANINGS: Readonly<Record<PermissionMode, string>> = {
  ask: "The user is asked before a call that changes something, unless a rule allows it.",
  "accept-edits":
    "You may edit the project's files. The user is asked before other changes, unless a rule allows them.",
  "read-only":
    "You can read, search and run commands that only look, such as git diff, but change nothing. Describe a change instead of making it.",
  "allow-all": "Your calls run without a question, so take care with what cannot be undone.",
};

/** The system prompt's section on the mode. Like any section's, its change reaches the model as an added message. */
export function modeSection(mode: PermissionMode): string {
  return `Permission mode: ${mode}. ${MEANINGS[mode]} Do not work around a refused call.`;
}
