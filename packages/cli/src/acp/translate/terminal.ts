import { randomUUID } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import type { SessionUpdate as AcpUpdate } from "@agentclientprotocol/sdk";
import { textOf } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";

type CardChange = Extract<AcpUpdate, { sessionUpdate: "tool_call_update" }>;
type Step = Extract<SessionUpdate, { type: "tool_started" | "tool_progress" | "tool_ended" }>;

/** A terminal that only displays, for a client that advertises `_meta.terminal_output`. The command runs here. */
export class Terminal {
  readonly #id = randomUUID();
  #isShown = false;
  #hasOutput = false;

  /** Zed makes a terminal only with a call's first update, when nothing but its arguments is known. */
  static forCall(input: unknown): Terminal | undefined {
    return typeof Object(input).command === "string" ? new Terminal() : undefined;
  }

  /** The `_meta` of that update. */
  get opening(): object {
    return { terminal_info: { terminal_id: this.#id } };
  }

  /** Gives nothing when the call turns out to run no command, or is refused. It then has an ordinary card. */
  show(step: Step, change: CardChange): AcpUpdate[] | undefined {
    const exitCode: unknown = step.type === "tool_ended" ? Object(step.result.details).exitCode : undefined;
    // A replay has no start.
    if (step.type === "tool_started" || typeof exitCode === "number") this.#isShown ||= step.card?.kind === "execute";
    if (!this.#isShown) return undefined;

    const content: CardChange["content"] = [{ type: "terminal", terminalId: this.#id }];
    if (step.type === "tool_started") return [{ ...change, status: "in_progress", rawInput: step.input, content }];
    if (step.type === "tool_progress") return this.#output(step.toolCallId, step.appended ?? "");
    const exit = { terminal_id: this.#id, exit_code: exitCode ?? Number(step.isError), signal: null };
    return [
      ...this.#output(step.toolCallId, this.#hasOutput ? "" : textOf(step.result.content)),
      { ...change, status: step.isError ? "failed" : "completed", content, _meta: { terminal_exit: exit } },
    ];
  }

  #output(toolCallId: string, text: string): AcpUpdate[] {
    if (text === "") return [];
    this.#hasOutput = true;
    const data = stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, "");
    return [
      { sessionUpdate: "tool_call_update", toolCallId, _meta: { terminal_output: { terminal_id: this.#id, data } } },
    ];
  }
}
