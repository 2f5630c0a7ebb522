import { setMaxListeners } from "node:events";
import {
  type AgentStopReason,
  type Content,
  type ContextUsage,
  errorMessage,
  type ModelInfo,
  oneLine,
  PiHostError,
  sumUsage,
  textOf,
  type Usage,
} from "@pi-host/core";
import type { ChildConversation, ChildRequest, ToolCallSteps } from "@pi-host/core/host";
import { Agent } from "../agent/agent.ts";
import { contextUsageOf } from "../agent/context-usage.ts";
import type { AgentParts } from "../agent/parts.ts";
import { Run } from "../agent/run.ts";
import type { ChildEnding } from "../contract.ts";
import { toContent } from "../log/entries.ts";
import type { ChatModel } from "../models/model.ts";
import { createChildLog } from "./child-log.ts";
import type { ChildrenParts, Parent } from "./parts.ts";

const MAX_ERROR_LENGTH = 500;
const ROLE =
  "You are a subagent of a coding agent. Do the task that you are given, and nothing else. Nobody can answer your questions. Only your last message is passed on, so make it a complete and brief report: what you found or changed, with paths, and what you could not do.";

/** A run with a conversation of its own: the main conversation's turn loop, with other parts. */
export class Child implements ChildConversation, Parent {
  readonly agent: Agent;
  readonly model: ModelInfo;
  readonly cwd?: string;
  readonly children: Set<Child> = new Set();
  usage: Usage = sumUsage();
  readonly #request: ChildRequest;
  readonly #parent: Parent;
  readonly #session: AgentParts;
  readonly #budget: ChildrenParts["budget"];
  readonly #controller = new AbortController();
  readonly #signal: AbortSignal;
  readonly #ended = Promise.withResolvers<void>();
  /** The ids of the entries that its context began with. */
  readonly #inherited: ReadonlySet<string>;
  #turns = 0;
  #running?: Promise<unknown>;
  #stopReason: AgentStopReason = "end_turn";
  #ending?: Promise<void>;

