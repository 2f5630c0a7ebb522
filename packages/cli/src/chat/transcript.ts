import { type Component, Markdown } from "@earendil-works/pi-tui";
import type { Content, Notice } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";
import { quotedFile } from "@pi-host/support/quoted-file";
import { describeCompaction } from "../compaction-text.ts";
import { type FlatUpdate, NestedCards } from "../nested-cards.ts";
import { inert, spelledOut } from "../terminal/text.ts";
import { clean, diffRows, MARKDOWN_THEME, row, rows, STYLE } from "./style.ts";
import { CallCard, more } from "./tool-card.ts";

type Block = (width: number, isExpanded: boolean) => readonly string[];

interface Stream {
  readonly key: string;
  readonly isThought: boolean;
  readonly view: Markdown;
  text: string;
  /** What has come meanwhile. It stays below, so that the answer is in one piece and does not move. */
  readonly after: Block[];
  drawn?: { width: number; rows: string[] };
}

const SHOWN_USER_LINES = 30;
const SHOWN_USER_LENGTH = 4_000;
const SHOWN_AFTER_STREAM = 3;

const NOTICE_STYLES = {
  info: [STYLE.dim, "· "],
  warning: [STYLE.warning, "! "],
  error: [STYLE.bad, "✗ "],
} as const;

function markdown(text: string, isThought = false): Markdown {
  const style = isThought ? { color: STYLE.dim, italic: true } : undefined;
  return new Markdown(text, isThought ? 2 : 0, 0, MARKDOWN_THEME, style, { renderLatex: false });
}

function wordsOf(content: readonly Content[]): string {
  const parts = content.flatMap((part) => {
    if (part.type === "image") return "[image]";
    return quotedFile(part.text) || "isContext" in part ? [] : part.text;
  });
  return parts.join("\n");
}

/**
 * The conversation. What has ended only grows at its end, since a change above the screen costs a redraw of the whole
 * scrollback. So a call stays below that until it ends.
 */
export class Transcript implements Component {
  /** How many rows the running calls may take. */
  liveRows: () => number = () => Number.POSITIVE_INFINITY;
  #blocks: Block[] = [];
  #isExpanded = false;
  #drawn: { width: number; blocks: number; rows: string[]; hasLetGo?: boolean } = { width: 0, blocks: 0, rows: [] };
  #streaming?: Stream;
  #nested = new NestedCards();
  /** The calls whose outermost call has yet to end, and those outermost ones. */
  readonly #calls = new Map<string, CallCard>();
  readonly #running = new Map<CallCard, string[]>();
  readonly #owners = new WeakMap<CallCard, string>();

  /** The label of the subagent that makes a running call. */
  ownerOf(toolCallId: string): string | undefined {
    const card = this.#calls.get(toolCallId);
    return card && this.#owners.get(card);
  }

  clear(): void {
    this.#blocks = [];
    this.#streaming = undefined;
    this.#nested = new NestedCards();
    this.#calls.clear();
    this.#running.clear();
    this.invalidate();
  }

  toggleDetail(): void {
    this.#isExpanded = !this.#isExpanded;
    this.invalidate();
  }

