import type { HookName } from "@pi-host/core";

/** A row of the manual's table: hooks, and members of `pi` or `ctx`, that work or lack together. */
export interface Feature {
  /** In place of the list of its names. */
  readonly label?: string;
  readonly hooks?: readonly HookName[];
  readonly members?: readonly string[];
  /** It holds calls back, so an export that would lose it fails. */
  readonly restricts?: true;
}

const features = {
  tools: { label: "Tools", members: ["registerTool"] },
  commands: { label: "Commands", members: ["registerCommand"] },
  sections: { label: "Prompt sections and barriers", members: ["addPromptSection", "addTurnBarrier"] },
  input: { hooks: ["input"] },
  gates: { hooks: ["tool_call"], restricts: true },
  votes: { hooks: ["tool_permission"], restricts: true },
  reviews: { hooks: ["permission_request"], restricts: true },
  results: { hooks: ["tool_result"], restricts: true },
  settled: { hooks: ["tool_execution_start", "tool_execution_end", "tool_settled"] },
  session: { hooks: ["session_start", "session_shutdown"] },
  runs: { hooks: ["agent_start", "agent_settled"] },
  turns: { hooks: ["agent_end", "turn_start", "turn_end"] },
  notices: { label: "Notices", members: ["notify"] },
  dialogs: { members: ["ui.confirm", "ui.select", "ui.input"] },
  entries: { members: ["appendEntry", "sessionManager"] },
  world: { members: ["settings", "dataDir", "env", "readFile", "writeFile", "exec", "fetch"] },
  complete: { members: ["ctx.complete"] },
  children: { members: ["ctx.runAgent"] },
  nested: { members: ["ctx.executeTool"] },
  messages: { members: ["sendMessage", "sendUserMessage", "setSessionName", "ctx.abort", "getContextUsage", "isIdle"] },
  models: { members: ["ctx.model", "getModels", "setModel", "getThinkingLevel", "setThinkingLevel"] },
  rules: {
    hooks: ["before_spawn"],
    members: ["addPermissionRules", "setActiveTools", "registerMode", "setMode", "claimClientMcpServers"],
    restricts: true,
  },
  others: {
    members:
      `ui.form ui.openUrl holdRun setPlan getUsage getTrace listSessions readSession registerProvider trustedFiles
      discoverResources declareTools checkPermission getGuardedFiles matchesPermissionRule getPermissionRules getSessionOptions
      setSessionOptions navigateTree ctx.compact ctx.reload`.split(/\s+/),
  },
} as const satisfies Record<string, Feature>;

export type FeatureId = keyof typeof features;

export const FEATURES: Readonly<Record<FeatureId, Feature>> = features;

/** What an adapter says of itself. A feature that it does not name is lacking, and so is a hook that no feature has. */
export interface Support {
  readonly title: string;
  /** `true`, or how it differs from pi-host. */
  readonly features: Partial<Record<FeatureId, true | string>>;
  /** How to try an export and how to install it. `folder` is its `path` as one word of a shell. */
  howToUse(written: { name: string; folder: string; path: string }): string[];
}
