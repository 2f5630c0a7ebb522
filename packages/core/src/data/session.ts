import type { Content, Message, Usage } from "./messages.ts";
import type { ToolCard } from "./tool.ts";

/** The first line of a session file. */
export interface SessionHeader {
  type: "session";
  version: number;
  id: string;
  timestamp: string;
  cwd: string;
}

/**
 * What an entry says, without its place in the log. `startsRun` is false on a user's message that joined a run, as
 * steering does, and true on an extension's message that began one.
 */
export type SessionEntryBody =
  /**
   * `cacheMiss` says why this answer's request did not continue the one before, where no other entry shows it.
   * `standsInFor` is the session's model, where `model_error` had another answer.
   */
  | {
      type: "message";
      message: Message;
      card?: ToolCard;
      cacheMiss?: string;
      standsInFor?: string;
      startsRun?: boolean;
      /** It is the result of a call that used a file with secrets, or that made such a call. */
      holdsSecrets?: boolean;
    }
  | { type: "custom"; customType: string; data?: unknown }
  | {
      type: "custom_message";
      customType: string;
      content: string | Content[];
      display: boolean;
      details?: unknown;
      startsRun?: boolean;
    }
  | ({ type: "compaction"; usage?: Usage; fromHook?: boolean; carried?: CarriedOver } & Compaction)
  /** A model request outside the conversation, such as a completion. `note` is then the extension's name. */
  | { type: "usage"; kind: string; provider: string; model: string; usage: Usage; note?: string }
  /** One step in a child's life. `step` is `start`, `end`, or the type that the entry would have in a conversation. */
  | {
      type: "child";
      childId: string;
      step: string;
      label?: string;
      toolCallId?: string;
      message?: Message;
      usage?: Usage;
    }
  /** A slash command is about to call its first tool or start its first child. `name` has no slash. */
  | { type: "command"; name: string }
  | { type: "model_change"; provider: string; modelId: string }
  | { type: "thinking_level_change"; thinkingLevel: string }
  | { type: "session_info"; name?: string }
  | { type: "label"; targetId: string; label?: string };

/** One line of a session file. A host may write further types, so test `type` before you read an entry. */
export type SessionEntry = SessionEntryBody & { id: string; parentId: string | null; timestamp: string };

/** What the model is told after a summary, whatever that says. */
export interface CarriedOver {
  /** From all that compactions have replaced, oldest first, within a bound. */
  userMessages: string[];
  /** The task list, the changed files, and what extensions gave as `carryOver`. */
  notes: string[];
  /** The ids of the replaced entries whose text the `context` hook changed or dropped. The model must not get them as stored. */
  withheld?: string[];
}

/** A summary that replaces everything before `firstKeptEntryId` in the model's context. */
export interface Compaction {
  summary: string;
  firstKeptEntryId: string;
  tokensBefore: number;
  details?: unknown;
}

/** Read access to the session's log. Entries are frozen, and after a rewind they form a tree. */
export interface SessionManager {
  /** The session's id. */
  getSessionId(): string;
  /** The path of the session's file, if the host keeps one. */
  getSessionFile(): string | undefined;
  /** The session's title. */
  getSessionName(): string | undefined;
  /** The first line of the session's file. */
  getHeader(): SessionHeader;
  /** Every entry, oldest first: compacted ones too, and those of branches that were left. */
  getEntries(): readonly SessionEntry[];
  /**
   * The entries that lead to where the conversation stands, or to the entry `fromId`, oldest first. State that is
   * read from these goes back with `/undo`.
   * @keywords path, undo, rewind, state
   * @tasks restore state that follows a rewind
   * @example
   * pi.on("session_tree", (_event, ctx) => {
   *   const saved = ctx.sessionManager.getBranch().findLast((entry) => entry.type === "custom");
   * });
   */
  getBranch(fromId?: string): readonly SessionEntry[];
  /** The id of the last entry of the current branch, or `null` while that is empty. */
  getLeafId(): string | null;
}

/** A session that `pi.readSession` can read. */
export interface StoredSession {
  readonly id: string;
  readonly title?: string;
  /** Its folder, which may lie anywhere in the project. */
  readonly cwd: string;
  /** When it was last written, in ISO 8601. */
  readonly updatedAt: string;
}

/** How full the model's context is. */
export interface ContextUsage {
  tokens: number;
  contextWindow: number;
  percent: number;
}

/** Whether queued messages reach the model together or one a turn. */
export type QueueMode = "all" | "one-at-a-time";

/** Switches of one session. They start from `settings.json` and are kept in the session's log. */
export interface SessionOptions {
  autoCompact: boolean;
  steeringMode: QueueMode;
  followUpMode: QueueMode;
}

/** Files and folders that hold skills, prompt templates and agents. */
export interface Resources {
  skillPaths: string[];
  promptPaths: string[];
  agentPaths?: string[];
}

/** One step of the plan that the editor shows. */
export interface PlanItem {
  content: string;
  status: "pending" | "in_progress" | "completed";
  /** The default is `medium`. */
  priority?: "high" | "medium" | "low";
}
