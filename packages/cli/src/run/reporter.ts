import type { Notice } from "@pi-host/core";
import type { PromptResult } from "@pi-host/harness";
import type { FlatUpdate } from "../nested-cards.ts";

/** How a run is shown. It ends with `finished` or `failed`. */
export interface Reporter {
  update(update: FlatUpdate): void;
  notice(notice: Notice): void;
  finished(result: PromptResult, sessionId: string): void;
  failed(error: { code: string; message: string }, sessionId: string): void;
}

/** Whether a command or an `input` handler dealt with the prompt. Only a run has `usage`. */
export const isHandled = ({ stopReason, usage }: PromptResult): boolean => !usage && stopReason !== "cancelled";

/** Tells the answer from what the model said on the way: text is the answer until a tool call or another message follows. */
export class Answer {
  text = "";
  #messageId?: string;

  /** Returns the text that this update has shown not to be the answer. */
  take(update: FlatUpdate): string {
    const moves =
      (update.type === "tool_call" && !update.childId) ||
      (update.type === "text" && update.messageId !== this.#messageId);
    const remark = moves ? this.text : "";
    if (moves) this.text = "";
    if (update.type === "text") {
      this.#messageId = update.messageId;
      this.text += update.delta;
    } else if (update.type === "reply") {
      this.text += this.text ? `\n\n${update.text}` : update.text;
    }
    return remark;
  }
}
