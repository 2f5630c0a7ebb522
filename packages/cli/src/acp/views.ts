import { randomUUID } from "node:crypto";
import type { StateUpdate } from "@agentclientprotocol/sdk";
import type { AgentIdentity } from "@pi-host/core";
import type { ChildEnding, SessionUpdate } from "@pi-host/harness";
import { NestedCards } from "../nested-cards.ts";
import type { Channel } from "./client/channel.ts";
import type { Editor } from "./editor.ts";
import { Transcript } from "./translate/transcript.ts";

/** One conversation, as the editor shows it. */
export interface View {
  readonly channel: Channel;
  readonly transcript: Transcript;
}

interface ChildView extends View {
  readonly parent: View;
  openQuestions: number;
}

function idleState({ stopReason, error = "" }: ChildEnding): StateUpdate {
  if (stopReason === "interrupted") return { state: "idle" };
  if (stopReason === "error") return { state: "idle", stopReason, error: { code: -32603, message: error } };
  // ACP has no reason for a budget, and leaves those with an underscore to agents.
  return { state: "idle", stopReason: stopReason === "max_cost" ? "_max_cost" : stopReason };
}

/** A session's own view, and a subagent session for each child that is running. */
export class Views {
  readonly main: View;
  readonly #editor: Editor;
  readonly #children = new Map<string, ChildView>();
  readonly #nestedCards = new NestedCards();

  constructor(channel: Channel, editor: Editor) {
    this.main = { channel, transcript: new Transcript(editor) };
    this.#editor = editor;
  }

  show(update: SessionUpdate, when: "live" | "replay" = "live"): void {
    if (!this.#editor.capabilities.subagents) {
      for (const each of this.#nestedCards.translate(update)) this.#showInMain(each);
    } else if (update.type === "child_started") this.#announce(update.child, when);
    else if (update.type === "child_update") this.#showInChild(update.childId, update.update);
    else if (update.type === "child_ended") this.#end(update.childId, update);
    else this.#showInMain(update);
  }

  /** Asks about a call in its view. A child shows meanwhile that it waits for the user. */
  async ask<Answer>(toolCallId: string, question: (view: View) => Promise<Answer>): Promise<Answer> {
    const child = this.#childWith(toolCallId);
    if (!child) return question(this.main);
    if (child.openQuestions++ === 0) this.#setState(child, { state: "requires_action" });
    try {
      return await question(child);
    } finally {
      if (--child.openQuestions === 0) this.#setState(child, { state: "running" });
    }
  }

  #childWith(toolCallId: string): ChildView | undefined {
    return [...this.#children.values()].find(({ transcript }) => transcript.cards.has(toolCallId));
  }

  #announce({ id: sessionId, parentId = "", toolCallId, label }: AgentIdentity, when: "live" | "replay"): void {
    const parent = this.#children.get(parentId) ?? this.main;
    const channel = parent.channel.forChild(sessionId);
    this.#children.set(sessionId, {
      channel,
      parent,
      transcript: new Transcript(this.#editor),
      openQuestions: 0,
    });
    const running = when === "live" && { capabilities: { cancel: {} }, state: { state: "running" } as const };
    parent.channel.show({ sessionUpdate: "subagent_update", sessionId, title: label, ...running });
    if (toolCallId) parent.channel.show(...parent.transcript.cards.attach(toolCallId, { type: "session", sessionId }));
  }

  #showInMain(update: SessionUpdate): void {
    this.main.channel.show(...this.main.transcript.translate(update));
  }

  #showInChild(childId: string, update: SessionUpdate): void {
    const child = this.#children.get(childId);
    if (!child) return;
    if (update.type !== "user_message") {
      child.channel.show(...child.transcript.translate(update));
      return;
    }
    // Its prompts come from its parent, not from the user.
    const participants = { senderSessionId: child.parent.channel.sessionId, recipientSessionId: childId };
    child.transcript.promptShown();
    child.channel.show({
      sessionUpdate: "session_message",
      messageId: randomUUID(),
      ...participants,
      content: update.content,
    });
  }

  #end(sessionId: string, ending: ChildEnding): void {
    const parent = this.#children.get(sessionId)?.parent;
    this.#children.delete(sessionId);
    parent?.channel.show({ sessionUpdate: "subagent_update", sessionId, capabilities: {}, state: idleState(ending) });
  }

  #setState({ channel: { sessionId }, parent }: ChildView, state: StateUpdate): void {
    if (this.#children.has(sessionId)) parent.channel.show({ sessionUpdate: "subagent_update", sessionId, state });
  }
}
