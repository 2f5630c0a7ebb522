import { randomUUID } from "node:crypto";
import type { SessionUpdate as AcpUpdate } from "@agentclientprotocol/sdk";
import type { Notice } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";
import { type CompactionUpdate, describeCompaction } from "../../compaction-text.ts";
import type { Editor } from "../editor.ts";
import { asPlainLine, asQuote } from "./markdown.ts";
import { toPromptBlocks } from "./mentions.ts";
import { ToolCards } from "./tool-cards.ts";

const NOTICE_LABELS = { info: "Note", warning: "Warning", error: "Error" } as const;

/** Turns what happens in a session into the updates that this client understands. */
export class Transcript {
  readonly cards: ToolCards;
  readonly #editor: Editor;
  /** The agent's last message, while the editor would append the next chunk to its last line. */
  #openMessage?: string;
  /** Whether a message of the user is the last thing shown. */
  #endsWithPrompt = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.cards = new ToolCards(editor);
  }

  translate(update: SessionUpdate): AcpUpdate[] {
    switch (update.type) {
      case "user_message": {
        const messageId = randomUUID();
        this.#openMessage = undefined;
        const { joinsPrompts, replaysOnlyText } = this.#editor;
        const blocks = toPromptBlocks(update.content, replaysOnlyText);
        // After a prompt that got no answer, or a command that sends a message in the user's name.
        if (joinsPrompts && this.#endsWithPrompt) blocks.unshift({ type: "text", text: "\n\n" });
        this.#endsWithPrompt = true;
        return blocks.map((content) => ({ sessionUpdate: "user_message_chunk", messageId, content }));
      }
      case "text":
        return [this.#chunk(update.messageId, update.delta)];
      case "thought": {
        const content = { type: "text", text: update.delta } as const;
        this.#startAfresh();
        return [{ sessionUpdate: "agent_thought_chunk", messageId: update.messageId, content }];
      }
      case "reply":
        return [this.#chunk(randomUUID(), update.text)];
      case "compaction":
        return [this.#compaction(update)];
      case "usage": {
        const cost = { amount: update.cost, currency: "USD" };
        return [{ sessionUpdate: "usage_update", used: Math.round(update.used), size: update.contextWindow, cost }];
      }
      case "plan": {
        const entries = update.items.map(({ content, status, priority = "medium" }) => ({ content, status, priority }));
        return [{ sessionUpdate: "plan", entries }];
      }
      case "title":
        return [{ sessionUpdate: "session_info_update", title: update.title || null }];
      case "child_started":
      case "child_update":
      case "child_ended":
        return []; // A child has a transcript of its own.
      default:
        if (update.type === "tool_call") this.#startAfresh();
        return this.cards.translate(update);
    }
  }

  notice({ text, level, extension }: Notice): AcpUpdate {
    if (this.#editor.capabilities.session?.notices) {
      return {
        sessionUpdate: "notice",
        severity: level,
        title: text,
        ...(extension && { _meta: { piAcp: { extension } } }),
      };
    }
    const label = extension ? `${NOTICE_LABELS[level]} from ${asPlainLine(extension)}` : NOTICE_LABELS[level];
    return { ...this.#remark(label, text), _meta: { piAcp: { notice: { level, extension } } } };
  }

  /** The editor has shown the user's prompt, so the next chunk starts a message. */
  promptShown(): void {
    this.#openMessage = undefined;
    this.#endsWithPrompt = true;
  }

  #startAfresh(): void {
    this.#openMessage = undefined;
    this.#endsWithPrompt = false;
  }

  #compaction(update: CompactionUpdate): AcpUpdate {
    if (!this.#editor.capabilities.session?.compaction)
      return this.#remark(NOTICE_LABELS.info, describeCompaction(update));
    const { compactionId, status, summary, error } = update;
    return {
      sessionUpdate: "compaction_update",
      compactionId,
      status: status === "started" ? "in_progress" : status,
      ...(summary && { summary: [{ type: "text", text: summary }] }),
      ...(error && { error }),
    };
  }

  #remark(label: string, text: string): AcpUpdate {
    const chunk = this.#chunk(randomUUID(), `${asQuote(label, text)}\n\n`);
    this.#openMessage = undefined;
    return chunk;
  }

  /** Editors that ignore `messageId` would run two messages together, so a blank line parts them. */
  #chunk(messageId: string, text: string): AcpUpdate {
    const gap = this.#openMessage !== undefined && this.#openMessage !== messageId ? "\n\n" : "";
    this.#openMessage = messageId;
    this.#endsWithPrompt = false;
    return { sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text: gap + text } };
  }
}
