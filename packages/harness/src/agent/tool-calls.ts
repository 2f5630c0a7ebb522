import { isDeepStrictEqual } from "node:util";
import {
  errorMessage,
  type ToolCallContent,
  type ToolCard,
  type ToolOutcome,
  type ToolResult,
  type ToolResultMessage,
  textOf,
} from "@pi-host/core";
import type {
  Authorization,
  PreparedToolCall,
  ToolCall,
  ToolCallSteps,
  ToolRefusal,
  Verdict,
} from "@pi-host/core/host";
import { startOf } from "@pi-host/support/text";
import PQueue from "p-queue";
import { toContent } from "../log/entries.ts";
import { boundResult, readableContent, shorten, storable } from "./bound-result.ts";
import { withAcceptedImages } from "./images.ts";
import type { Inbox } from "./inbox.ts";
import { ResultRoom } from "./overflow.ts";
import type { AgentParts } from "./parts.ts";
import { withScaledImages } from "./scaled-images.ts";

/** A stored result, and whether its tool asked to end the run. */
export interface FinishedCall {
  readonly message: ToolResultMessage;
  readonly terminate: boolean;
}

function requestOf({ id, name, arguments: input }: ToolCallContent): ToolCall {
  return { toolCallId: id, toolName: name, input };
}

/** The agent's part in the one tool path: permission, the log, the size bound and the editor's cards. */
export class ToolCalls implements ToolCallSteps {
  readonly #parts: AgentParts;
  readonly #inbox: Inbox;
  /** The card of each call in flight, by its id. */
  readonly #cards = new Map<string, ToolCard>();
  /** The headings of those that have been put to the rules, and have not started. */
  readonly #unstarted = new Map<string, ToolCard>();
  /** The calls in flight that have used a file with secrets, or made a call that has. */
  readonly #usingSecrets = new Set<string>();
  #room?: ResultRoom;

  constructor(parts: AgentParts, inbox: Inbox) {
    this.#parts = parts;
    this.#inbox = inbox;
  }

