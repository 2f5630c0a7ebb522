import {
  type AssistantMessage,
  type HookPayload,
  type Message,
  oneLine,
  type UserMessage,
  untilAborted,
} from "@pi-host/core";
import type { PromptResult, PromptUsage } from "../contract.ts";
import { textOf, toContent } from "../log/entries.ts";
import { TITLE_LENGTH } from "../log/pi-threads.ts";
import type { Session } from "../session/session.ts";
import { isBrokenOff, streamAnswer } from "./answer.ts";
import { compact, isNearLimit } from "./compaction.ts";
import { providerError } from "./model-call.ts";
import { recoverOpenCalls } from "./recovery.ts";
import { carryOver, renderSystemPrompt } from "./system-prompt.ts";

type StopReason = PromptResult["stopReason"];

/** The user's message; or none, when a command sent the first, and then perhaps what was `attached` to that command. */
export interface RunStart {
  readonly prompt?: UserMessage;
  readonly attached?: UserMessage;
}

const CUT_SHORT = "Not run: the answer reached the output limit, so the arguments may be incomplete.";

/** The turn loop that answers one prompt. */
export class Run {
  readonly usage: PromptUsage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  readonly #session: Session;
  readonly #signal: AbortSignal;
  readonly #steered: ReadonlySet<string>;
  /** Those since the last `agent_start`. */
  #messages: Message[] = [];
  #adjustPrompt = (prompt: string): string => prompt;
  #turns = 0;
  #compactionFailed = false;

  /** `steered` fills with the ids of the steering messages that are sent to this run. */
  constructor(session: Session, signal: AbortSignal, steered: ReadonlySet<string>) {
    this.#steered = steered;
    this.#session = session;
    this.#signal = signal;
  }

