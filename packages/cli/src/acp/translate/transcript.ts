import { randomUUID } from "node:crypto";
import type { SessionUpdate as AcpUpdate } from "@agentclientprotocol/sdk";
import type { Notice } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";
import { type CompactionUpdate, describeCompaction } from "../../compaction-text.ts";
import type { Editor } from "../editor.ts";
import { asParagraphs } from "./markdown.ts";
import { toPromptBlocks } from "./mentions.ts";
import { ToolCards } from "./tool-cards.ts";

/** Turns what happens in a session into the updates that this client understands. */
export class Transcript {
  readonly cards: ToolCards;
  readonly #editor: Editor;
  /** The agent's last message, while the editor would append the next chunk to its last line. */
  #openMessage?: string;
  #lastType?: SessionUpdate["type"];

  constructor(editor: Editor) {
    this.#editor = editor;
    this.cards = new ToolCards(editor);
  }

  translate(update: SessionUpdate): AcpUpdate[] {
    const followsPrompt = this.#lastType === "user_message";
    this.#lastType = update.type;
    switch (update.type) {
      case "user_message": {
        const messageId = randomUUID();
        this.#openMessage = undefined;
        const { replaysOnlyText } = this.#editor;
        const blocks = toPromptBlocks(update.content, replaysOnlyText);
        // These editors also ignore `messageId`, and would join a prompt that got no answer to the next.
        if (replaysOnlyText && followsPrompt) blocks.unshift({ type: "text", text: "\n\n" });
        return blocks.map((content) => ({ sessionUpdate: "user_message_chunk", messageId, content }));
      }
      case "text":
        return [this.#chunk(update.messageId, update.delta)];
      case "thought": {
        const content = { type: "text", text: update.delta } as const;
        this.#openMessage = undefined;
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
        if (update.type === "tool_call") this.#openMessage = undefined;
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
    return { ...this.#paragraph(text), _meta: { piAcp: { notice: { level, extension } } } };
  }

  /** The editor has shown the user's prompt, so the next chunk starts a message. */
  promptShown(): void {
    this.#openMessage = undefined;
  }

  #compaction(update: CompactionUpdate): AcpUpdate {
    if (!this.#editor.capabilities.session?.compaction) return this.#paragraph(describeCompaction(update));
    const { compactionId, status, summary, error } = update;
    return {
      sessionUpdate: "compaction_update",
      compactionId,
      status: status === "started" ? "in_progress" : status,
      ...(summary && { summary: [{ type: "text", text: summary }] }),
      ...(error && { error }),
    };
  }

  #paragraph(text: string): AcpUpdate {
    const chunk = this.#chunk(randomUUID(), `${asParagraphs(text)}\n\n`);
    this.#openMessage = undefined;
    return chunk;
  }

  /** Editors that ignore `messageId` would run two messages together, so a blank line parts them. */
  #chunk(messageId: string, text: string): AcpUpdate {
    const gap = this.#openMessage !== undefined && this.#openMessage !== messageId ? "\n\n" : "";
    this.#openMessage = messageId;
    return { sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text: gap + text } };
  }
}
