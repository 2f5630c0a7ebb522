import { statSync } from "node:fs";
import type { AssistantMessage } from "@pi-host/core";
import type { ChildConversation, ChildRequest, CompletionRequest } from "@pi-host/core/host";
import { HarnessError } from "../errors.ts";
import type { ChatModel } from "../models/model.ts";
import type { Child } from "./child.ts";
import type { ChildrenParts, Parent } from "./parts.ts";

/** The work that extensions give to models in a session: children, which belong to a prompt, and completions. */
export class Children {
  readonly #parts: ChildrenParts;
  readonly #running = new Map<string, Child>();
  /** The prompt that is being answered. */
  #prompt?: { readonly signal: AbortSignal; started: number };

  constructor(parts: ChildrenParts) {
    this.#parts = parts;
  }

  /** Lets children run while a prompt is answered. Those that are left then are cancelled before its answer goes out. */
  async during<Result>(signal: AbortSignal, answer: () => Promise<Result>): Promise<Result> {
    this.#prompt = { signal, started: 0 };
    try {
      return await answer();
    } finally {
      this.#prompt = undefined;
      if (this.#running.size > 0) await Promise.all([...this.#running.values()].map((child) => child.stop()));
    }
  }

  async open(request: ChildRequest): Promise<ChildConversation> {
    const { id, parentId, depth } = request.agent;
    const [{ Child }, model] = await Promise.all([import("./child.ts"), this.#modelFor(request.model, parentId)]);
    request.signal.throwIfAborted();

    const prompt = this.#prompt;
    const { childDepth, runningChildren, childrenPerPrompt } = this.#parts.main.agent.parts.limits;
    const refuse = (reason: string): HarnessError =>
      new HarnessError("invalid_request", `No subagent was started: ${reason}.`);
    if (!prompt) throw refuse("one can run only while a prompt is being answered");
    if (request.cwd !== undefined && !statSync(request.cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw refuse(`${request.cwd} is not a folder`);
    }
    if (depth > childDepth) throw refuse(`they may be nested only ${childDepth} deep (limits.childDepth)`);
    if (this.#running.size >= runningChildren) {
      throw refuse(`${runningChildren} are running already (limits.runningChildren)`);
    }
    if (prompt.started >= childrenPerPrompt) {
      throw refuse(`this prompt has started ${childrenPerPrompt} already (limits.childrenPerPrompt)`);
    }

    prompt.signal.throwIfAborted();
    const parent = this.#parentFor(parentId);
    const signal = AbortSignal.any([request.signal, prompt.signal]);
    const child = new Child({ ...request, signal }, model, parent, this.#parts);
    prompt.started++;
    this.#running.set(id, child);
    void child.ended.then(() => this.#running.delete(id));
    return child;
  }

  async complete(request: CompletionRequest): Promise<AssistantMessage> {
    const signal = AbortSignal.any([request.signal, this.#prompt?.signal ?? []].flat());
    const [{ complete }, model] = await Promise.all([
      import("./completion.ts"),
      this.#modelFor(request.model, request.agentId),
    ]);
    return complete({ ...request, signal }, model, this.#parentFor(request.agentId), this.#parts);
  }

  /** Says whether that child was running. */
  cancel(id: string): boolean {
    const child = this.#running.get(id);
    child?.abort();
    return child !== undefined;
  }

  #parentFor(childId: string | undefined): Parent {
    const parent = childId === undefined ? this.#parts.main : this.#running.get(childId);
    if (!parent) throw new HarnessError("closed", "The subagent that this call belongs to has ended");
    return parent;
  }

  async #modelFor(named: string | undefined, childId: string | undefined): Promise<ChatModel> {
    return named ? this.#parts.findModel(named) : this.#parentFor(childId).agent.parts.model.require();
  }
}
