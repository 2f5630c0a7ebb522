import { setMaxListeners } from "node:events";
import { currentFrame, type Frame } from "./attribution.ts";
import type { Extension } from "./extension.ts";
import { MAIN_CONVERSATION, type Origin } from "./origin.ts";

/** What a call into an extension is made for. */
export interface Purpose {
  /** The registration that is called. While one of its calls waits for an answer, the clocks of all of them stop. */
  readonly handler?: object;
  readonly origin?: Origin;
  /** The tool call that it runs. */
  readonly toolCallId?: string;
}

/** One call into an extension. The async context carries it, so that what the call starts knows its caller. */
export class Invocation implements Frame {
  readonly author: Extension;
  backlog?: object = currentFrame()?.backlog;
  readonly origin: Origin;
  readonly toolCallId?: string;
  /** For the trace: what the call says that it stands for, and how long it took. */
  label?: string;
  ms = 0;
  readonly #handler?: object;
  #caller?: Invocation = currentInvocation();
  #finished = false;
  /** Most handlers never ask for their signal, so it is made on demand. */
  #controller?: AbortController;

  constructor(extension: Extension, { handler, origin = MAIN_CONVERSATION, toolCallId }: Purpose) {
    this.author = extension;
    this.origin = origin;
    this.toolCallId = toolCallId;
    this.#handler = handler;
    if (extension.identity.sandboxed) extension.sandboxedCalls.add(this);
  }

  get signal(): AbortSignal {
    return this.#made().signal;
  }

  get isFinished(): boolean {
    return this.#finished;
  }

  /** The folder of a tool's own code, where that is a child's. A handler serves the whole session, and has `ctx.cwd`. */
  get toolFolder(): string | undefined {
    return this.#handler ? undefined : this.origin.child?.cwd;
  }

  /** The origin of a completion or a child that this call starts. */
  originOfWork(): Origin {
    const { callers, starters } = this.origin;
    return {
      ...this.origin,
      isAside: true,
      callers: [...callers, this.author.identity],
      starters: this.#handler ? [...starters, this.#handler] : starters,
    };
  }

  abort(reason: unknown): void {
    this.#made().abort(reason);
  }

  finish(): void {
    this.#finished = true;
    // A timer that the call left behind keeps it in memory, but need not keep its callers.
    this.#caller = undefined;
    this.backlog = undefined;
    if (this.author.identity.sandboxed) this.author.sandboxedCalls.delete(this);
    this.author.session.clock.review();
  }

  /** Stops the clocks of this call and of its callers during a wait that is not their doing, such as a model's answer. */
  offTheClock<Value>(wait: () => Promise<Value>): Promise<Value> {
    return this.author.session.clock.stoppedDuring(wait, (owners) => this.addWaiting(owners));
  }

  /** Adds the owners of the timers that stand still while this call waits. */
  addWaiting(owners: Set<object>): void {
    if (owners.has(this)) return;
    if (!this.#finished) {
      owners.add(this);
      // The calls of one handler may queue behind each other, to ask the user one thing at a time.
      if (this.#handler) owners.add(this.#handler);
      this.#caller?.addWaiting(owners);
    }
    if (this.author.identity.sandboxed) this.author.addWaiting(owners);
  }

  #made(): AbortController {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
    }
    return this.#controller;
  }
}

/** The call that started the running code. It may have finished since. */
export function currentInvocation(): Invocation | undefined {
  const frame = currentFrame();
  return frame instanceof Invocation ? frame : undefined;
}

/** Where `pi`'s relative paths start. They follow a child's tool, so that it acts where its `effects` were judged. */
export function currentFolder(extension: Extension): string {
  return currentInvocation()?.toolFolder ?? extension.session.bridge.cwd;
}
