export { AgentHarness, type AgentHarnessOptions } from "./agent-harness.ts";
export type { HarnessEnvironmentOptions } from "./config/setup.ts";
export type {
  ChildEnding,
  Choice,
  ClientServerReport,
  HarnessClient,
  HarnessEvents,
  LoginInteraction,
  LoginMethod,
  LoginProvider,
  PermissionAnswer,
  PermissionMode,
  PermissionRequest,
  PromptLimits,
  PromptResult,
  PromptUsage,
  SessionConfig,
  SessionPage,
  SessionSummary,
  SessionUpdate,
  SteerResult,
  ThinkingLevel,
  TrustRequest,
} from "./contract.ts";
export { HarnessEnvironment } from "./environment.ts";
export { HarnessError, type HarnessErrorCode } from "./errors.ts";
export type { HarnessLimits } from "./limits.ts";
