import type { AssistantMessage, StreamStep } from "@pi-host/core";
import type { AgentHost } from "@pi-host/core/host";

/** Fires `message_start` once for an answer, and its updates after that. The stream itself waits for neither. */
export class AnswerEvents {
  readonly #host: AgentHost;
  readonly #signal: AbortSignal;
  #started?: Promise<void>;
  /** The updates that came while the handlers of `message_start` ran. */
  #early?: { message: AssistantMessage; assistantMessageEvent: StreamStep }[];

  constructor(host: AgentHost, signal: AbortSignal) {
    this.#host = host;
    this.#signal = signal;
  }

  /** Resolves once every handler has heard of the start. A retry goes on with the same message. */
  start(message: AssistantMessage): Promise<void> {
    this.#started ??= this.#announce(message);
    return this.#started;
  }

  update(message: AssistantMessage, assistantMessageEvent: StreamStep): void {
    if (!this.#host.hasHandlers("message_update")) return;
    const event = { message, assistantMessageEvent };
    if (this.#early) this.#early.push(snapshot(event));
    else void this.#host.observe("message_update", event);
  }

  async #announce(message: AssistantMessage): Promise<void> {
    if (!this.#host.hasHandlers("message_start")) return;
    this.#early = [];
    await this.#host.observe("message_start", snapshot({ message }), this.#signal);
    for (const event of this.#early) void this.#host.observe("message_update", event);
    this.#early = undefined;
  }
}

/** The provider goes on writing to the parts of its message. Their strings need no copy. */
function snapshot<Event extends { message: AssistantMessage }>(event: Event): Event {
  const { message } = event;
  return { ...event, message: { ...message, content: message.content.map((part) => ({ ...part })) } };
}
