import {
  type Content,
  type CustomMessage,
  type Delivery,
  errorMessage,
  hasErrorCode,
  type Message,
  textOf,
  type UserMessage,
} from "@pi-host/core";
import type { OutgoingMessage } from "@pi-host/core/host";
import { type EntryOf, toContent } from "../log/entries.ts";
import { updateForMessage } from "../log/replay.ts";
import { withAcceptedImages } from "./images.ts";
import type { AgentParts } from "./parts.ts";
import { needsScaling, withScaledImages } from "./scaled-images.ts";

const AFTER_CANCEL_MS = 500;

type Queued = EntryOf<"queued_message">;

/**
 * An `input` handler gets a prompt as one text. The parts at either end that it left alone stay parts, so that an
 * editor's rules and attached files are still told from the user's words.
 */
function inOriginalParts(changed: string, original: readonly Content[]): Content[] {
  const parts = original.filter((part) => part.type === "text");
  const before: Content[] = [];
  const after: Content[] = [];
  let rest = changed;
  for (const part of parts.slice(0, -1)) {
    if (!rest.startsWith(`${part.text}\n`)) break;
    before.push(part);
    rest = rest.slice(part.text.length + 1);
  }
  for (const part of parts.slice(before.length + 1).reverse()) {
    if (!rest.endsWith(`\n${part.text}`)) break;
    after.unshift(part);
    rest = rest.slice(0, -part.text.length - 1);
  }
  // Providers refuse an empty part.
  return [...before, ...(rest === "" && parts.length > 1 ? [] : toContent(rest)), ...after];
}

/** Messages on their way into the conversation. Those that must wait do so in the log, so that a crash loses none. */
export class Inbox {
  readonly #parts: AgentParts;
  #nextStartsRun = false;
  readonly #onArrival: () => void;

  /** `onArrival` is called for each message that has to wait. */
  constructor(parts: AgentParts, onArrival: () => void) {
    this.#parts = parts;
    this.#onArrival = onArrival;
  }

  /** Whether a waiting message asks for a turn in this run. */
  get wantsTurn(): boolean {
    return this.waiting().some(({ triggerTurn, deliverAs }) => triggerTurn && deliverAs !== "nextTurn");
  }

  /** Passes the user's input through the `input` hook. Resolves to nothing when a handler has dealt with it. */
  async admit(content: Content[], signal: AbortSignal, streamingBehavior?: "steer"): Promise<UserMessage | undefined> {
    const text = textOf(content);
    const images = content.filter((part) => part.type === "image");
    const event = { text, ...(images.length > 0 && { images }), source: "rpc" as const, streamingBehavior };
    const result = await this.#parts.host.transform("input", event, signal);
    if (result.handled) return undefined;
    const unchanged = result.text === text && result.images === event.images;
    const final = unchanged ? content : [...inOriginalParts(result.text, content), ...(result.images ?? [])];
    const { model, output } = this.#parts;
    if (images.length > 0 && model.current?.info.input.includes("image") === false) {
      output.notify(`${model.current.id} takes no images, so it gets only the text.`, "warning");
    }
    return this.#fitted({ role: "user", content: final, timestamp: Date.now() }, signal);
  }

  /** Takes a message that has passed `throughHooks`, and returns its id. */
  steer(message: UserMessage): string {
    return this.#queue({ message, deliverAs: "steer", triggerTurn: true }, { fromUser: true });
  }