  /**
   * Runs until the model stops and nothing waits for it. `onEnding` is called in the same tick as the last look at the
   * queue, so that a steering message is either taken by this run or refused.
   */
  async complete(start: RunStart, onEnding: () => void): Promise<StopReason> {
    const { inbox, selectors } = this.#session;
    (await selectors.requireModel()).preload();
    try {
      await this.#begin(start);
      for (;;) {
        const stopReason = await this.#turnsUntilStop();
        await inbox.deliverRemarks(this.#signal);
        if (stopReason === "max_turn_requests" || !this.#isAwaited) return stopReason;
      }
    } finally {
      onEnding();
      await this.#announceEnd("agent_settled", { aborted: this.#signal.aborted });
    }
  }

  get #isAwaited(): boolean {
    return this.#session.inbox.waiting().some(({ triggerTurn, deliverAs }) => triggerTurn && deliverAs !== "nextTurn");
  }

  /** Stores what waited for this prompt and the prompt itself, before anything slow can lose them. */
  async #begin({ prompt, attached }: RunStart): Promise<void> {
    const session = this.#session;
    const { extensions, inbox, log } = session;
    const signal = this.#signal;
    // A command's own follow-ups wait for their turn; those left from before a prompt go first, in their order.
    const waiting = inbox.waiting().filter(({ id }) => !this.#steered.has(id));
    const first = waiting.findIndex(({ triggerTurn }) => triggerTurn);
    const due = prompt ? waiting : waiting.filter(({ deliverAs }, index) => deliverAs !== "followUp" || index <= first);
    this.#messages = await inbox.deliver(due, signal);
    if (prompt) this.#messages.push(await inbox.add(prompt, signal));

    const spoken = this.#messages.filter((message) => message.role === "user" || message.role === "custom");
    const opening = spoken.at(-1);
    if (attached) this.#messages.push(await inbox.add(attached, signal));
    const content = toContent(opening?.content ?? "");
    const title = oneLine(textOf(content), TITLE_LENGTH);
    if (title && !log.conversation.title) session.setTitle(session.setup.scope.redact(title));
    if (!extensions.host.hasHandlers("before_agent_start")) return;

    const systemPrompt = await renderSystemPrompt(session, signal);
    const images = content.filter((part) => part.type === "image");
    const event = { prompt: textOf(content), ...(images.length > 0 && { images }), systemPrompt, messages: [] };
    const result = await extensions.host.transform("before_agent_start", event, signal);
    this.#adjustPrompt = carryOver(systemPrompt, result.systemPrompt);
    for (const { display = false, ...fields } of result.messages) {
      this.#messages.push(await inbox.add({ role: "custom", ...fields, display, timestamp: Date.now() }, signal));
    }
  }

  async #turnsUntilStop(): Promise<StopReason> {
    const { extensions, inbox, limits } = this.#session;
    await extensions.host.observe("agent_start", {}, this.#signal);
    try {
      // After an `agent_end`, only a waiting message brings the loop here.
      let modelHasStopped = this.#turns > 0;
      for (;;) {
        if (this.#turns >= limits.turnsPerPrompt) return "max_turn_requests";
        if (modelHasStopped && !inbox.waiting("steer").some(({ triggerTurn }) => triggerTurn)) {
          this.#messages.push(...(await inbox.deliver(inbox.next("followUp"), this.#signal)));
        }
        const { answer, wantsMore } = await this.#turn();
        modelHasStopped = !wantsMore;
        if (modelHasStopped && !this.#isAwaited) return answer.stopReason === "length" ? "max_tokens" : "end_turn";
      }
    } finally {
      await this.#announceEnd("agent_end", { messages: this.#messages.splice(0) });
    }
  }

  async #turn(): Promise<{ answer: AssistantMessage; wantsMore: boolean }> {
    const session = this.#session;
    const { extensions, toolCalls } = session;
    const signal = this.#signal;
    const turnIndex = this.#turns++;
    await extensions.refresh(signal);
    await extensions.host.observe("turn_start", { turnIndex, timestamp: Date.now() }, signal);
    await extensions.host.waitForBarriers(signal);
    signal.throwIfAborted();
    await recoverOpenCalls(session, signal);

    const answer = await this.#answer();
    const calls = answer.content.filter((part) => part.type === "toolCall");
    const cutShort = answer.stopReason === "length";
    if (turnIndex === 0 && !cutShort && calls.length === 0 && textOf(answer.content).trim() === "") {
      session.notify("The model gave an empty answer.", "warning");
    }
    const finished = await (cutShort
      ? Promise.all(calls.map((call) => toolCalls.refuse(call, CUT_SHORT, signal)))
      : toolCalls.runAll(calls, signal));
    const toolResults = finished.map(({ message }) => message);
    this.#messages.push(answer, ...toolResults);
    await this.#announceEnd("turn_end", { turnIndex, message: answer, toolResults });
    signal.throwIfAborted();
    return { answer, wantsMore: !cutShort && finished.some(({ terminate }) => !terminate) };
  }

  /** Compacts when the context is nearly full, and once more if the provider says that it is. */
  async #answer(): Promise<AssistantMessage> {
    const session = this.#session;
    const { extensions, inbox } = session;
    const signal = this.#signal;
    await session.prompts.runWantedCompaction(signal);
    if (isNearLimit(session)) await this.#compact("threshold");
    for (let overflowed = false; ; overflowed = true) {
      const model = session.selectors.model ?? (await session.selectors.requireModel());
      const systemPrompt = this.#adjustPrompt(await renderSystemPrompt(session, signal));
      session.systemPrompt = systemPrompt;
      // Last of all, so that a message which came during a barrier or a compaction is in this request.
      if (!overflowed) this.#messages.push(...(await inbox.deliver(inbox.next("steer"), signal)));
      signal.throwIfAborted();
      const tools = extensions.host.declaredTools;
      const answer = await streamAnswer(session, { model, systemPrompt, tools, signal });
      for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const)
        this.usage[kind] += answer.usage[kind];
      if (!isBrokenOff(answer)) return answer;

      signal.throwIfAborted();
      const mayCompact = !overflowed && session.options.autoCompact && model.classifyFailure(answer) === "overflow";
      if (!mayCompact || !(await this.#compact("overflow"))) throw providerError(model, answer);
    }
  }

  /** A compaction that fails has told the user. The run goes on, and does not try again before every turn. */
  async #compact(reason: "threshold" | "overflow"): Promise<boolean> {
    if (reason === "threshold" && this.#compactionFailed) return false;
    try {
      return (await compact(this.#session, { reason, signal: this.#signal })) !== undefined;
    } catch {
      this.#signal.throwIfAborted();
      this.#compactionFailed = true;
      return false;
    }
  }

  /** Observers hear of an end even after a cancel, but a cancel does not wait for them. */
  async #announceEnd<Name extends "turn_end" | "agent_end" | "agent_settled">(
    hook: Name,
    event: HookPayload<Name>,
  ): Promise<void> {
    const { host } = this.#session.extensions;
    if (host.hasHandlers(hook)) await untilAborted(host.observe(hook, event), this.#signal).catch(() => {});
  }
}
