import type { SessionUpdate as AcpUpdate, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Content, ToolCard } from "@pi-host/core";
import type { PermissionRequest, SessionUpdate } from "@pi-host/harness";
import type { Editor } from "../editor.ts";
import { asCodeBlock } from "./markdown.ts";
import { Terminal } from "./terminal.ts";

export type ToolUpdate = Extract<SessionUpdate, { toolCallId: string }>;

interface OpenCard {
  diffs: ToolCallContent[];
  /** Its subagent sessions. */
  readonly attached: ToolCallContent[];
  readonly terminal?: Terminal;
}

/** The cards of a session's unfinished calls. An update replaces a card's whole content, so each restates what stays. */
export class ToolCards {
  readonly #open = new Map<string, OpenCard>();
  readonly #showsTerminals: boolean;

  constructor({ capabilities }: Editor) {
    this.#showsTerminals = capabilities._meta?.terminal_output === true;
  }

  translate(update: ToolUpdate): AcpUpdate[] {
    const { toolCallId } = update;
    if (update.type === "tool_call") {
      const { toolName: name, input, parentToolCallId } = update;
      const terminal = this.#showsTerminals ? Terminal.forCall(input) : undefined;
      this.#open.set(toolCallId, { diffs: [], attached: [], terminal });
      const _meta = { ...terminal?.opening, ...(parentToolCallId && { piAcp: { parentToolCallId } }) };
      const card = { toolCallId, name, title: name, status: "pending", rawInput: input ?? {} } as const;
      return [{ sessionUpdate: "tool_call", ...card, ...(Object.keys(_meta).length > 0 && { _meta }) }];
    }

    const open = this.#open.get(toolCallId);
    if (!open) return []; // Editors show a failure for an update to a card that they do not know.
    if (update.card?.diffs) open.diffs = toDiffs(update.card);
    if (update.type === "tool_ended") this.#open.delete(toolCallId);
    const change = { sessionUpdate: "tool_call_update", toolCallId, ...toHeading(update.card) } as const;
    const inTerminal = open.terminal?.show(update, change);
    if (inTerminal) return inTerminal;
    const kept = [...open.attached, ...open.diffs];
    switch (update.type) {
      case "tool_started":
        return [{ ...change, status: "in_progress", rawInput: update.input, content: kept }];
      case "tool_progress":
        return [{ ...change, content: [...kept, ...toOutput(update.content)] }];
      case "tool_ended": {
        // A failed call's diff was never applied.
        const content = [...(update.isError ? open.attached : kept), ...toOutput(update.result.content)];
        return [{ ...change, status: update.isError ? "failed" : "completed", content }];
      }
    }
  }

  has(toolCallId: string): boolean {
    return this.#open.has(toolCallId);
  }

  attach(toolCallId: string, item: ToolCallContent): AcpUpdate[] {
    this.#open.get(toolCallId)?.attached.push(item);
    return this.translate({ type: "tool_progress", toolCallId, content: [] });
  }
}

/** The card with what the user is asked to allow: why, and the diff or else the final arguments. */
export function describeForPermission(request: PermissionRequest): ToolCallUpdate {
  const { toolCallId, toolName, title, reason, input, card } = request;
  const what = card.diffs?.length ? toDiffs(card) : [textItem(asCodeBlock(JSON.stringify(input, null, 2), "json"))];
  const content = reason ? [textItem(asCodeBlock(reason)), ...what] : what;
  const marks = request.explicit && { _meta: { piAcp: { explicit: true } } };
  return { toolCallId, name: toolName, ...toHeading(card), title, rawInput: input, content, ...marks };
}

export function textItem(text: string): ToolCallContent {
  return { type: "content", content: { type: "text", text } };
}

function toHeading({ kind, title, locations }: ToolCard = {}): Partial<ToolCallUpdate> {
  return { ...(kind && { kind }), ...(title && { title }), ...(locations && { locations }) };
}

function toDiffs({ diffs = [] }: ToolCard): ToolCallContent[] {
  return diffs.map((diff) => ({ type: "diff", ...diff }));
}

function toOutput(content: readonly Content[]): ToolCallContent[] {
  return content.flatMap((part) => {
    if (part.type === "image") return { type: "content", content: part } as const;
    return part.text ? textItem(asCodeBlock(part.text)) : [];
  });
}
