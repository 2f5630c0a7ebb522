import type { AgentIdentity, AgentStopReason, ProviderConfig, SessionUsage } from "../api/models.ts";
import type { Disposer } from "../data/extension.ts";
import type { AssistantMessage, Content, Message, ModelInfo, ThinkingLevel, Usage } from "../data/messages.ts";
import type { ContextUsage } from "../data/session.ts";
import type { AgentHost } from "./agent-host.ts";
import type { ToolCallSteps } from "./harness-bridge.ts";

/** What a completion and a child both bring. */
export interface ModelWork {
  /** The name of the extension that asks. */
  readonly extension: string;
  /** `provider/id`. Absent for the model of the conversation that asks. */
  readonly model?: string;
  readonly system?: string;
  /** The hooks and tools as they are for this work. Use it in place of the `ExtensionHost`. */
  readonly host: AgentHost;
  readonly signal: AbortSignal;
}

/** One request for `ctx.complete`. */
export interface CompletionRequest extends ModelWork {
  /** The child that asks, if one does. */
  readonly agentId?: string;
  readonly messages: readonly Message[];
  readonly maxTokens?: number;
}

/** The start of `ctx.runAgent`. */
export interface ChildRequest extends ModelWork {
  readonly agent: AgentIdentity;
  readonly context: "fresh" | "inherit";
  /** Absolute. Absent when it works in the session's folder. */
  readonly cwd?: string;
  /** Whether it was left fewer tools than its caller has, apart from those with `mainOnly`. */
  readonly isNarrowed: boolean;
  readonly maxTurns?: number;
  readonly maxCost?: number;
}

/** A child's conversation, as its host keeps it. */
export interface ChildConversation {
  /** Takes the place of the bridge's `toolCalls` for the child's calls. */
  readonly toolCalls?: ToolCallSteps;
  readonly model?: ModelInfo;
  readonly contextUsage?: ContextUsage;
  readonly usage: Usage;
  /** Answers a message. It is called a second time for an answer that does not fit its schema. */
  run(prompt: Content[]): Promise<{ text: string; stopReason: AgentStopReason }>;
  send(text: string): void;
  abort(): void;
  /** Called once, with the error if the child failed or was cancelled. */
  end(error?: unknown): Promise<void>;
}

/** The models that extensions can list, choose, add and ask. */
export interface ModelBridge {
  getModel(): ModelInfo | undefined;
  getModels(): Promise<ModelInfo[]>;
  /** Resolves to false for a model that is unknown or has no key. */
  setModel(id: string): Promise<boolean>;
  getThinkingLevel(): ThinkingLevel;
  setThinkingLevel(level: ThinkingLevel): void;
  registerProvider(name: string, config: ProviderConfig): Disposer;
  getUsage(): SessionUsage;
  /** Rejects when the provider fails, and on cancel. */
  complete(request: CompletionRequest): Promise<AssistantMessage>;
  /** Rejects past the host's limits on children. */
  openChild(request: ChildRequest): Promise<ChildConversation>;
}
