import type {
  AgentIdentity,
  AgentStopReason,
  CommandInfo,
  CompactionReason,
  Content,
  Notice,
  PermissionMode,
  PlanItem,
  ThinkingLevel,
  ToolCard,
  ToolResult,
} from "@pi-host/core";
import type { Dialogs } from "@pi-host/core/host";

export type { PermissionMode, ThinkingLevel };

/** A question to the user about one tool call, on its final arguments. */
export interface PermissionRequest {
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly card: ToolCard;
  /** One line that says what would happen. */
  readonly title: string;
  /** The links among its files, each as "a leads to b". The title has them too. */
  readonly links?: readonly string[];
  /** Why it is asked, where more than the mode is the cause. */
  readonly reason?: string;
  /** A rule or a vote demands the question. Only a person should say yes, and an "always" counts as once. */
  readonly explicit: boolean;
  /** The call touches a protected file. Only a person can say yes. */
  readonly isProtected: boolean;
  /** What `allow_project` would keep. */
  readonly rules: readonly string[];
  /** The "always" answers to offer, the narrowest first, with labels that say what they cover. */
  readonly always: readonly Choice<"allow_project" | "allow_session">[];
}

/**
 * `allow_project` keeps the request's `rules` for this project. `allow_session` holds for that tool, whatever its
 * arguments, in this session. Anything but an `allow` answer runs nothing, and `{ reject }` gives the model the
 * user's words.
 */
export type PermissionAnswer =
  "allow_once" | "allow_project" | "allow_session" | "reject" | { readonly reject: string };

/** A question that may run code: trusting a project's files, approving an extension, or going on without a guard. */
export interface TrustRequest {
  readonly title: string;
  /** Names the files or the permissions. */
  readonly message: string;
  /** The message's essentials, for a client that shows one line. */
  readonly summary?: string;
  /** The names of the two answers, where they are not "Trust" and "Not now". */
  readonly labels?: { readonly yes: string; readonly no: string };
}

/** What the editor or terminal in front of a session can do. Leave out what it cannot. */
export interface HarnessClient {
  /** Without it, a call that needs permission is refused. */
  requestPermission?(request: PermissionRequest, signal: AbortSignal): Promise<PermissionAnswer>;
  /** No person is behind `requestPermission`, so the model is not told that the user said no. */
  readonly unattended?: boolean;
  /** A yes is remembered, so never offer it as "allow once", which clients pick by themselves. */
  requestTrust?(request: TrustRequest, signal: AbortSignal): Promise<boolean>;
  readonly dialogs?: Dialogs;
  /** Reads the editor's buffer. A missing file rejects with the code `ENOENT`. */
  readFile?(path: string): Promise<string>;
  writeFile?(path: string, text: string): Promise<void>;
}

/** How a child ended. Only a replay has `interrupted`, for one that was running when the agent stopped. */
export interface ChildEnding {
  readonly stopReason: AgentStopReason | "cancelled" | "error" | "interrupted";
  readonly error?: string;
}

/** Something that happened in the conversation. A call's `tool_call` always comes before its other updates. */
export type SessionUpdate =
  /** In a replay, every user message; live, only those that an extension sent. */
  | { type: "user_message"; content: Content[] }
  | { type: "text" | "thought"; messageId: string; delta: string }
  /** A command's answer, or an extension's message that asked to be shown. Markdown. */
  | { type: "reply"; text: string }
  | { type: "tool_call"; toolCallId: string; toolName: string; input: unknown; parentToolCallId?: string }
  | { type: "tool_started"; toolCallId: string; input: unknown; card: ToolCard }
  /** `content` replaces the live output so far. A command also gives the lines that are new, as `appended`. */
  | { type: "tool_progress"; toolCallId: string; content: Content[]; appended?: string; card?: ToolCard }
  /** `card` is the whole final card. `refused` is set when a gate, a rule, the mode or the user kept it from running. */
  | { type: "tool_ended"; toolCallId: string; result: ToolResult; isError: boolean; card: ToolCard; refused?: boolean }
  | {
      type: "compaction";
      compactionId: string;
      status: "started" | "completed" | "failed" | "cancelled";
      reason: CompactionReason;
      summary?: string;
      error?: string;
    }
  /** `cost` is the session's total, in US dollars. */
  | { type: "usage"; used: number; contextWindow: number; cost: number }
  /** `items` replaces the plan so far. */
  | { type: "plan"; items: readonly PlanItem[] }
  | { type: "title"; title: string }
  | { type: "child_started"; child: AgentIdentity }
  /** Something that happened in a child's conversation. The first is its prompt, as a `user_message`. */
  | { type: "child_update"; childId: string; update: SessionUpdate }
  | ({ type: "child_ended"; childId: string } & ChildEnding);

