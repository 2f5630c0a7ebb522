import type { SessionUpdate as AcpUpdate, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { type Content, oneLine, type ToolCard, textOf } from "@pi-host/core";
import type { PermissionRequest, SessionUpdate } from "@pi-host/harness";
import type { Editor } from "../editor.ts";
import { asCodeBlock, asPlainLine } from "./markdown.ts";
import { commandOf, scriptOf, visible } from "./scripts.ts";
import { Terminal } from "./terminal.ts";

/** About what Zed's panel shows of a title. */
export const SEEN_TITLE_LENGTH: number = 70;
const MAX_OWNER_LENGTH = 40;

/** `owner` is the label of the subagent that made the call, where it has no view of its own. */
export type ToolUpdate = Extract<SessionUpdate, { toolCallId: string }> & { readonly owner?: string };

interface OpenCard {
  readonly name: string;
  readonly owner?: string;
  input: unknown;
  diffs: ToolCallContent[];
  /** Its subagent sessions. */
  readonly attached: ToolCallContent[];
  readonly terminal?: Terminal;
}

/** The cards of a session's unfinished calls. An update replaces a card's whole content, so each restates what stays. */
export class ToolCards {
  readonly #open = new Map<string, OpenCard>();
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  translate(update: ToolUpdate): AcpUpdate[] {
    const { toolCallId } = update;
    if (update.type === "tool_call") {
      const { toolName: name, input, owner, parentToolCallId } = update;
      const terminal = this.#editor.capabilities._meta?.terminal_output === true ? Terminal.forCall(input) : undefined;
      this.#open.set(toolCallId, { name, owner, input, diffs: [], attached: [], terminal });
      const _meta = { ...terminal?.opening, ...(parentToolCallId && { piAcp: { parentToolCallId } }) };
      const heading = this.#heading({ title: name }, { input, owner });
      const card = { toolCallId, name, title: name, ...heading, status: "pending", rawInput: input ?? {} } as const;
      return [{ sessionUpdate: "tool_call", ...card, ...(Object.keys(_meta).length > 0 && { _meta }) }];
    }

    const open = this.#open.get(toolCallId);
    if (!open) return []; // Editors show a failure for an update to a card that they do not know.
    if (update.card?.diffs) open.diffs = toDiffs(update.card);
    if (update.type === "tool_started") open.input = update.input;
    if (update.type === "tool_ended") this.#open.delete(toolCallId);
    const card = update.type === "tool_ended" && update.isError ? filledIn(update.card, open) : update.card;
    const change = { sessionUpdate: "tool_call_update", toolCallId, ...this.#heading(card, open) } as const;
    const inTerminal = open.terminal?.show(update, change);
    if (inTerminal) return inTerminal;
    const kept = [...open.attached, ...open.diffs];
    switch (update.type) {
      case "tool_started":
        return [{ ...change, status: "in_progress", rawInput: update.input, content: kept }];
      case "tool_progress":
        return [{ ...change, content: [...kept, ...toOutput(update.content)] }];
      case "tool_ended": {
        const { isError, result } = update;
        // Zed keeps a diff's card open, and a line such as "Applied 1 edit" adds nothing there.
        const isShownByDiff = this.#editor.drawsCards && open.diffs.length > 0 && !isError && isOneLine(result.content);
        // A failed call's diff was never applied.
        const content = [...(isError ? open.attached : kept), ...(isShownByDiff ? [] : toOutput(result.content))];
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

  /** The card with what the user is asked to allow: why, and the diff, the script or else the final arguments. */
  forPermission(request: PermissionRequest): ToolCallUpdate {
    const { toolCallId, toolName, title, reason, links = [], input, card } = request;
    const { drawsCards } = this.#editor;
    const script = scriptOf(card, input);
    const isScriptInTitle = script !== undefined && (drawsCards || title.startsWith(script));
    const notes = reason ? [reason] : [];
    if (drawsCards && script !== undefined) notes.push(...links);
    else if (drawsCards && title.length > SEEN_TITLE_LENGTH) notes.push(title);

    const content = notes.map((note) => textItem(asCodeBlock(note)));
    const { command: _, ...besideScript } = input;
    if (script !== undefined && !isScriptInTitle) content.push(textItem(asCodeBlock(script, "sh")));
    if (card.diffs?.length) content.push(...toDiffs(card));
    else if (script === undefined) content.push(asJson(input));
    else if (Object.keys(besideScript).length > 0) content.push(asJson(besideScript));

    const asked = drawsCards && script !== undefined ? card : { ...card, title };
    const heading = this.#heading(asked, { input, owner: this.#open.get(toolCallId)?.owner });
    const marks = request.explicit && { _meta: { piAcp: { explicit: true } } };
    return { toolCallId, name: toolName, ...heading, rawInput: input, content, ...marks };
  }

  #heading(card: ToolCard = {}, call: Pick<OpenCard, "input" | "owner">): Heading {
    const { kind, title, locations } = card;
    return { ...(kind && { kind }), ...(title && { title: this.#title(card, call) }), ...(locations && { locations }) };
  }

  #title(card: ToolCard, { input, owner }: Pick<OpenCard, "input" | "owner">): string {
    const { kind, title = "" } = card;
    const by = owner && oneLine(owner, MAX_OWNER_LENGTH);
    if (this.#editor.drawsCards && kind === "execute")
      return (by ? `# ${by}\n` : "") + (scriptOf(card, input) ?? title);
    const line = by ? `${by}: ${title}` : title;
    return this.#editor.drawsCards ? asPlainLine(line) : line;
  }
}

type Heading = Pick<ToolCard, "kind" | "title" | "locations">;

/** A call that ended before its tool was asked for a card, as after a kill, has only its name. */
function filledIn(card: ToolCard, { name, input }: OpenCard): ToolCard {
  if (card.kind || card.title !== name) return card;
  const command = name === "bash" ? commandOf(input) : undefined;
  if (command) return { kind: "execute", title: oneLine(command, 400) };
  const { path } = Object(input);
  return typeof path === "string" ? { title: oneLine(`${name} ${path}`, 400) } : card;
}

function isOneLine(content: readonly Content[]): boolean {
  return content.every(({ type }) => type === "text") && !textOf(content).trim().includes("\n");
}

function asJson(value: object): ToolCallContent {
  return textItem(asCodeBlock(visible(JSON.stringify(value, null, 2)), "json"));
}

export function textItem(text: string): ToolCallContent {
  return { type: "content", content: { type: "text", text } };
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
