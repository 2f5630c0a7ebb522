import type {
  AgentStopReason,
  AssistantMessage,
  Message,
  ToolCallContent,
  ToolResultMessage,
  UserMessage,
} from "@pi-host/core";
import { textOf } from "@pi-host/core";
import { isBrokenOff } from "@pi-host/support/answers";
import { HarnessError } from "../errors.ts";
import { toContent } from "../log/entries.ts";
import { blankAnswer } from "../models/messages.ts";
import type { Answer, ChatModel } from "../models/model.ts";
import { providerError } from "../models/provider-error.ts";
import type { Agent } from "./agent.ts";
import { type Question, streamAnswer } from "./answer.ts";
import { compact, shouldCompact } from "./compaction.ts";
import { tokensIn } from "./overflow.ts";
import { recoverOpenCalls } from "./recovery.ts";
import { REPEATS_BEFORE_REMINDER, REPEATS_BEFORE_STOP, RepeatedFailures } from "./repeats.ts";
import { beforeSettling } from "./settling.ts";
import { carryOver } from "./system-prompt.ts";

/** A run knows that it may take no more turns, but not which limit says so. */
type StopReason = Exclude<AgentStopReason, "max_cost">;

/** The user's message; or none, when a command sent the first, and then perhaps what was `attached` to that command. */
export interface RunStart {
  readonly prompt?: UserMessage;
  readonly attached?: UserMessage;
}

/** What a turn has come to, for `turn_end`. */
interface TurnSoFar {
  answer?: Answer;
  toolResults: ToolResultMessage[];
}

const CUT_SHORT = "Not run: the answer reached the output limit, so the arguments may be incomplete.";
/** No compaction can make room for a prompt above this share of the window. */
const MAX_PROMPT_SHARE = 3 / 4;
/** An extension that answers each failure with a message would otherwise keep a dead provider's run going. */
const MAX_FAILURES_IN_A_ROW = 3;

const isProviderError = (error: unknown): error is HarnessError =>
  error instanceof HarnessError && (error.code === "provider_error" || error.code === "auth_required");

/** The turn loop that answers one prompt. */
export class Run {
  readonly #agent: Agent;
  readonly #signal: AbortSignal;
  readonly #steered: ReadonlySet<string>;
  /** The messages since the last `agent_start`. */
  #messages: Message[] = [];
  #adjustPrompt = (prompt: string): string => prompt;
  #turns = 0;
  #failuresInARow = 0;
  /** The ids of the messages that waited when the latest turn began. */
  #waitedBeforeTurn: readonly string[] = [];
  #compactionFailed = false;
  #hasSpoken = false;
  readonly #repeats = new RepeatedFailures();
  /** The context's last entry before the prompt, and the size of what came with the prompt. */
  #entryBefore: string | null = null;
  #promptTokens = 0;

  /** `steered` fills with the ids of the steering messages that are sent to this run. */
  constructor(agent: Agent, signal: AbortSignal, steered: ReadonlySet<string>) {
    this.#steered = steered;
    this.#agent = agent;
    this.#signal = signal;
  }

