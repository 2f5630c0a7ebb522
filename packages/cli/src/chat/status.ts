import { type Component, visibleWidth } from "@earendil-works/pi-tui";
import type { PlanItem } from "@pi-host/core";
import type { SessionConfig, SessionUpdate } from "@pi-host/harness";
import { clean, row, STYLE } from "./style.ts";

const SHOWN_TASKS = 6;
const TASK_STYLES = {
  pending: ["[ ]", STYLE.plain],
  in_progress: ["[>]", STYLE.accent],
  completed: ["[x]", STYLE.dim],
} as const;

/** `Intl` would take longer to load than the rest of the screen. */
function compact(tokens: number): string {
  if (tokens < 1_000) return String(tokens);
  return tokens < 999_500 ? `${Math.round(tokens / 1_000)}k` : `${+(tokens / 1_000_000).toFixed(1)}M`;
}

/** What stands around the editor: the task list and the work under way above it, and the footer below. */
export class Status {
  config?: SessionConfig;
  /** When the work under way began. */
  busySince?: number;
  isAsking = false;
  /** Takes the place of the footer, until the next key. */
  hint?: string;
  #isCompacting = false;
  #tasks: readonly PlanItem[] = [];
  #usage?: Extract<SessionUpdate, { type: "usage" }>;

  clear(): void {
    this.#tasks = [];
    this.#usage = undefined;
  }

  take(update: SessionUpdate): void {
    if (update.type === "plan") this.#tasks = update.items;
    else if (update.type === "usage") this.#usage = update;
    else if (update.type === "compaction") this.#isCompacting = update.status === "started";
  }

  readonly above: Component = {
    invalidate() {},
    render: (width) => ["", ...[...this.#taskRows(), ...this.#workRows()].map((each) => row(each, width))],
  };

  readonly footer: Component = {
    invalidate() {},
    render: (width) => {
      if (this.hint) return [STYLE.warning(row(this.hint, width))];
      const [left, right] = [this.#choices(), STYLE.dim(this.#spending())];
      const gap = width - visibleWidth(left) - visibleWidth(right);
      return gap >= 2
        ? [left + " ".repeat(gap) + right]
        : [left, right].filter(Boolean).map((each) => row(each, width));
    },
  };

  #taskRows(): string[] {
    const tasks = this.#tasks;
    const open = tasks.findIndex(({ status }) => status !== "completed");
    if (open === -1 && this.busySince === undefined) return [];
    const start = Math.max(Math.min(open - 1, tasks.length - SHOWN_TASKS), 0);
    const shown = tasks.slice(start, start + SHOWN_TASKS).map(({ status, content }) => {
      const [mark, colour] = TASK_STYLES[status];
      return colour(`${mark} ${clean(content)}`);
    });
    const done = tasks.filter(({ status }) => status === "completed").length;
    return tasks.length > SHOWN_TASKS ? [...shown, STYLE.dim(`${done} of ${tasks.length} tasks done`)] : shown;
  }

  #workRows(): string[] {
    if (this.busySince === undefined || this.isAsking) return [];
    const seconds = Math.floor((performance.now() - this.busySince) / 1000);
    const time = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    const doing = this.#isCompacting ? "Compacting" : "Working";
    return [`${STYLE.accent(doing)} ${STYLE.dim(`${time} · Esc cancels · type to steer`)}`];
  }

  #choices(): string {
    if (!this.config) return STYLE.dim("Starting…");
    const { model = "no model: /model or /login", mode, thinkingLevel, thinkingLevels } = this.config;
    const thinks = this.config.model && thinkingLevels.length > 1 ? ` · thinking ${thinkingLevel}` : "";
    const colour = mode === "allow-all" ? STYLE.warning : STYLE.accent;
    return colour(clean(mode)) + STYLE.dim(` · ${clean(model)}${thinks}`);
  }

  #spending(): string {
    if (!this.#usage) return "";
    const { used, contextWindow, cost } = this.#usage;
    return `${compact(used)}/${compact(contextWindow)} tokens${cost > 0 ? ` · $${cost.toFixed(2)}` : ""}`;
  }
}
