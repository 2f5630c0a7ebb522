import type { Writable } from "node:stream";
import type { AnyMessage, JsonRpcId, SessionNotification, SessionUpdate } from "@agentclientprotocol/sdk";
import PQueue from "p-queue";
import { LIMITS } from "../../limits.ts";

/** Of a terminal's output that a slow reader has not taken, only the end is kept. */
const WAITING_TERMINAL_CHARACTERS = 1_000_000;

/** What one session has in the queue that a later update may still be folded into. */
interface QueuedUpdate {
  last?: SessionUpdate;
  readonly cards: Map<string, SessionUpdate>;
}

/**
 * Writes messages in order, each when the reader has taken the one before. Text and live output that wait are folded
 * together, so a slow reader costs the size of the text, not of every step.
 */
export class Outbox {
  readonly #output: Writable;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #waiting = new Map<string, QueuedUpdate>();
  readonly #awaitedResponses = new Map<JsonRpcId, () => void>();

  constructor(output: Writable) {
    this.#output = output;
  }

  send(message: AnyMessage): void {
    const isUpdate = "method" in message && message.method === "session/update";
    const notification = isUpdate ? (message.params as SessionNotification) : undefined;
    // No update may overtake a request or a response.
    if (!notification) this.#waiting.clear();
    else if (this.#fold(notification)) return;

    this.#queue.add(async () => {
      if (notification) this.#seal(notification);
      await new Promise((resolve) => this.#output.write(`${JSON.stringify(message)}\n`, resolve));
      if ("method" in message) return;
      this.#awaitedResponses.get(message.id)?.();
      this.#awaitedResponses.delete(message.id);
    });
  }

  /** Resolves when the response to this request has been written. */
  responded(requestId: JsonRpcId): Promise<void> {
    return new Promise((resolve) => this.#awaitedResponses.set(requestId, resolve));
  }

  /** Resolves when what waits now has been written, whatever is sent meanwhile. */
  caughtUp(): Promise<void> {
    return this.#queue.add(() => {});
  }

  /** Resolves when nothing is left to write. */
  written(): Promise<void> {
    return this.#queue.onIdle();
  }

  /** Folds an update into one that waits. Where it cannot, it records the update as waiting. */
  #fold({ sessionId, update }: SessionNotification): boolean {
    const waiting: QueuedUpdate = this.#waiting.get(sessionId) ?? { cards: new Map() };
    this.#waiting.set(sessionId, waiting);
    if (waiting.last && joinText(waiting.last, update)) return true;
    if (update.sessionUpdate === "tool_call_update") {
      const earlier = waiting.cards.get(update.toolCallId);
      // Only live output is replaced: a change of status keeps its place.
      if (update.status) waiting.cards.delete(update.toolCallId);
      else if (earlier) return joinCard(earlier, update);
      else waiting.cards.set(update.toolCallId, update);
    }
    waiting.last = update;
    return false;
  }

  /** The update is being written, so nothing more can go into it. */
  #seal({ sessionId, update }: SessionNotification): void {
    const waiting = this.#waiting.get(sessionId);
    if (waiting?.last === update) this.#waiting.delete(sessionId);
    else if ("toolCallId" in update && waiting?.cards.get(update.toolCallId) === update) {
      waiting.cards.delete(update.toolCallId);
    }
  }
}

const terminalOutputOf = ({ _meta }: SessionUpdate): { data: string } | undefined =>
  _meta?.terminal_output as { data: string } | undefined;

/** A terminal's output adds up, where a card's replaces the last. */
function joinCard(earlier: SessionUpdate, later: SessionUpdate): true {
  const [before, added] = [earlier, later].map(terminalOutputOf);
  if (before && added) added.data = (before.data + added.data).slice(-WAITING_TERMINAL_CHARACTERS).toWellFormed();
  Object.assign(earlier, later);
  return true;
}

function joinText(earlier: SessionUpdate, later: SessionUpdate): boolean {
  if (earlier.sessionUpdate !== "agent_message_chunk" && earlier.sessionUpdate !== "agent_thought_chunk") return false;
  if (later.sessionUpdate !== earlier.sessionUpdate || later.messageId !== earlier.messageId) return false;
  if (earlier.content.type !== "text" || later.content.type !== "text") return false;
  if (earlier.content.text.length >= LIMITS.joinedChunkLength) return false;
  earlier.content.text += later.content.text;
  return true;
}
