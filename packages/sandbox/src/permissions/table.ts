import type { HookName } from "@pi-host/core";

/** A permission without its argument: `net` for `net:example.com`. */
export type PermissionName =
  | "fs.read"
  | "fs.write"
  | "net"
  | "exec"
  | "env"
  | "conversation"
  | "approve"
  | "tools"
  | "models"
  | "sessions"
  | "mcp-servers"
  | "hook";

/** What a member needs: a permission, `none`, or `never` when no permission unlocks it. */
export type Requirement = PermissionName | "none" | "never";

/** One requirement and everything that has it. */
export interface PermissionRow {
  readonly name: Requirement;
  /** What follows the colon in a manifest, such as `HOST`. */
  readonly argument?: string;
  /** Completes "The extension may …". It holds `argument` where the manifest's value goes. */
  readonly description: string;
  /** Members of `pi`, dotted when nested. */
  readonly members: readonly string[];
  /** Members of `ctx`. `ctx.ui` follows `pi.ui`. */
  readonly context: readonly string[];
  readonly hooks: readonly HookName[];
}

/** What handling each hook needs. A hook that is missing here does not compile. */
const HOOK_REQUIREMENTS: Readonly<Record<HookName, Requirement>> = {
  session_start: "none",
  session_shutdown: "none",
  agent_start: "none",
  agent_settled: "none",
  turn_start: "none",
  model_select: "none",
  thinking_level_select: "none",
  input: "conversation",
  before_agent_start: "conversation",
  mode_select: "conversation",
  agent_end: "conversation",
  agent_before_settle: "conversation",
  turn_end: "conversation",
  context: "conversation",
  before_provider_request: "conversation",
  model_error: "conversation",
  message_start: "conversation",
  message_update: "conversation",
  message_end: "conversation",
  tool_call: "conversation",
  tool_permission: "conversation",
  permission_request: "conversation",
  tool_result: "conversation",
  tool_execution_start: "conversation",
  tool_execution_update: "conversation",
  tool_execution_end: "conversation",
  tool_settled: "conversation",
  session_before_compact: "conversation",
  session_compact: "conversation",
  session_compact_failed: "conversation",
  session_info_changed: "conversation",
  provider_stream_event: "conversation",
  session_before_tree: "conversation",
  session_tree: "conversation",
  user_waiting: "conversation",
  session_before_fork: "conversation",
  // It can run any program in a command's place, and sees every variable.
  before_spawn: "approve",
  // A skill's path is read with the user's rights, so adding one would read any file into the prompt.
  resources_discover: "never",
  // Headers hold the provider's key and cookies.
  before_provider_headers: "never",
  after_provider_response: "never",
};

const words = (list: string): string[] => list.trim().split(/\s+/);
const nothing = { members: [], context: [] };

const ROWS: readonly Omit<PermissionRow, "hooks">[] = [
  {
    name: "none",
    description:
      "add tools and commands under new names, notify and ask the user, and use its own settings and dataDir",
    members: words(`
      registerTool registerCommand getCommands on callHook events events.on events.emit
      notify ui ui.notify ui.confirm ui.select ui.input ui.form log redact settings
      cwd additionalDirectories dataDir version sessionId signal registerCleanup addTurnBarrier shared startDeadline
      getModels getThinkingLevel`),
    context: words("cwd signal hasUI callerId ui model isIdle setTraceLabel getContextUsage getUsage agent reply"),
  },
  { ...nothing, name: "fs.read", description: "read files in the session's folder", members: ["readFile"] },
  {
    ...nothing,
    name: "fs.write",
    description: "create and change files in the session's folder",
    members: ["writeFile"],
  },
  {
    ...nothing,
    name: "net",
    argument: "HOST",
    description: "send data to HOST and fetch from it",
    members: ["fetch", "ui.openUrl"],
  },
  {
    ...nothing,
    name: "exec",
    argument: "PROGRAM",
    description: "run PROGRAM with any arguments, which is full access to this computer",
    members: ["exec"],
  },
  { ...nothing, name: "env", argument: "NAME", description: "read the environment variable NAME", members: ["env"] },
  {
    name: "conversation",
    description: "see and change prompts, messages and other tools' calls, and so steer the agent",
    members: words(`
      addPromptSection sendMessage sendUserMessage appendEntry holdRun setPlan registerMode getMode getModes setMode
      getSessionName setSessionName getSessionOptions setSessionOptions setModel setThinkingLevel
      reportMissingGuard getPermissionRules checkPermission matchesPermissionRule getReadPermission getGuardedFiles`),
    context: words("sessionManager abort compact navigateTree reload"),
  },
  {
    ...nothing,
    name: "approve",
    description: "let tool calls run without asking you, which is full access to this computer",
  },
  {
    ...nothing,
    name: "tools",
    description: 'list, switch and call other tools: read-only ones unasked, the rest without your "always allow"',
    members: words("getAllTools getActiveTools setActiveTools declareTools"),
    context: ["executeTool"],
  },
  {
    ...nothing,
    name: "models",
    description: "ask your models and run subagents, at your cost",
    context: words("complete runAgent"),
  },
  {
    ...nothing,
    name: "sessions",
    description: "read all that was said and done in this project's sessions",
    members: words("listSessions readSession"),
  },
  {
    ...nothing,
    name: "mcp-servers",
    description: "see the editor's MCP servers, with their tokens, and take them over",
    members: words("clientMcpServers claimClientMcpServers"),
  },
  {
    ...nothing,
    name: "hook",
    argument: "NAME",
    description: "share the hook or event NAME with other extensions, which can be full access through them",
  },
  {
    ...nothing,
    name: "never",
    description: "not use these, whatever its permissions",
    members: words(
      "home trustedFiles discoverResources getExtensions addPermissionRules addReadablePath forgetPermissionRule registerProvider getTrace",
    ),
  },
];

/** The one table behind the sandbox's checks, the approval question and the docs. What it does not name is denied. */
export const PERMISSIONS: readonly PermissionRow[] = ROWS.map((row) => ({
  ...row,
  hooks: (Object.keys(HOOK_REQUIREMENTS) as HookName[]).filter((hook) => HOOK_REQUIREMENTS[hook] === row.name),
}));

const requirements = new Map(
  PERMISSIONS.flatMap(({ name, members, context, hooks }) =>
    [...members, ...context.map((member) => `ctx.${member}`), ...hooks].map((key) => [key, name] as const),
  ),
);

/** What `readFile` (or `pi.readFile`), `ui.confirm`, `ctx.executeTool` or a hook such as `tool_call` needs. */
export function permissionFor(member: string): Requirement {
  return requirements.get(member.replace(/^pi\.|^ctx\.(?=ui\.)/, "")) ?? "never";
}

/** A row as a manifest spells it, such as `net:HOST`. */
export function spelling({ name, argument }: PermissionRow): string {
  return argument ? `${name}:${argument}` : name;
}