/** One value of a selector. */
export interface Choice<Id extends string = string> {
  readonly id: Id;
  readonly name: string;
  readonly description?: string;
}

/** The session's selectors. */
export interface SessionConfig {
  /** `PROVIDER/ID`. Absent while no model is configured: the scripted model is never picked silently. */
  readonly model?: string;
  readonly models: readonly Choice[];
  readonly thinkingLevel: ThinkingLevel;
  readonly thinkingLevels: readonly Choice<ThinkingLevel>[];
  /** One of `modes`: the standard ones, and those that extensions add. */
  readonly mode: string;
  readonly modes: readonly Choice[];
}

/** What `AgentHarness.on` can listen to. */
export type HarnessEvents = {
  update: (update: SessionUpdate) => void;
  /** Sent at once, during `open` too: holding them back is the listener's job. */
  notice: (notice: Notice) => void;
  /** The slash commands changed after `open`. */
  commands: (commands: readonly CommandInfo[]) => void;
  /** A selector changed after `open`. */
  config: (config: SessionConfig) => void;
};

/** Tokens of all the model requests of one prompt, with its children, completions and summaries. */
export interface PromptUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** Bounds on one prompt, with its children. Each is checked before a model request, and ends none that has begun. */
export interface PromptLimits {
  readonly maxTurns?: number;
  /** In US dollars. Completions and summaries count too. */
  readonly maxCost?: number;
}

/** How a prompt ended. A prompt that failed rejects with a `HarnessError` instead. */
export interface PromptResult {
  /**
   * - `end_turn`: the model has answered.
   * - `handled`: a command or an `input` handler dealt with it, and no run began.
   * - `command_failed`: its command threw or does not exist. The user has been told.
   * - `refusal`: the provider would not answer. The prompt and all that followed it have left the model's context.
   * - `max_tokens`: the answer was cut off at the model's output limit.
   * - `max_turns`, `max_cost`: that one of its `PromptLimits` cut it short.
   * - `max_turn_requests`: it reached `limits.turnsPerPrompt`, or one call kept failing.
   */
  readonly stopReason: AgentStopReason | "handled" | "command_failed" | "max_turns" | "cancelled";
  /** Absent when it was cancelled, or no run began. */
  readonly usage?: PromptUsage;
}

export type SteerResult =
  | { readonly outcome: "injected" }
  | { readonly outcome: "promptRequired"; readonly reason: "noRunningTurn" | "turnEnded" | "noText" };

/** Which of the client's servers an extension claimed, and why the others were left out. */
export interface ClientServerReport {
  readonly registered: string[];
  readonly skipped: { name: string; reason: string }[];
}

/** A stored session. */
export interface SessionSummary {
  readonly sessionId: string;
  readonly cwd: string;
  /** Those that it was last opened with. */
  readonly additionalDirectories?: string[];
  readonly title?: string;
  /** ISO 8601. */
  readonly updatedAt: string;
}

/** One page of stored sessions, newest first. */
export interface SessionPage {
  readonly sessions: SessionSummary[];
  readonly nextCursor?: string;
}

/** `server` stores the address of a model server that the user runs. */
export type LoginMethod = "api_key" | "oauth" | "server";

/** A provider that the user can sign in to. */
export interface LoginProvider {
  readonly id: string;
  readonly name: string;
  readonly methods: readonly { readonly type: LoginMethod; readonly name: string }[];
  /** Whether `auth.json` has a credential for it. */
  readonly signedIn: boolean;
  /** The address at which such a server was found on this machine. */
  readonly runsAt?: string;
}

/** How a sign-in talks to the user. */
export interface LoginInteraction {
  readonly signal?: AbortSignal;
  /** Resolves to the text typed, or to the id chosen. `signal` withdraws the question. */
  ask(question: {
    message: string;
    secret?: boolean;
    choices?: readonly Choice[];
    signal?: AbortSignal;
  }): Promise<string>;
  /** `url` is a page that the user should open. */
  tell(message: string, url?: string): void;
}
