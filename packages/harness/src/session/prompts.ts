import { setMaxListeners } from "node:events";
import {
  type Content,
  errorMessage,
  type ProcessScope,
  textOf,
  type Usage,
  type UserMessage,
  untilAborted,
} from "@pi-host/core";
import PQueue from "p-queue";
import type { Agent } from "../agent/agent.ts";
import { Budget } from "../agent/budget.ts";
import { Run, type RunStart } from "../agent/run.ts";
import type { Children } from "../children/children.ts";
import type { PromptLimits, PromptResult, PromptUsage, SteerResult } from "../contract.ts";
import { HarnessError } from "../errors.ts";
import type { SessionExtensions } from "../extensions/session-extensions.ts";
import { isEditorContext, toContent } from "../log/entries.ts";
import { type Commands, commandIn, type TypedCommand } from "./commands.ts";

type StopReason = PromptResult["stopReason"];

/** Who answers a prompt. `nobody` is for an input that a handler has dealt with, or a command that does not exist. */
type Route =
  | { readonly to: "command"; readonly command: TypedCommand }
  | { readonly to: "model"; readonly message: UserMessage }
  | { readonly to: "nobody"; readonly stopReason: "handled" | "command_failed" };

function usedBetween(before: Usage, after: Usage): PromptUsage {
  const used = (kind: keyof PromptUsage): number => after[kind] - before[kind];
  return { input: used("input"), output: used("output"), cacheRead: used("cacheRead"), cacheWrite: used("cacheWrite") };
}

/** A prompt that has not been answered. */
interface OpenPrompt {
  readonly controller: AbortController;
  /** `waiting` until it leads to a run, and `ending` once that run has taken its last message. */
  stage: "waiting" | "running" | "ending";
  /** Resolves when it is no longer `waiting`. */
  readonly decided: PromiseWithResolvers<void>;
  readonly isCommand: boolean;
  readonly limits: PromptLimits;
  /** Made when its turn comes, so that an earlier prompt's cost is not its own. */
  budget?: Budget;
  endTrace?: () => void;
  /** The ids of the steering messages sent to it, which must not get ahead of it. */
  readonly steered: Set<string>;
}

export interface PromptsParts {
  readonly agent: Agent;
  readonly children: Children;
  readonly commands: Commands;
  readonly scope: ProcessScope;
  extensions(): SessionExtensions;
  /** Resolves once the extensions have started, or started again. */
  started(): Promise<void>;
}

/** Takes a session's prompts one at a time: a command, an input that a handler deals with, or a run. */
export class Prompts {
  readonly #parts: PromptsParts;
  readonly #queue = new PQueue({ concurrency: 1 });
  /** Oldest first; the first is the one being answered. */
  readonly #open = new Set<OpenPrompt>();
  /** The extensions that the user has been told of since the last prompt. */
  readonly #toldOfWaiting = new Set<string | undefined>();

  constructor(parts: PromptsParts) {
    this.#parts = parts;
  }

  get isIdle(): boolean {
    return this.#open.size === 0;
  }

  /** Whether a run is under way. A command alone is none. */
  get isRunning(): boolean {
    const [current] = this.#open;
    return current?.stage === "running";
  }

  get budget(): Budget | undefined {
    const [current] = this.#open;
    return current?.budget;
  }

  /** Whether a prompt waits behind the one being answered. */
  get hasNext(): boolean {
    return this.#open.size > 1;
  }