  /** `isBusy` says that the conversation cannot take a message now, as during a run. */
  fromExtension(outgoing: OutgoingMessage, { isBusy }: { isBusy: boolean }): void {
    const { host } = this.#parts;
    // Scaling takes a while, so such a message waits for it in the log.
    const isUnscaled = toContent(outgoing.message.content).some((part) => needsScaling(part, this.#parts));
    const message = isUnscaled ? outgoing.message : this.#acceptable(outgoing.message);
    const needsHooks = host.hasHandlers("message_end");
    const waits = outgoing.triggerTurn || outgoing.deliverAs === "nextTurn" || isBusy || needsHooks || isUnscaled;
    if (waits) this.#queue({ ...outgoing, message }, { fromUser: false });
    else this.#store(message, { show: true });
  }

  /** The waiting messages, oldest first. */
  waiting(delivery?: Delivery): Queued[] {
    return [...this.#parts.log.conversation.queued.values()].filter((each) => !delivery || each.deliverAs === delivery);
  }

  /** The messages of one kind that the next turn takes. */
  next(delivery: "steer" | "followUp"): Queued[] {
    const { steeringMode, followUpMode } = this.#parts.options;
    const waiting = this.waiting(delivery);
    if ((delivery === "steer" ? steeringMode : followUpMode) === "all") return waiting;
    const first = waiting.findIndex((each) => each.triggerTurn);
    return first === -1 ? waiting : waiting.slice(0, first + 1);
  }

  async deliver(queued: readonly Queued[], signal: AbortSignal): Promise<Message[]> {
    const delivered: Message[] = [];
    for (const { id, message, fromUser } of queued) {
      try {
        // The user's own passed the hooks before it was stored, and the editor has shown it.
        const passed = fromUser ? message : await this.throughHooks(await this.#fitted(message, signal), signal);
        delivered.push(this.#store(passed, { show: !fromUser, queuedId: id }));
      } catch (error) {
        if (!hasErrorCode(error, "hook_blocked")) throw error;
        // Left waiting, it would fail every later prompt.
        this.#parts.log.append({ type: "dropped_message", queuedId: id });
        this.#parts.output.notify(`An extension's message was dropped. ${errorMessage(error)}`, "warning");
      }
    }
    return delivered;
  }

  /** Shows and stores the waiting messages that ask for no turn. The model reads them with its next request. */
  async deliverRemarks(signal: AbortSignal): Promise<void> {
    await this.deliver(
      this.waiting().filter(({ triggerTurn, deliverAs }) => !triggerTurn && deliverAs !== "nextTurn"),
      signal,
    );
  }

  /** Marks the first message that `store` adds as the one that began a run. */
  async startingRun<Result>(store: () => Promise<Result>): Promise<Result> {
    this.#nextStartsRun = true;
    try {
      return await store();
    } finally {
      this.#nextStartsRun = false;
    }
  }

  /** Adds a message to the conversation now. */
  async add(message: UserMessage | CustomMessage, signal: AbortSignal): Promise<Message> {
    const passed = await this.throughHooks(await this.#fitted(message, signal), signal);
    return this.#store(passed, { show: message.role === "custom" });
  }

  /** Rejects when a `message_end` handler blocks, or is cut off by `signal`. */
  async throughHooks<Kind extends Message>(message: Kind, signal: AbortSignal): Promise<Kind> {
    const { host } = this.#parts;
    if (message.role !== "assistant") await host.observe("message_start", { message }, signal);
    if (!host.hasHandlers("message_end")) return message;
    // An answer or a result is stored after a cancel too, so its handlers get a moment for it.
    const isStoredAnyway = message.role === "assistant" || message.role === "toolResult";
    const limit = signal.aborted && isStoredAnyway ? AbortSignal.timeout(AFTER_CANCEL_MS) : signal;
    return (await host.transform("message_end", { message }, limit)).message as Kind;
  }

  async #fitted<Kind extends UserMessage | CustomMessage>(message: Kind, signal: AbortSignal): Promise<Kind> {
    if (typeof message.content === "string") return message;
    const content = await withScaledImages(message.content, this.#parts, signal);
    if (content !== message.content) signal.throwIfAborted();
    return this.#acceptable({ ...message, content });
  }

  #queue(outgoing: OutgoingMessage, { fromUser }: { fromUser: boolean }): string {
    const { id } = this.#parts.log.append({ type: "queued_message", ...outgoing, fromUser });
    this.#onArrival();
    return id;
  }

  #acceptable<Kind extends UserMessage | CustomMessage>(message: Kind): Kind {
    if (typeof message.content === "string") return message;
    const { limits, output } = this.#parts;
    return {
      ...message,
      content: withAcceptedImages(message.content, limits, (text) => output.notify(text, "warning")),
    };
  }

  #store(message: UserMessage | CustomMessage, { show, queuedId }: { show: boolean; queuedId?: string }): Message {
    const { log } = this.#parts;
    const startsRun = this.#nextStartsRun;
    this.#nextStartsRun = false;
    if (message.role === "user") {
      log.append({ type: "message", message, queuedId, ...(!startsRun && { startsRun }) });
    } else {
      const { customType, content, display, details } = message;
      log.append({
        type: "custom_message",
        customType,
        content,
        display,
        details,
        queuedId,
        ...(startsRun && { startsRun }),
      });
    }
    const update = show && updateForMessage(message);
    if (update) this.#parts.output.update(update);
    return message;
  }
}
