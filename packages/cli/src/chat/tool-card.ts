import { oneLine, type ToolCard, textOf } from "@pi-host/core";
import { count } from "@pi-host/support/text";
import type { FlatUpdate } from "../nested-cards.ts";
import { describeDiffs } from "../terminal/diff.ts";
import { clean, diffRows, row, rows, STYLE } from "./style.ts";

const SHOWN_LINES = 6;
const SHOWN_DIFF_LINES = 60;
const SHOWN_CHILDREN = 5;
const TITLE_LENGTH = 300;
/** Their title says all that a reader wants, unless they fail. */
const QUIET_KINDS: readonly unknown[] = ["read", "search", "fetch", "edit"];

type ToolUpdate = Extract<FlatUpdate, { toolCallId: string }>;

const MARKS = {
  waiting: STYLE.dim("○"),
  running: STYLE.warning("●"),
  done: STYLE.good("✓"),
  failed: STYLE.bad("✗"),
};

/** One call, with the calls that it made and those of its subagents. */
export class CallCard {
  readonly children: CallCard[] = [];
  state: keyof typeof MARKS = "waiting";
  /** A question has just shown its diff. */
  isDiffShown = false;
  #card: ToolCard = {};
  readonly #toolName: string;
  readonly #fallbackTitle: string;
  #output = "";
  #diff = "";

  constructor(toolName: string, input: unknown) {
    this.#toolName = toolName;
    const given = JSON.stringify(input) ?? "{}";
    this.#fallbackTitle = oneLine(given === "{}" ? toolName : `${toolName} ${given}`, TITLE_LENGTH);
  }

  get isOver(): boolean {
    return this.state === "done" || this.state === "failed";
  }

  take(update: ToolUpdate): void {
    if (update.type === "tool_call") return;
    const { diffs, ...card } = update.card ?? {};
    this.#card = { ...this.#card, ...card };
    if (update.type === "tool_started") this.state = "running";
    else if (update.type === "tool_progress") this.#output = textOf(update.content);
    else {
      this.state = update.isError ? "failed" : "done";
      this.#output = textOf(update.result.content);
      // Kept as a diff, since a card holds each file twice.
      if (diffs && !update.isError) this.#diff = clean(describeDiffs(diffs));
    }
  }

  get #title(): string {
    const { title, kind } = this.#card;
    if (title === undefined) return clean(this.state === "waiting" ? this.#toolName : this.#fallbackTitle);
    return clean(kind === "execute" ? `$ ${title}` : title);
  }

  render(width: number, isExpanded: boolean): string[] {
    return [
      ...rows(this.#title, width, STYLE.bold, `${MARKS[this.state]} `),
      ...this.#childRows(width, isExpanded),
      ...this.#diffRows(width, isExpanded),
      ...this.#outputRows(width, isExpanded),
    ];
  }

  #childRows(width: number, isExpanded: boolean): string[] {
    if (isExpanded) return this.children.flatMap((child) => child.render(width - 2, true).map((each) => `  ${each}`));
    // Whatever changed a file stays in sight.
    const shown = this.children.filter((child, at) => at >= this.children.length - SHOWN_CHILDREN || child.#diff);
    const hidden = this.children.length - shown.length;
    const own = shown.flatMap((child) => [
      row(`${MARKS[child.state]} ${child.#title}`, width - 2),
      ...(child.isOver ? child.#diffRows(width - 2, false) : child.#childRows(width - 2, false).slice(-2)),
    ]);
    return [...(hidden > 0 ? [more(hidden, "call", width - 2)] : []), ...own].map((each) => `  ${each}`);
  }

  #diffRows(width: number, isExpanded: boolean): string[] {
    if (!this.#diff || (this.isDiffShown && !isExpanded)) return [];
    const lines = this.#diff.split("\n");
    const shown = isExpanded ? lines : lines.slice(0, SHOWN_DIFF_LINES);
    const hidden = lines.length - shown.length;
    return [
      ...diffRows(shown.join("\n"), width, "  "),
      ...(hidden > 0 ? [`  ${more(hidden, "line", width - 2)}`] : []),
    ];
  }

  #outputRows(width: number, isExpanded: boolean): string[] {
    const { kind } = this.#card;
    const isNote = kind === "think" && this.children.length === 0;
    const isQuiet = (isNote || QUIET_KINDS.includes(kind)) && this.state !== "failed";
    if (isQuiet && !isExpanded) return [];
    const lines = this.#output.trim() === "" ? [] : this.#output.trimEnd().split("\n");
    const colour = this.state === "failed" && kind !== "execute" ? STYLE.bad : STYLE.dim;
    if (isExpanded) return lines.flatMap((line) => rows(clean(line), width, colour, "  "));

    // A command's last lines tell how it went.
    const fromEnd = kind === "execute" || !this.isOver;
    const shown = (fromEnd ? lines.slice(-SHOWN_LINES) : lines.slice(0, SHOWN_LINES)).flatMap((line) =>
      rows(clean(line.slice(0, 4 * width)), width, colour, "  ").slice(0, kind === "execute" ? 2 : 4),
    );
    if (lines.length <= SHOWN_LINES) return shown;
    const note = `  ${more(lines.length - SHOWN_LINES, "line", width - 2)}`;
    return fromEnd ? [note, ...shown] : [...shown, note];
  }
}

export const more = (amount: number, noun: string, width: number): string =>
  STYLE.dim(row(`… ${count(amount, `more ${noun}`)} (Ctrl+O)`, width));
