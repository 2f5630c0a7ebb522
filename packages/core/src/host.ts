export type { ExtensionSource } from "./api/extension-api.ts";
export type { AdmittedCall, AgentHost, ForeignTool, ToolRefusal } from "./bridge/agent-host.ts";
export type {
  Authorization,
  ChosenMode,
  ConversationBridge,
  Dialogs,
  EnvironmentBridge,
  OutgoingMessage,
  PermissionBridge,
  PreparedToolCall,
  ToolCall,
  ToolCallSteps,
  ToolSelection,
  TriedCall,
  Verdict,
} from "./bridge/harness-bridge.ts";
export type {
  ChildConversation,
  ChildRequest,
  CompletionRequest,
  ModelBridge,
  ModelWork,
} from "./bridge/model-bridge.ts";
export { createClientMcpServer } from "./client-servers/client-mcp-server.ts";
export type { UnusableServer } from "./client-servers/client-servers.ts";
export type { LogRecord } from "./data/extension.ts";
export type { Activation, ClientServerStatus } from "./extension-host.ts";
export type { FiredHook, HookKindOf } from "./hooks/table.ts";
export { DEFAULT_LIMITS, type Limits } from "./limits.ts";
export type { CommandStatus } from "./registries/commands.ts";
export type { ToolPolicy } from "./tools/registered-tool.ts";
export { VERSION } from "./version.ts";
