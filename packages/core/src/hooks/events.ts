import type { Effects } from "../data/effects.ts";
import type {
  AssistantMessage,
  CustomMessageInput,
  ImageContent,
  Message,
  ModelInfo,
  StreamStep,
  ThinkingLevel,
  ToolResultMessage,
} from "../data/messages.ts";
import type { PermissionMode, PermissionQuestion } from "../data/permissions.ts";
import type { Compaction, Resources, SessionEntry } from "../data/session.ts";
import type { ToolAnnotations, ToolCard, ToolResult } from "../data/tool.ts";

export interface SessionStartEvent {
  reason: "new" | "resume" | "reload";
}

export interface SessionShutdownEvent {
  /** `resume` when the editor opens the same session again. */
  reason: "quit" | "resume" | "reload";
}

export interface InputEvent {
  text: string;
  images?: ImageContent[];
  /** Always `rpc`, Pi's word for input from a client. What extensions send does not pass this hook. */
  source: "rpc";
  /** Set when the input arrives during a run. */
  streamingBehavior?: "steer";
  /** Set once a handler has taken the input. */
  handled?: boolean;
}

export interface BeforeAgentStartEvent {
  prompt: string;
  images?: ImageContent[];
  systemPrompt: string;
  /** The messages that earlier handlers added. */
  messages: CustomMessageInput[];
}

export interface TurnStartEvent {
  turnIndex: number;
  timestamp: number;
}

export interface TurnEndEvent {
  turnIndex: number;
  message: AssistantMessage;
  toolResults: ToolResultMessage[];
}

export interface MessagesEvent {
  messages: Message[];
}

export interface MessageEvent {
  message: Message;
}

export interface MessageUpdateEvent {
  /** The answer so far. */
  message: AssistantMessage;
  assistantMessageEvent: StreamStep;
}

/** Data to store, as with `pi.appendEntry`, or a message to add, as with `pi.sendMessage`. */
export type EntryDraft =
  { type: "custom"; customType: string; data?: unknown } | ({ type: "custom_message" } & CustomMessageInput);

export interface AgentBeforeSettleEvent {
  /** What earlier handlers want added. */
  entries: EntryDraft[];
  /** Whether they want the model asked again. */
  continue: boolean;
}

export interface AgentSettledEvent {
  aborted: boolean;
}

export interface ProviderRequestEvent {
  /** The request's body, in the provider's own format. */
  payload: unknown;
}

export interface ProviderHeadersEvent {
  /** They may hold the provider's key. `null` removes a header that would be sent by default. */
  headers: Record<string, string | null>;
}

export interface ProviderResponseEvent {
  status: number;
  headers: Record<string, string>;
}

export interface ModelErrorEvent {
  /** The model that failed. */
  model: ModelInfo;
  /** The HTTP status, where the provider gave one. */
  status?: number;
  /** The provider's reason, without secrets. */
  message: string;
  /** How often this model has failed this request, from 1. */
  attempt: number;
  /** Set once a handler has named another model, as `provider/id`. */
  fallback?: string;
}

export interface ProviderStreamEvent {
  provider: string;
  api: string;
  model: string;
  /** One event of the answer, in the provider's own format. */
  data: unknown;
}

export interface ToolEvent {
  toolCallId: string;
  toolName: string;
  /** Set when another tool made the call. */
  parentToolCallId?: string;
  /** What the call does, with absolute paths. The lists are empty for a tool that declares none, and for bad arguments. */
  effects: Effects;
}

export interface ToolCallEvent extends ToolEvent {
  /** The arguments. A gate may change them in place; they are then checked again. */
  input: Record<string, unknown>;
  annotations: ToolAnnotations;
  /** The extension that registered the tool. */
  owner: string;
}

export interface ToolPermissionEvent extends ToolEvent {
  /** The final arguments. */
  input: Record<string, unknown>;
  card: ToolCard;
  annotations: ToolAnnotations;
  /** The extension that registered the tool. */
  owner: string;
  /** The id of the session's mode. */
  mode: string;
  /** What that mode lets run. */
  permissions: PermissionMode;
}

export interface PermissionRequestEvent extends ToolPermissionEvent, PermissionQuestion {}

export interface ToolResultEvent
  extends ToolEvent,
    Pick<ToolResult, "content" | "details" | "structuredContent" | "card"> {
  input: Record<string, unknown>;
  isError: boolean;
}

export interface BeforeSpawnEvent extends ToolEvent {
  /** The call's final arguments. */
  input: Record<string, unknown>;
  /** The program and its arguments. */
  argv: string[];
  /** Every variable that it gets. */
  env: Record<string, string>;
  cwd: string;
}

export interface ToolExecutionStartEvent extends ToolEvent {
  args: unknown;
}

export interface ToolExecutionUpdateEvent extends ToolExecutionStartEvent {
  partialResult: ToolResult;
}

export interface ToolExecutionEndEvent extends ToolEvent {
  result: ToolResult;
  isError: boolean;
}

export interface ToolSettledEvent extends ToolEvent {
  /** `invalid`: no such tool, or bad arguments. `blocked`: by a gate. `denied`: by the user, the mode or a rule. */
  outcome: "done" | "failed" | "invalid" | "blocked" | "denied" | "cancelled";
  /** What the model is told of a call that never started. */
  reason?: string;
}

export interface ModelSelectEvent {
  model: ModelInfo;
  previousModel: ModelInfo | undefined;
  source: "set";
}

export interface ModeSelectEvent {
  /** The id of the new mode. */
  mode: string;
  /** The standard mode that it acts as. */
  permissions: PermissionMode;
  previousMode: string;
}

export interface ThinkingLevelSelectEvent {
  level: ThinkingLevel;
  previousLevel: ThinkingLevel;
}

export interface SessionInfoChangedEvent {
  /** The session's title. */
  name: string;
}

export interface UserWaitingEvent {
  /** `permission` is about a tool call, `trust` about a project or an extension, and `dialog` is any other question. */
  kind: "permission" | "trust" | "dialog";
  /** What the user is asked, without secrets. */
  title: string;
}

export interface ResourcesDiscoverEvent extends Resources {
  cwd: string;
}

export type CompactionReason = "manual" | "threshold" | "overflow";

export interface SessionBeforeCompactEvent {
  reason: CompactionReason;
  customInstructions?: string;
  preparation: {
    firstKeptEntryId: string;
    messagesToSummarize: Message[];
    previousSummary?: string;
    tokensBefore: number;
  };
  /** Set once a handler has cancelled. */
  cancel?: boolean;
  /** Set once a handler has written the summary itself. */
  compaction?: Compaction;
  /** What handlers have given so far for the model to keep beside the summary. */
  carryOver?: string[];
}

export interface SessionBeforeTreeEvent {
  preparation: {
    /** The entry that `navigateTree` was given. */
    targetId: string;
    oldLeafId: string | null;
    /** The last entry that the old and the new branch share. */
    commonAncestorId: string | null;
  };
  /** Set once a handler has cancelled. */
  cancel?: boolean;
}

export interface SessionTreeEvent {
  newLeafId: string | null;
  oldLeafId: string | null;
}

export interface SessionBeforeForkEvent {
  /** The last entry that is copied. */
  entryId: string | null;
  /** Set once a handler has cancelled. */
  cancel?: boolean;
}

export interface SessionCompactEvent {
  reason: CompactionReason;
  compactionEntry: Extract<SessionEntry, { type: "compaction" }>;
  fromExtension: boolean;
}

export interface SessionCompactFailedEvent {
  reason: CompactionReason;
  /** Whether it was cancelled. */
  aborted: boolean;
  errorMessage: string;
}
