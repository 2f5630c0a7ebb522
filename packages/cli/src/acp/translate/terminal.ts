import { randomUUID } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import type { SessionUpdate as AcpUpdate } from "@agentclientprotocol/sdk";
import { textOf } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";
import { commandOf } from "./scripts.ts";

type CardChange = Extract<AcpUpdate, { sessionUpdate: "tool_call_update" }>;
type Step = Extract<SessionUpdate, { type: "tool_started" | "tool_progress" | "tool_ended" }>;

/** A terminal that only displays, for a client that advertises `_meta.terminal_output`. The command runs here. */
export class Terminal {
  readonly #id = randomUUID();
  #isShown = false;
  #hasOutput = false;

  /** Zed makes a terminal only with a call's first update, when nothing but its arguments is known. */
  static forCall(input: unknown): Terminal | undefined {
    return commandOf(input) === undefined ? undefined : new Terminal();
  }

  /** The `_meta` of that update. */
  get opening(): object {
    return { terminal_info: { terminal_id: this.#id } };
  }

  /** Gives nothing when the call turns out to run no command. One that is refused has the reason as its output. */
  show(step: Step, change: CardChange): AcpUpdate[] | undefined {
    if (!this.#isShown && change.kind !== "execute") return undefined;
    const { toolCallId } = step;
    const ofCall = { sessionUpdate: "tool_call_update", toolCallId } as const;
    const updates: AcpUpdate[] = [];
    // Zed gives a title only to a terminal that the card holds already.
    if (!this.#isShown) updates.push({ ...ofCall, content: [{ type: "terminal", terminalId: this.#id }] });
    this.#isShown = true;
    if (step.type === "tool_started") return [...updates, { ...change, status: "in_progress", rawInput: step.input }];
    if (step.type === "tool_progress") return [...updates, ...this.#output(toolCallId, step.appended ?? "")];

    const { result, isError } = step;
    if (!this.#hasOutput) updates.push(...this.#output(toolCallId, textOf(result.content)));
    const exit = { terminal_id: this.#id, exit_code: Object(result.details).exitCode ?? Number(isError), signal: null };
    return [...updates, { ...change, status: isError ? "failed" : "completed", _meta: { terminal_exit: exit } }];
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