  /** For a message that asks for a turn. No run starts outside a prompt, so the user must know that it waits. */
  tellIfIdle(sender: string | undefined): void {
    if ([...this.#open].some(({ stage }) => stage !== "ending") || this.#toldOfWaiting.has(sender)) return;
    this.#toldOfWaiting.add(sender);
    const text = `A message from ${sender ?? "an extension"} waits for the model. It is sent with your next prompt.`;
    this.#parts.agent.parts.output.notify(text, "info");
  }

  async submit(content: Content[], outerSignal?: AbortSignal, limits: PromptLimits = {}): Promise<PromptResult> {
    const controller = new AbortController();
    const { signal } = controller;
    setMaxListeners(0, signal);
    const cancel = (): void => controller.abort();
    const isCommand = commandIn(content) !== undefined;
    const prompt: OpenPrompt = {
      controller,
      isCommand,
      limits,
      stage: "waiting",
      decided: Promise.withResolvers(),
      steered: new Set(),
    };
    this.#open.add(prompt);
    this.#toldOfWaiting.clear();
    this.#parts.agent.holds.wake();
    outerSignal?.addEventListener("abort", cancel);
    if (outerSignal?.aborted) cancel();
    try {
      // A cancel takes a waiting prompt out of the queue at once. One that has begun must first wind down.
      const waiting = new AbortController();
      const leave = (): void => waiting.abort();
      signal.throwIfAborted();
      signal.addEventListener("abort", leave);
      const answer = (): Promise<PromptResult> => {
        signal.removeEventListener("abort", leave);
        return this.#take(prompt, content);
      };
      return await this.#queue.add(answer, { signal: waiting.signal });
    } catch (error) {
      if (signal.aborted) return { stopReason: "cancelled" };
      const message = this.#parts.scope.redact(errorMessage(error));
      if (error instanceof HarnessError) throw new HarnessError(error.code, message);
      this.#parts.scope.logger("harness").error("A prompt failed", error);
      throw Object.assign(new Error(message), { code: (error as { code?: unknown } | undefined)?.code });
    } finally {
      this.#open.delete(prompt);
      outerSignal?.removeEventListener("abort", cancel);
    }
  }

  async steer(content: Content[]): Promise<SteerResult> {
    if (textOf(content).trim() === "") return { outcome: "promptRequired", reason: "noText" };
    const [prompt] = this.#open;
    if (!prompt || (prompt.isCommand && prompt.stage === "waiting"))
      return { outcome: "promptRequired", reason: "noRunningTurn" };
    // A command is for us, not for the model, and runs only as a prompt.
    const wanted = commandIn(content)?.name;
    if (wanted && this.#parts.commands.has(wanted)) return { outcome: "promptRequired", reason: "noText" };
    const { signal } = prompt.controller;
    const hasEnded = (): boolean => prompt.stage !== "running" || signal.aborted;
    try {
      // An `input` handler may yet deal with the prompt, and then there is no run to steer.
      await untilAborted(prompt.decided.promise, signal);
      const { inbox } = this.#parts.agent;
      const admitted = hasEnded() ? undefined : await inbox.admit(content, signal, "steer");
      const message = admitted && (await inbox.throughHooks(admitted, signal));
      if (hasEnded()) return { outcome: "promptRequired", reason: "turnEnded" };
      if (message) prompt.steered.add(inbox.steer(message));
      return { outcome: "injected" };
    } catch (error) {
      if (signal.aborted) return { outcome: "promptRequired", reason: "turnEnded" };
      throw error;
    }
  }

  /** Cancels the prompt being answered and those behind it. */
  cancel(): void {
    for (const { controller } of this.#open) controller.abort();
  }

  /** Cancels only the prompt being answered, as an extension may: those behind it are the user's. */
  cancelCurrent(): void {
    const [current] = this.#open;
    current?.controller.abort();
  }

  /** Cancels, and resolves when every prompt has its answer or `deadline` aborts. */
  async drain(deadline: AbortSignal): Promise<void> {
    this.cancel();
    await untilAborted(this.#queue.onIdle(), deadline).catch(() => {});
  }

  /** Answers a prompt whose turn has come, within its budget. */
  async #take(prompt: OpenPrompt, content: Content[]): Promise<PromptResult> {
    const { agent, children } = this.#parts;
    const { conversation } = agent.parts.log;
    const before = conversation.usage;
    const budget = new Budget(prompt.limits, () => conversation.usage.cost.total);
    prompt.budget = budget;
    try {
      const stopReason = await children.during(prompt.controller.signal, () => this.#answer(prompt, content));
      if (stopReason === "cancelled") return { stopReason };
      if (stopReason === "handled" || stopReason === "command_failed")
        return { stopReason: budget.reached ?? stopReason };
      const usage = usedBetween(before, conversation.usage);
      // An answer that is whole stays so, even if a handler was refused a request after it.
      if (stopReason !== "max_turn_requests") return { stopReason, usage };
      return { stopReason: budget.reached ?? stopReason, usage };
    } finally {
      this.#open.delete(prompt);
    }
  }

  async #answer(prompt: OpenPrompt, content: Content[]): Promise<StopReason> {
    const { agent, commands, started } = this.#parts;
    const { signal } = prompt.controller;
    try {
      await untilAborted(started(), signal);
      const waitedBefore = new Set(agent.inbox.waiting());
      const route = await this.#route(prompt, content);
      if (route.to === "model") return await this.#runModel(prompt, { prompt: route.message });

      const stopReason = route.to === "command" ? await commands.run(route.command, signal) : route.stopReason;
      // A command gets only the user's words. What was attached to them follows what it sends. An `input` handler
      // that has dealt with a prompt may have done so to keep all of it from the model.
      const rest = route.to === "nobody" && stopReason === "handled" ? [] : content.slice(1);
      const sent = agent.inbox.waiting().filter((each) => !each.fromUser && !waitedBefore.has(each));
      if (sent.some(({ triggerTurn }) => triggerTurn)) {
        const attached = { role: "user", content: rest, timestamp: Date.now() } as const;
        return await this.#runModel(prompt, rest.length > 0 ? { attached } : {});
      }
      this.#keepForNextRun(rest.filter(isEditorContext));
      await agent.inbox.deliverRemarks(signal);
      return stopReason;
    } finally {
      prompt.endTrace?.();
      prompt.stage = "ending";
      prompt.decided.resolve();
    }
  }

  async #route(prompt: OpenPrompt, content: Content[]): Promise<Route> {
    const { agent, commands, extensions } = this.#parts;
    const { signal } = prompt.controller;
    const command = commandIn(content);
    // It may be one that an extension installed a moment ago brings.
    if (command) await extensions().refresh(signal);
    if (command && commands.has(command.name)) return { to: "command", command };

    // A command that starts no run leaves the trace of the last one, for a command that shows it.
    prompt.endTrace = extensions().host.startTrace();
    const message = await agent.inbox.admit(content, signal);
    if (!message) return { to: "nobody", stopReason: "handled" };
    if (!command || command.name.includes("/")) return { to: "model", message };

    // It may be a command of a server that is still starting, and the run would wait for that anyway.
    await extensions().host.waitForBarriers(signal);
    signal.throwIfAborted();
    if (commands.has(command.name)) return { to: "command", command };
    if (commands.refusesAsUnknown(command.name, toContent(message.content))) {
      return { to: "nobody", stopReason: "command_failed" };
    }
    return { to: "model", message };
  }

  /** An editor sends its rules once, even with a prompt that the model never sees. */
  #keepForNextRun(context: Content[]): void {
    if (context.length === 0) return;
    const timestamp = Date.now();
    const message = {
      role: "custom",
      customType: "editor-context",
      content: context,
      display: false,
      timestamp,
    } as const;
    this.#parts.agent.inbox.fromExtension({ message, deliverAs: "nextTurn", triggerTurn: false }, { isBusy: false });
  }

  async #runModel(prompt: OpenPrompt, start: RunStart): Promise<StopReason> {
    const { agent, extensions } = this.#parts;
    const { signal } = prompt.controller;
    const { model, output } = agent.parts;
    signal.throwIfAborted();
    if (prompt.limits.maxCost !== undefined && model.current?.hasPrices === false) {
      const advice = 'Give it a "cost" in models.json, or limit the turns.';
      output.notify(`${model.current.id} has no prices, so the cost limit cannot stop it. ${advice}`, "warning");
    }
    prompt.endTrace ??= extensions().host.startTrace();
    prompt.stage = "running";
    prompt.decided.resolve();
    const stopReason = await new Run(agent, signal, prompt.steered).complete(start, () => {
      prompt.stage = "ending";
      const isLeft = agent.inbox
        .waiting()
        .some((each) => each.triggerTurn && !each.fromUser && each.deliverAs !== "nextTurn");
      if (isLeft && !signal.aborted) this.tellIfIdle(undefined);
    });
    return signal.aborted ? "cancelled" : stopReason;
  }
}
