import type { AgentIdentity } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import type { ChildEnding, SessionUpdate } from "../contract.ts";

/** A tool call, with the text of its result. */
export interface RecordedCall {
  readonly name: string;
  /** The final arguments, if it ran. */
  input: unknown;
  text: string;
  isError: boolean;
}

/** What a conversation showed. */
export interface RecordedConversation {
  /** The model's last message, or a command's answer. */
  text: string;
  readonly toolCalls: RecordedCall[];
}

export interface RecordedChild extends AgentIdentity, RecordedConversation, Partial<ChildEnding> {}

/** Folds updates into what a test asserts on. */
export class Recording implements RecordedConversation {
  text = "";
  readonly toolCalls: RecordedCall[] = [];
  /** At any depth, in the order in which they started. */
  readonly children: RecordedChild[] = [];
  readonly #calls = new Map<string, RecordedCall>();
  readonly #messageIds = new Set<string>();

  take(update: SessionUpdate, into: RecordedConversation = this): void {
    if (update.type === "child_started") this.children.push({ ...update.child, text: "", toolCalls: [] });
    else if (update.type === "child_update" || update.type === "child_ended") {
      const child = this.children.find(({ id }) => id === update.childId) as RecordedChild;
      if (update.type === "child_update") this.take(update.update, child);
      else Object.assign(child, { stopReason: update.stopReason, error: update.error });
    } else if (update.type === "reply") into.text = update.text;
    else if (update.type === "text") {
      into.text = (this.#messageIds.has(update.messageId) ? into.text : "") + update.delta;
      this.#messageIds.add(update.messageId);
    } else if (update.type === "tool_call") {
      const call = { name: update.toolName, input: update.input, text: "", isError: false };
      this.#calls.set(update.toolCallId, call);
      into.toolCalls.push(call);
    } else if (update.type === "tool_started") this.#change(update.toolCallId, { input: update.input });
    else if (update.type === "tool_ended") {
      this.#change(update.toolCallId, { text: textOf(update.result.content), isError: update.isError });
    }
  }

  #change(toolCallId: string, changes: Partial<RecordedCall>): void {
    Object.assign(this.#calls.get(toolCallId) ?? {}, changes);
  }
}