  /** Runs a turn's calls side by side, except the sequential ones. Each result is stored as soon as it exists. */
  async runAll(calls: readonly ToolCallContent[], signal: AbortSignal): Promise<FinishedCall[]> {
    const queue = new PQueue({ concurrency: this.#parts.limits.parallelToolCalls });
    const running: Promise<FinishedCall>[] = [];
    this.#room = new ResultRoom(this.#parts, calls.length);
    for (const call of calls) {
      const { tools } = this.#parts.host;
      const runsAlone =
        calls.length > 1 && tools.find(({ name }) => name === call.name)?.executionMode === "sequential";
      if (runsAlone) await queue.onIdle();
      const finished = queue.add(() => this.run(call, signal));
      running.push(finished);
      // Its failure is thrown below, and until then must not count as unhandled.
      finished.catch(() => {});
      if (runsAlone) await queue.onIdle();
    }
    // A failure to store one result must not leave the other calls running after the prompt has ended.
    await Promise.allSettled(running);
    this.#room = undefined;
    return Promise.all(running);
  }

  async run(call: ToolCallContent, signal: AbortSignal): Promise<FinishedCall> {
    const { argumentsError } = call as { argumentsError?: string };
    if (argumentsError) return this.refuse(call, `Invalid arguments: ${argumentsError}`, signal);
    return this.#finish(call, await this.#parts.host.callTool(requestOf(call), signal), signal);
  }

  /** Gives a call an error result without running it. */
  async refuse(
    call: ToolCallContent,
    reason: string,
    signal: AbortSignal,
    outcome: ToolRefusal["outcome"] = "invalid",
  ): Promise<FinishedCall> {
    return this.#finish(call, await this.#parts.host.refuseTool(requestOf(call), { outcome, reason }, signal), signal);
  }

  requested(call: ToolCall): void {
    this.#cards.set(call.toolCallId, { title: call.toolName });
    this.#parts.output.update({ type: "tool_call", ...call });
  }

  async authorize(call: PreparedToolCall, authorization: Authorization): Promise<Verdict> {
    const { diffs: _, ...heading } = call.card;
    this.#cards.set(call.toolCallId, heading);
    this.#unstarted.set(call.toolCallId, heading);
    const { usesSecrets, ...verdict } = await this.#parts.authorize(call, authorization);
    if (usesSecrets && verdict.outcome === "allowed") this.#usingSecrets.add(call.toolCallId);
    return verdict;
  }

  started({ toolCallId, toolName, parentToolCallId, input, card, effects }: PreparedToolCall): void {
    this.#parts.beforeCall?.();
    const writes = effects.writes.length > 0 ? effects.writes.map(this.#parts.redact) : undefined;
    const intent = { toolCallId, toolName, parentToolCallId, card: this.#stored(card), writes };
    this.#parts.log.append({ type: "tool_intent", ...intent });
    this.#cards.set(toolCallId, card);
    this.#unstarted.delete(toolCallId);
    this.#parts.output.update({ type: "tool_started", toolCallId, input, card });
  }

  progressed({ toolCallId }: ToolCall, { content, card, appended }: ToolResult): void {
    if (card) this.#cards.set(toolCallId, { ...this.#cards.get(toolCallId), ...card });
    this.#parts.output.update({
      type: "tool_progress",
      toolCallId,
      content: this.#forCard(content),
      ...(appended && { appended }),
      ...(card && { card }),
    });
  }

  nestedEnded({ toolCallId, parentToolCallId }: ToolCall, { result, ...ending }: ToolOutcome): void {
    if (this.#usingSecrets.delete(toolCallId) && parentToolCallId) this.#usingSecrets.add(parentToolCallId);
    const { content, details, card } = result;
    this.#announceEnd(toolCallId, { content: this.#forCard(content), details, card }, ending);
  }

  async #finish(
    call: ToolCallContent,
    { result: given, isError, refused }: ToolOutcome,
    signal: AbortSignal,
  ): Promise<FinishedCall> {
    const { host, limits, log } = this.#parts;
    const result = { ...given, content: await withScaledImages(given.content, this.#parts, signal, { saysSo: true }) };
    // The hooks come before the bound, which writes the whole text to a file.
    const { card, ...passed } = await this.#throughHooks(call, { result, isError }, signal);
    // No handler of messages sees the structured copy, so that file gets it only when there is none.
    const whole = host.hasHandlers("message_end") ? passed : result;
    const content = await boundResult(whole, log.paths.folder, limits, this.#room);
    const message: ToolResultMessage = { ...passed, content, details: storable(passed.details, limits) };
    const holdsSecrets = this.#usingSecrets.delete(call.id);
    // A call that never started has no `tool_intent`, from which a replay would take its heading.
    const heading = this.#unstarted.get(call.id);
    const kept = heading ? { ...heading, ...card } : card;
    try {
      log.append({ type: "message", message, card: kept && this.#stored(kept), ...(holdsSecrets && { holdsSecrets }) });
    } finally {
      this.#announceEnd(call.id, { content, details: message.details, card }, { isError: message.isError, refused });
    }
    return { message, terminate: result.terminate === true };
  }

  /** A call must get a result even when the hooks that guard messages could not pass it. */
  async #throughHooks(
    call: ToolCallContent,
    { result, isError }: ToolOutcome,
    signal: AbortSignal,
  ): Promise<ToolResultMessage> {
    const { limits } = this.#parts;
    const { card } = result;
    const identity = { role: "toolResult", toolCallId: call.id, toolName: call.name, timestamp: Date.now() } as const;
    const content = readableContent(result, limits);
    const details = storable(result.details, limits);
    try {
      const drafted: ToolResultMessage = { ...identity, content, details, ...(card && { card }), isError };
      const passed = await this.#inbox.throughHooks(drafted, signal);
      // Otherwise a redactor of `content` would leave the secret on the card.
      const isCardStale = !isDeepStrictEqual(passed.content, content) && isDeepStrictEqual(passed.card, card);
      return { ...passed, ...identity, card: isCardStale ? undefined : passed.card };
    } catch (error) {
      const cause = signal.aborted ? "the prompt was cancelled" : errorMessage(error);
      return { ...identity, content: toContent(`The result is withheld: ${cause}`), isError: true };
    }
  }

  #announceEnd(toolCallId: string, result: ToolResult, { isError, refused }: Omit<ToolOutcome, "result">): void {
    const card = { ...this.#cards.get(toolCallId), ...result.card };
    this.#cards.delete(toolCallId);
    this.#unstarted.delete(toolCallId);
    this.#parts.output.update({ type: "tool_ended", toolCallId, result, isError, card, ...(refused && { refused }) });
  }

  /** Live and nested output is bounded for the editor only; whoever called gets it whole. */
  #forCard(content: ToolResult["content"]): ToolResult["content"] {
    const { limits } = this.#parts;
    const parts = withAcceptedImages(content, limits);
    const text = shorten(textOf(parts), limits.toolResultBytes, "The middle is left out");
    return [...(text ? toContent(text) : []), ...parts.filter((part) => part.type === "image")];
  }

  #stored(card: ToolCard): ToolCard {
    const { limits, redact } = this.#parts;
    const kept: ToolCard = storable(card, limits) ?? { kind: card.kind, title: card.title && startOf(card.title, 200) };
    const diffs = kept.diffs?.map(({ path, oldText, newText }) => ({
      path,
      oldText: oldText && redact(oldText),
      newText: redact(newText),
    }));
    return { ...kept, title: kept.title && redact(kept.title), diffs };
  }
}