  constructor(request: ChildRequest, model: ChatModel, parent: Parent, parts: ChildrenParts) {
    this.model = model.info;
    this.cwd = request.cwd;
    this.#request = request;
    this.#parent = parent;
    this.#session = parts.main.agent.parts;
    this.#budget = parts.budget;
    this.#signal = AbortSignal.any([request.signal, this.#controller.signal]);
    setMaxListeners(0, this.#signal);
    this.agent = new Agent(this.#agentParts(model));
    this.#inherited = new Set(this.agent.parts.log.conversation.items.map(({ entryId }) => entryId));

    const { id, parentId, ...identity } = request.agent;
    const start = { ...identity, parentChildId: parentId, extension: request.extension, model: model.id };
    this.#session.log.append({ type: "child", childId: id, step: "start", ...start });
    this.#session.output.update({ type: "child_started", child: request.agent });
    parent.children?.add(this);
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  get toolCalls(): ToolCallSteps {
    return this.agent.toolCalls;
  }

  get contextUsage(): ContextUsage | undefined {
    return contextUsageOf(this.agent.parts);
  }

  get isSpent(): boolean {
    const { maxCost } = this.#request;
    const { total } = this.usage.cost;
    return (maxCost !== undefined && total > 0 && total >= maxCost) || this.#parent.isSpent === true;
  }

  spend(usage: Usage): void {
    this.usage = sumUsage(this.usage, usage);
    this.#parent.spend(usage);
  }

  async run(content: Content[]): Promise<{ text: string; stopReason: AgentStopReason }> {
    const signal = this.#signal;
    signal.throwIfAborted();
    const prompt = { role: "user", content, timestamp: Date.now() } as const;
    const running = new Run(this.agent, signal, new Set()).complete({ prompt }, () => {});
    this.#running = running;
    const stopReason = await running.finally(() => signal.throwIfAborted());

    const isSpent = this.isSpent || this.#budget()?.isSpent;
    this.#stopReason = stopReason === "max_turn_requests" && isSpent ? "max_cost" : stopReason;
    return { text: stopReason === "refusal" ? "" : this.#lastWords(), stopReason: this.#stopReason };
  }

  /** The text of its last answer that has any. What it inherited is not its own. */
  #lastWords(): string {
    const own = this.agent.parts.log.conversation.items.filter(({ entryId }) => !this.#inherited.has(entryId));
    const texts = own.map(({ message }) => (message.role === "assistant" ? textOf(message.content) : ""));
    return texts.findLast((text) => text.trim() !== "") ?? "";
  }

  send(text: string): void {
    if (this.#ending) throw new PiHostError("too_late", "That subagent has ended");
    const message = { role: "user", content: text, timestamp: Date.now() } as const;
    this.agent.inbox.fromExtension({ message, deliverAs: "steer", triggerTurn: true }, { isBusy: true });
  }

  abort(): void {
    this.#controller.abort(new DOMException("The subagent was cancelled", "AbortError"));
  }

  /** Cancels it, and resolves when it has ended. */
  async stop(): Promise<void> {
    this.abort();
    await Promise.allSettled([this.#running]);
    await this.end(this.#signal.reason);
  }

  end(error?: unknown): Promise<void> {
    this.#ending ??= this.#end(error);
    return this.#ending;
  }

  async #end(error: unknown): Promise<void> {
    const { log, output, redact } = this.#session;
    const childId = this.#request.agent.id;
    let ending: ChildEnding = { stopReason: this.#stopReason };
    if (error !== undefined && this.#signal.aborted) ending = { stopReason: "cancelled" };
    else if (error !== undefined) {
      ending = { stopReason: "error", error: oneLine(redact(errorMessage(error)), MAX_ERROR_LENGTH) };
    }
    await Promise.all([...this.children].map((child) => child.stop()));
    try {
      log.append({ type: "child", childId, step: "end", ...ending });
    } catch {
      // A replay then shows it as interrupted, and the parent's next entry tells the user of the fault.
    }
    output.update({ type: "child_ended", childId, ...ending });
    this.#parent.children?.delete(this);
    this.#ended.resolve();
  }

  #agentParts(model: ChatModel): AgentParts {
    const session = this.#session;
    const parent = this.#parent.agent;
    const { agent, host, system, context, maxTurns = session.limits.turnsPerPrompt } = this.#request;
    const inherits = context === "inherit";
    const { cwd } = this;
    const keepsPrompt = inherits && system === undefined && cwd === this.#parent.cwd;
    const conversation = parent.parts.log.conversation.forChild({ inherits });
    // With its parent's opening, its first request is read from the provider's cache.
    if (keepsPrompt && !this.#request.isNarrowed) {
      conversation.briefing = parent.parts.log.conversation.briefing;
    }
    const update: AgentParts["output"]["update"] = (update) =>
      session.output.update({ type: "child_update", childId: agent.id, update });

    return {
      host,
      log: createChildLog(session.log, agent.id, conversation, (usage) => this.spend(usage)),
      model: {
        current: model,
        thinkingLevel: session.model.thinkingLevel,
        require: async () => model,
        find: (id) => session.model.find(id),
      },
      output: { update, notify: (text, level) => session.output.notify(`${agent.label}: ${text}`, level) },
      limits: session.limits,
      settings: session.settings,
      options: session.options,
      cacheKey: inherits ? parent.parts.cacheKey : `${session.cacheKey}-children`,
      authorize: session.authorize,
      offers: session.offers,
      redact: session.redact,
      async systemPrompt(signal) {
        if (keepsPrompt) return parent.systemPrompt || parent.parts.systemPrompt(signal);
        // The sections tell of tools, skills and the project, which a child without tools cannot use.
        if (host.declaredTools.length === 0) return system ?? ROLE;
        const tools = host.declaredTools.filter((tool) => session.offers?.(tool) ?? true).map(({ name }) => name);
        return session.systemPrompt(signal, { role: system ?? ROLE, cwd, tools });
      },
      runOpened: (content) => update({ type: "user_message", content: toContent(textOf(content)) }),
      takeTurn: () => this.#turns < maxTurns && !this.isSpent && session.takeTurn?.() !== false,
      beforeTurn: async () => void this.#turns++,
    };
  }
}
