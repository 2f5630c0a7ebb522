import type {
  Content,
  Message,
  PlanItem,
  SessionEntryBody,
  SessionHeader,
  SessionOptions,
  ToolCard,
} from "@pi-host/core";
import type { ChosenMode, OutgoingMessage, ToolSelection } from "@pi-host/core/host";
import type { BriefingChange, BriefingOpening } from "./briefing.ts";

/** The version of the session file's format. docs/specs/session-file.md describes it. */
export const SESSION_FORMAT_VERSION = 1;

export interface LogHeader extends SessionHeader {
  /** Tells our files from Pi's, whose versions count separately. */
  format: "pi-host";
  importedFrom?: string;
  /** The id of the session that this one began as a copy of. */
  forkedFrom?: string;
}

/** Choices made in a session. Each `session_state` entry changes some of them. */
export interface SessionState extends Partial<SessionOptions> {
  /** With what it acted as, and whose it was, when it was chosen. */
  chosenMode?: ChosenMode;
  toolSelection?: ToolSelection;
  alwaysAllowed?: readonly string[];
}

export type EntryBody =
  /** `queuedId` is the `queued_message` that this delivers. */
  | (SessionEntryBody & { queuedId?: string })
  /** A message that was accepted and has not reached the model yet. */
  | ({ type: "queued_message"; fromUser: boolean } & OutgoingMessage)
  /** A `message_end` handler refused a waiting message. */
  | { type: "dropped_message"; queuedId: string }
  /** The call passed its gates and is about to run. */
  | {
      type: "tool_intent";
      toolCallId: string;
      toolName: string;
      card: ToolCard;
      parentToolCallId?: string;
      writes?: readonly string[];
    }
  /** The call is being run again after a crash. */
  | { type: "tool_retry"; toolCallId: string }
  | ({ type: "briefing" } & BriefingOpening)
  | ({ type: "briefing_change" } & BriefingChange)
  /** The messages after that one leave the model's context: the provider refused them, or they cannot fit. */
  | { type: "withdrawal"; lastKeptEntryId: string | null }
  /** The conversation goes on from this entry's parent, which need not be the line before. */
  | { type: "branch" }
  /** Replaces the editor's plan. */
  | { type: "plan"; items: readonly PlanItem[] }
  | ({ type: "session_state" } & SessionState);

export type Entry = EntryBody & { id: string; parentId: string | null; timestamp: string };

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

/** The first entry of a child. */
export type ChildStart = EntryOf<"child"> & { parentChildId?: string; depth?: number };

export function createHeader(id: string, cwd: string): LogHeader {
  return {
    type: "session",
    format: "pi-host",
    version: SESSION_FORMAT_VERSION,
    id,
    timestamp: new Date().toISOString(),
    cwd,
  };
}

/** The message that an entry puts before the model, if any. */
export function messageOf(entry: Entry): Message | undefined {
  if (entry.type === "message") return entry.message;
  if (entry.type !== "custom_message") return undefined;
  const { customType, content, display, details, timestamp } = entry;
  return { role: "custom", customType, content, display, details, timestamp: Date.parse(timestamp) };
}

export function toContent(content: string | Content[]): Content[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

/** Whether the editor put this part of a prompt there by itself, as it does with its rules. */
export function isEditorContext(part: Content): boolean {
  return "isContext" in part && part.isContext === true;
}