  /**
   * Runs until the model stops and nothing waits for it. `onEnding` is called in the same tick as the last look at the
   * queue, so that a steering message is either taken by this run or refused.
   */
  async complete(start: RunStart, onEnding: () => void): Promise<StopReason> {
    const { holds, inbox, parts } = this.#agent;
    (await parts.model.require()).preload();
    try {
      await this.#begin(start);
      for (;;) {
        const stopReason = await this.#turnsUntilStop().catch((error: unknown) => this.#goOnAfter(error));
        await inbox.deliverRemarks(this.#signal);
        if (!stopReason) continue;
        if (stopReason === "max_turn_requests") return stopReason;
        const continues = await beforeSettling(this.#agent, this.#signal);
        if (!continues && !inbox.wantsTurn) return stopReason;
      }
    } finally {
      onEnding();
      holds.clear();
      await parts.host.observe("agent_settled", { aborted: this.#signal.aborted }, this.#signal);
    }
  }

  /** A provider's failure ends the run, unless an extension has answered it with a message that asks for a turn. */
  async #goOnAfter(error: unknown): Promise<undefined> {
    if (!isProviderError(error) || this.#signal.aborted) throw error;
    const { inbox, parts } = this.#agent;
    await inbox.deliverRemarks(this.#signal);
    const isAnswered = inbox
      .waiting()
      .some(
        ({ id, fromUser, deliverAs }) => !fromUser && deliverAs !== "nextTurn" && !this.#waitedBeforeTurn.includes(id),
      );
    if (!isAnswered || ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) throw error;
    parts.output.notify(error.message, "warning");
  }

  /** Stores what waited for this prompt and the prompt itself, before anything slow can lose them. */
  async #begin({ prompt, attached }: RunStart): Promise<void> {
    const { inbox, parts } = this.#agent;
    const signal = this.#signal;
    // A command's own follow-ups wait for their turn; those left from before a prompt go first, in their order.
    const waiting = inbox.waiting().filter(({ id }) => !this.#steered.has(id));
    const first = waiting.findIndex(({ triggerTurn }) => triggerTurn);
    const due = prompt ? waiting : waiting.filter(({ deliverAs }, index) => deliverAs !== "followUp" || index <= first);
    this.#messages = prompt ? await inbox.deliver(due, signal) : [];
    this.#entryBefore = parts.log.conversation.items.at(-1)?.entryId ?? null;
    const asked = await inbox.startingRun(async () =>
      prompt ? [await inbox.add(prompt, signal)] : inbox.deliver(due, signal),
    );
    this.#messages.push(...asked);
    this.#promptTokens = tokensIn(attached ? [...asked, attached] : asked);

    const spoken = this.#messages.filter((message) => message.role === "user" || message.role === "custom");
    const opening = spoken.at(-1);
    if (attached) this.#messages.push(await inbox.add(attached, signal));
    const content = toContent(opening?.content ?? "");
    parts.runOpened?.(content);
    if (!parts.host.hasHandlers("before_agent_start")) return;

    const systemPrompt = await parts.systemPrompt(signal);
    const images = content.filter((part) => part.type === "image");
    const event = { prompt: textOf(content), ...(images.length > 0 && { images }), systemPrompt, messages: [] };
    const onChange = this.#agent.cache.hooks.watch("before_agent_start", event);
    const result = await parts.host.transform("before_agent_start", event, signal, onChange);
    this.#adjustPrompt = carryOver(systemPrompt, result.systemPrompt);
    for (const { display = false, ...fields } of result.messages) {
      this.#messages.push(await inbox.add({ role: "custom", ...fields, display, timestamp: Date.now() }, signal));
    }
  }

  async #turnsUntilStop(): Promise<StopReason> {
    const { inbox, parts } = this.#agent;
    await parts.host.observe("agent_start", {}, this.#signal);
    try {
      // After an `agent_end`, only a new message brings the loop here.
      let modelHasStopped = this.#turns > 0;
      for (;;) {
        if (parts.takeTurn?.() === false || this.#turns >= parts.limits.turnsPerPrompt) return "max_turn_requests";
        if (modelHasStopped && !inbox.waiting("steer").some(({ triggerTurn }) => triggerTurn)) {
          this.#messages.push(...(await inbox.deliver(inbox.next("followUp"), this.#signal)));
        }
        const { answer, wantsMore, isStuck } = await this.#turn();
        if (isStuck) return "max_turn_requests";
        modelHasStopped = !wantsMore;
        if (wantsMore || inbox.wantsTurn) continue;
        if (answer.failure?.kind === "refusal") return "refusal";
        return answer.stopReason === "length" ? "max_tokens" : "end_turn";
      }
    } finally {
      await parts.host.observe("agent_end", { messages: this.#messages.splice(0) }, this.#signal);
    }
  }

  async #turn(): Promise<{ answer: Answer; wantsMore: boolean; isStuck: boolean }> {
    const { inbox, parts } = this.#agent;
    const signal = this.#signal;
    const turnIndex = this.#turns++;
    this.#waitedBeforeTurn = inbox.waiting().map(({ id }) => id);
    await parts.beforeTurn?.(signal);
    const model = parts.model.current ?? (await parts.model.require());
    await parts.host.observe("turn_start", { turnIndex, timestamp: Date.now() }, signal);
    const turn: TurnSoFar = { toolResults: [] };
    const { answer, calls, wantsMore } = await this.#answerAndCall(turn).finally(() => {
      const message = turn.answer ?? { ...blankAnswer(model.native), stopReason: signal.aborted ? "aborted" : "error" };
      return parts.host.observe("turn_end", { turnIndex, message, toolResults: turn.toolResults }, signal);
    });
    signal.throwIfAborted();
    this.#failuresInARow = 0;
    const isStuck = wantsMore && (await this.#isStuck(this.#repeats.add(calls, turn.toolResults)));
    return { answer, wantsMore, isStuck };
  }

  async #answerAndCall(turn: TurnSoFar): Promise<{ answer: Answer; calls: ToolCallContent[]; wantsMore: boolean }> {
    const { parts, toolCalls } = this.#agent;
    const signal = this.#signal;
    await parts.host.waitForBarriers(signal);
    signal.throwIfAborted();
    await recoverOpenCalls(this.#agent, signal);

    const answer = await this.#answer(turn);
    const calls = answer.content.filter((part) => part.type === "toolCall");
    const cutShort = answer.stopReason === "length";
    if (!isBrokenOff(answer)) this.#noteSilence(answer);
    const finished = await (cutShort
      ? Promise.all(calls.map((call) => toolCalls.refuse(call, CUT_SHORT, signal)))
      : toolCalls.runAll(calls, signal));
    turn.toolResults = finished.map(({ message }) => message);
    this.#messages.push(answer, ...turn.toolResults);
    return { answer, calls, wantsMore: !cutShort && finished.some(({ terminate }) => !terminate) };
  }

  /** An empty last answer needs no word only when the model has said something earlier in the run. */
  #noteSilence({ content, stopReason }: AssistantMessage): void {
    const speaks = textOf(content).trim() !== "";
    this.#hasSpoken ||= speaks;
    if (speaks || stopReason === "length" || content.some(({ type }) => type === "toolCall")) return;
    const { output } = this.#agent.parts;
    if (content.some(({ type }) => type === "thinking"))
      output.notify("The model reasoned, but gave no answer.", "warning");
    else if (!this.#hasSpoken) output.notify("The model gave an empty answer.", "warning");
  }

  async #isStuck({ tool, times }: { tool: string; times: number }): Promise<boolean> {
    const { inbox, parts } = this.#agent;
    const fact = `The same ${tool} call has failed ${times} times`;
    if (times === REPEATS_BEFORE_REMINDER) {
      const content = `${fact}. Do not make it again as it is: try another way, or tell the user what stops you.`;
      const reminder = { customType: "repeated-failure", content, display: false, timestamp: Date.now() };
      this.#messages.push(await inbox.add({ role: "custom", ...reminder }, this.#signal));
    }
    if (times >= REPEATS_BEFORE_STOP) parts.output.notify(`${fact}, so the run is stopped.`, "warning");
    return times >= REPEATS_BEFORE_STOP;
  }

  /** Resolves to the model's answer or its refusal. Any other failure throws. */
  async #answer(turn: TurnSoFar): Promise<Answer> {
    const { inbox, parts } = this.#agent;
    const signal = this.#signal;
    await this.#agent.runWantedCompaction(signal);
    if (shouldCompact(parts) && !this.#isPromptTooLong) await this.#compact("threshold");
    let question = await this.#nextQuestion();
    // Last of all, so that a message which came during a barrier or a compaction is in this request.
    const steering = await inbox.deliver(inbox.next("steer"), signal);
    this.#messages.push(...steering);
    if (steering.some(({ role }) => role === "user")) this.#repeats.reset();

    const triedWindows = new Set<number>();
    let answer = await this.#ask(question, turn);
    while (answer.failure?.kind === "overflow" && (await this.#makeRoom(question.model, triedWindows))) {
      question = await this.#nextQuestion();
      answer = await this.#ask(question, turn);
    }

    if (answer.failure?.kind === "refusal") {
      this.#withdrawPrompt(`${question.model.id} refused to answer: ${answer.errorMessage}`);
    } else if (isBrokenOff(answer)) {
      signal.throwIfAborted();
      throw providerError(answer);
    }
    return answer;
  }

  async #nextQuestion(): Promise<Question> {
    const { parts } = this.#agent;
    const model = parts.model.current ?? (await parts.model.require());
    const basePrompt = await parts.systemPrompt(this.#signal);
    const systemPrompt = this.#adjustPrompt(basePrompt);
    this.#agent.systemPrompt = systemPrompt;
    const tools = parts.host.declaredTools.filter((tool) => parts.offers?.(tool) ?? true);
    return { model, systemPrompt, basePrompt, tools, signal: this.#signal };
  }

  async #ask(question: Question, turn: TurnSoFar): Promise<Answer> {
    this.#signal.throwIfAborted();
    turn.answer = await streamAnswer(this.#agent, question);
    return turn.answer;
  }

  /** Compacts after an overflow, once for each size that the window turns out to have. Says whether it did. */
  async #makeRoom({ id, window }: ChatModel, triedWindows: Set<number>): Promise<boolean> {
    this.#signal.throwIfAborted();
    if (this.#isPromptTooLong) {
      this.#withdrawPrompt(`The prompt is too long for ${id}`);
      return false;
    }
    if (!this.#agent.parts.options.autoCompact || triedWindows.has(window.tokens)) return false;
    const hasRoom = await this.#compact("overflow");
    triedWindows.add(window.tokens);
    return hasRoom;
  }

  get #isPromptTooLong(): boolean {
    const window = this.#agent.parts.model.current?.window.tokens ?? Number.POSITIVE_INFINITY;
    return this.#turns === 1 && this.#promptTokens > window * MAX_PROMPT_SHARE;
  }

  /** Left in the context, it would fail every later prompt too. */
  #withdrawPrompt(reason: string): void {
    const { log, output } = this.#agent.parts;
    log.append({ type: "withdrawal", lastKeptEntryId: this.#entryBefore });
    output.notify(
      `${reason.replace(/\.$/, "")}. The model will not see this prompt again, or what followed it.`,
      "warning",
    );
  }

  /** A compaction that fails has told the user. The run goes on, and does not try again before every turn. */
  async #compact(reason: "threshold" | "overflow"): Promise<boolean> {
    if (reason === "threshold" && this.#compactionFailed) return false;
    // Only `agent_end` wants them, and in a long run they would outweigh the context.
    if (!this.#agent.parts.host.hasHandlers("agent_end")) this.#messages = [];
    try {
      return (await compact(this.#agent.parts, { reason, signal: this.#signal })) !== undefined;
    } catch {
      this.#signal.throwIfAborted();
      this.#compactionFailed = true;
      return false;
    }
  }
}
