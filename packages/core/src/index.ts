export type { CommandDefinition } from "./api/commands.ts";
export type { CommandContext, ExtensionContext, ToolContext } from "./api/context.ts";
export type { Delivery, PromptAudience } from "./api/conversation.ts";
export type { ExecOptions, ExecResult } from "./api/environment.ts";
export type { Activate, ExtensionAPI } from "./api/extension-api.ts";
export type { EventBus, HookHandler, HookOptions, HooksAPI, ToolHookOptions } from "./api/hooks.ts";
export type {
  BarrierOptions,
  Cleanup,
  Deadline,
  LifecycleAPI,
  SharedOptions,
  SharedScope,
  TurnBarrier,
} from "./api/lifecycle.ts";
export type {
  AgentIdentity,
  AgentResult,
  AgentStopReason,
  AskOptions,
  ChildAgent,
  CompleteOptions,
  Completion,
  ModelContext,
  ModelName,
  ProviderConfig,
  RunAgentOptions,
  SessionUsage,
  ValueOf,
} from "./api/models.ts";
export type { ModeDefinition, ModeInfo, SetModeOptions } from "./api/modes.ts";
export type { ToolDefinition } from "./api/tools.ts";
export type { DialogOptions, ExtensionUI, FormAnswer, FormSchema, FormValues } from "./api/ui.ts";
export type { HarnessBridge } from "./bridge/harness-bridge.ts";
export type { ClientMcpServer, McpServerDefinition } from "./client-servers/client-mcp-server.ts";
export type { DeclaredEffects, EffectKind, Effects } from "./data/effects.ts";
export type {
  CommandInfo,
  Disposer,
  ExtensionIdentity,
  ExtensionInfo,
  Logger,
  LogLevel,
  Notice,
  NoticeLevel,
} from "./data/extension.ts";
export type {
  AssistantMessage,
  CompactionSummaryMessage,
  Content,
  CustomMessage,
  CustomMessageInput,
  ImageContent,
  Message,
  ModelInfo,
  StreamStep,
  TextContent,
  ThinkingContent,
  ThinkingLevel,
  ToolCallContent,
  ToolResultMessage,
  Usage,
  UserMessage,
} from "./data/messages.ts";
export { textOf } from "./data/messages.ts";
export type {
  GuardedFiles,
  GuardedPath,
  PermissionCheck,
  PermissionDecision,
  PermissionMode,
  PermissionQuestion,
  PermissionRuleInfo,
  PermissionRules,
  ReadPermission,
  ToolUse,
  Vote,
  VoteResult,
} from "./data/permissions.ts";
export type {
  CarriedOver,
  Compaction,
  ContextUsage,
  PlanItem,
  QueueMode,
  Resources,
  SessionEntry,
  SessionEntryBody,
  SessionHeader,
  SessionManager,
  SessionOptions,
  StoredSession,
} from "./data/session.ts";
export type {
  JsonSchema,
  ParamsOf,
  PlannedCard,
  ToolAnnotations,
  ToolCard,
  ToolExposure,
  ToolInfo,
  ToolKind,
  ToolNamespace,
  ToolOutcome,
  ToolParameters,
  ToolResult,
} from "./data/tool.ts";
export type { ToolInputs, ToolSelector } from "./data/tool-inputs.ts";
export type { RunTrace, TraceChange, TraceRecord, TraceTime } from "./data/trace.ts";
export { sumUsage, usageOf } from "./data/usage.ts";
export { ERROR_CODES, type ErrorCode, errorMessage, hasErrorCode, PiHostError } from "./errors.ts";
export { ExtensionHost, type ExtensionHostOptions } from "./extension-host.ts";
export type { GateResult, GateVerdict, HookContract, HookKind, HookOutcome } from "./hooks/contract.ts";
export { defineHook, type HookDefinition } from "./hooks/define-hook.ts";
export type { CompactionReason } from "./hooks/events.ts";
export type { ToolHookEvent, ToolHookName } from "./hooks/handler-types.ts";
export { HOOKS, type HookEvent, type HookName, type HookPayload, type HookResult } from "./hooks/table.ts";
export { reportStrayError } from "./host/attribution.ts";
export { ProcessScope } from "./host/process-scope.ts";
export { untilAborted } from "./support/signals.ts";
export { oneLine } from "./support/text.ts";
