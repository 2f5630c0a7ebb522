import type { Content, NoticeLevel, SessionOptions, ToolInfo } from "@pi-host/core";
import type { AgentHost, Authorization, PreparedToolCall, Verdict } from "@pi-host/core/host";
import type { Settings } from "../config/settings.ts";
import type { SessionUpdate, ThinkingLevel } from "../contract.ts";
import type { HarnessLimits } from "../limits.ts";
import type { SessionLog } from "../log/session-log.ts";
import type { ChatModel } from "../models/model.ts";
import type { Audience } from "./system-prompt.ts";

/** Where a conversation is kept. */
export type AgentLog = Pick<SessionLog, "conversation" | "append" | "paths" | "branch">;

/** The model that answers. It may change between turns. */
export interface AgentModel {
  readonly current: ChatModel | undefined;
  readonly thinkingLevel: ThinkingLevel;
  /** The model, ready to be asked. It throws when there is none. */
  require(): Promise<ChatModel>;
  /** Any model, by `PROVIDER/ID`. It throws for one that is unknown or has no key. */
  find(id: string): Promise<ChatModel>;
}

/** Where the loop shows its work. */
export interface AgentOutput {
  update(update: SessionUpdate): void;
  notify(text: string, level: NoticeLevel): void;
}

/** Everything that the turn loop uses. A member may be a getter, so read it when it is needed. */
export interface AgentParts {
  readonly host: AgentHost;
  readonly log: AgentLog;
  readonly model: AgentModel;
  readonly output: AgentOutput;
  readonly limits: HarnessLimits;
  readonly settings: Pick<Settings, "compaction" | "cacheRetention" | "retry">;
  readonly options: SessionOptions;
  /** Providers send the requests that share it to one cache. */
  readonly cacheKey: string;
  /** `usesSecrets` says that the call uses a file with secrets, whoever allowed that. */
  authorize(call: PreparedToolCall, authorization: Authorization): Promise<Verdict & { usesSecrets?: boolean }>;
  /** Whether a declared tool goes into the next request. The default is yes. */
  offers?(tool: ToolInfo): boolean;
  redact(text: string): string;
  /** The system prompt before any `before_agent_start` handler. A child says who it is for. */
  systemPrompt(signal: AbortSignal, audience?: Audience): Promise<string>;
  /** Whether another prompt waits for this run to end. */
  hasNextPrompt?(): boolean;
  /** Called with the words that open a run, once they are stored. */
  runOpened?(content: readonly Content[]): void;
  /** Asked once before each turn, for the limits besides `limits.turnsPerPrompt`. A yes counts as a turn taken. */
  takeTurn?(): boolean;
  /** Called when a call has its permission, before it is stored. */
  beforeCall?(): void;
  /** Called first in each turn. */
  beforeTurn?(signal: AbortSignal): Promise<void>;
}