  take(update: SessionUpdate): void {
    for (const each of this.#nested.translate(update)) this.#take(each);
  }

  addUserText(text: string, note = ""): void {
    const words = clean(text);
    const start = words.slice(0, SHOWN_USER_LENGTH).split("\n", SHOWN_USER_LINES).join("\n");
    const hidden = words.length - start.length;
    this.#add((width, isExpanded) => [
      ...rows(isExpanded ? words : start, width, STYLE.bold, STYLE.accent("› ")),
      ...(hidden > 0 && !isExpanded ? [`  ${more(hidden, "character", width - 2)}`] : []),
      ...(note ? rows(note, width, STYLE.dim, "  ") : []),
    ]);
  }

  addMarkdown(text: string): void {
    const words = clean(text);
    this.#add((width) => markdown(words).render(width));
  }

  addNotice({ level, text }: Notice): void {
    const [colour, mark] = NOTICE_STYLES[level];
    const words = clean(text);
    this.#add((width) => rows(words, width, colour, colour(mark)));
  }

  /** What a question is about, whole and with nothing hidden. */
  addDetail(detail: string, diffOf?: string): void {
    const text = spelledOut(detail).replaceAll("\t", "    ");
    const call = this.#calls.get(diffOf ?? "");
    if (call) call.isDiffShown = true;
    this.#endStream();
    this.#add((width) => (diffOf ? diffRows(text, width, "  ") : rows(text, width, STYLE.plain, "  ")));
  }

  /** Takes a running call away, for one whose end is told in another way. */
  dropCall(toolCallId: string): void {
    const card = this.#calls.get(toolCallId);
    if (card) this.#running.delete(card);
    this.#calls.delete(toolCallId);
  }

  /** The prompt has ended, and with it whatever was still open. */
  settle(): void {
    this.#endStream();
    for (const card of this.#running.keys()) {
      card.state = "failed";
      this.#endCall(card);
    }
  }

  invalidate(): void {
    this.#drawn = { width: 0, blocks: 0, rows: [] };
  }

  /** Leaves the first rows out from now on, until everything is drawn again. */
  letGo(count: number): void {
    this.#drawn.rows = this.#drawn.rows.slice(count);
    this.#drawn.hasLetGo = true;
  }

  get hasLetGo(): boolean {
    return this.#drawn.hasLetGo === true;
  }

  render(width: number): readonly string[] {
    if (this.#drawn.width !== width) this.#drawn = { width, blocks: 0, rows: [] };
    const drawn = this.#drawn;
    if (drawn.blocks < this.#blocks.length) {
      const added = this.#blocks.slice(drawn.blocks).flatMap((block) => ["", ...block(width, this.#isExpanded)]);
      // A new list, since the screen takes the same one for unchanged.
      drawn.rows = drawn.rows.concat(added.map((each) => fitted(each, width)));
      drawn.blocks = this.#blocks.length;
    }
    return drawn.rows;
  }

  /** The answer that is streaming and the calls that run. It goes right below the rest. */
  readonly live: Component = {
    invalidate: () => this.#streaming?.view.invalidate(),
    render: (width) => {
      const room = Math.max(this.liveRows(), 2);
      const cards = this.#cardRows(width, room);
      return [...this.#streamRows(width, room - cards.length), ...cards].map((each) => fitted(each, width));
    },
  };

  #cardRows(width: number, room: number): string[] {
    const cards = [...this.#running.keys()].map((card) => ["", ...card.render(width, false)]);
    if (cards.flat().length <= room) return cards.flat();
    if (cards.length <= room) return cards.flatMap((card) => card.slice(1, 1 + room / cards.length));
    const firstRows = cards.slice(0, room - 1).flatMap((card) => card.slice(1, 2));
    return [...firstRows, STYLE.dim(row(`… and ${cards.length - firstRows.length} more calls`, width))];
  }

  #streamRows(width: number, room: number): string[] {
    const stream = this.#streaming;
    if (!stream) return [];
    const latest = stream.after.slice(-SHOWN_AFTER_STREAM).flatMap((block) => ["", ...block(width, false)]);
    const after = latest.slice(-Math.max(Math.floor(room / 2), 1));
    const fresh = stream.text.trim() ? ["", ...stream.view.render(width)] : [];
    // A table that widens would change rows that have left the window. They are put right once, at the answer's end.
    const before = stream.drawn?.width === width ? stream.drawn.rows : [];
    const gone = Math.max(before.length - Math.max(room - after.length, 2), 0);
    stream.drawn = { width, rows: [...before.slice(0, gone), ...fresh.slice(gone)] };
    return [...stream.drawn.rows, ...after];
  }

  #take(update: FlatUpdate): void {
    if (update.type === "text" || update.type === "thought") this.#stream(update);
    else if (update.type === "tool_call") this.#startCall(update);
    else if (update.type === "user_message") {
      this.#endStream();
      this.addUserText(wordsOf(update.content));
    } else if (update.type === "reply") {
      this.#endStream();
      this.addMarkdown(update.text);
    } else if (update.type === "usage") this.#endStream();
    else if (update.type === "compaction" && update.status !== "started") {
      this.#endStream();
      this.addNotice({ level: update.status === "failed" ? "error" : "info", text: describeCompaction(update) });
    } else if ("toolCallId" in update) {
      const card = this.#calls.get(update.toolCallId);
      card?.take(update);
      if (card?.isOver && this.#running.has(card)) this.#endCall(card);
    }
  }

  #stream({ type, messageId, delta }: Extract<FlatUpdate, { delta: string }>): void {
    const key = `${type} ${messageId}`;
    if (this.#streaming?.key !== key) this.#endStream();
    const isThought = type === "thought";
    this.#streaming ??= { key, text: "", isThought, view: markdown("", isThought), after: [] };
    this.#streaming.text += inert(delta);
    this.#streaming.view.setText(this.#streaming.text);
  }

  #endStream(): void {
    if (!this.#streaming) return;
    const { text, isThought, after } = this.#streaming;
    this.#streaming = undefined;
    if (text.trim()) this.#blocks.push((width) => markdown(text, isThought).render(width));
    this.#blocks = this.#blocks.concat(after);
  }

  #startCall(call: Extract<FlatUpdate, { type: "tool_call" }>): void {
    const { toolCallId, toolName, input, parentToolCallId, owner } = call;
    const card = new CallCard(toolName, input);
    if (owner) this.#owners.set(card, owner);
    this.#calls.set(toolCallId, card);
    const parent = this.#calls.get(parentToolCallId ?? "");
    const family = parent && [...this.#running.values()].find((ids) => ids.includes(parentToolCallId ?? ""));
    if (parent && family) {
      parent.children.push(card);
      family.push(toolCallId);
      return;
    }
    this.#endStream();
    this.#running.set(card, [toolCallId]);
  }

  #endCall(card: CallCard): void {
    for (const id of this.#running.get(card) ?? []) this.#calls.delete(id);
    this.#running.delete(card);
    this.#add((width, isExpanded) => card.render(width, isExpanded));
  }

  #add(block: Block): void {
    (this.#streaming?.after ?? this.#blocks).push(block);
  }
}

/** The screen refuses a row that is too wide, as one can be in a very narrow window. */
const fitted = (line: string, width: number): string => (width < 20 ? row(line, width) : line);
