import type { ToolContext } from "../api/context.ts";
import type { ExtensionIdentity } from "../data/extension.ts";
import type { ToolOutcome } from "../data/tool.ts";
import { runIn } from "../host/attribution.ts";
import type { Invocation } from "../host/invocation.ts";
import { anySignal } from "../support/signals.ts";
import type { ToolRequest } from "./tool-request.ts";

/** What makes the calls. A command is no call itself, so it has no `toolCallId`. */
interface Parent {
  readonly toolCallId?: string;
  readonly callers: readonly ExtensionIdentity[];
}

/** The calls that one tool or command makes with `ctx.executeTool`. */
export class NestedCalls {
  readonly #run: (request: ToolRequest) => Promise<ToolOutcome>;
  readonly #parent: Parent;
  readonly #ending = new AbortController();
  readonly #open = new Set<Promise<unknown>>();
  #count = 0;
  #callerId?: string;

  constructor(run: (request: ToolRequest) => Promise<ToolOutcome>, parent: Parent) {
    this.#run = run;
    this.#parent = parent;
  }

  get hasEnded(): boolean {
    return this.#ending.signal.aborted;
  }

  /** The `ctx.executeTool` of `call`. */
  executorFor(call: Invocation): ToolContext["executeTool"] {
    const { toolCallId: parentToolCallId, callers } = this.#parent;
    return (toolName, input, options) => {
      // Not the parent's id, which some model servers use again in every turn.
      this.#callerId ??= crypto.randomUUID();
      const identity =
        parentToolCallId === undefined
          ? { toolCallId: `command-${crypto.randomUUID()}` }
          : { toolCallId: `${parentToolCallId}/${++this.#count}`, parentToolCallId };
      // A tool may call from a thread's or a socket's listener, whose async context is another.
      const outcome = runIn(call, () =>
        this.#run({
          call: { ...identity, toolName, input },
          signal: anySignal(call.signal, this.#ending.signal, options?.signal),
          callers: [...callers, call.author.identity],
          callerId: this.#callerId,
          onUpdate: options?.onUpdate,
        }),
      );
      this.#open.add(outcome);
      return outcome.finally(() => this.#open.delete(outcome));
    };
  }

  /** Cancels the calls that still run, and waits for them. */
  async end(): Promise<void> {
    this.#ending.abort();
    await Promise.allSettled(this.#open);
  }
}
