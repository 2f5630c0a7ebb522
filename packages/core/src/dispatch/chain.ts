import { AsyncSeriesBailHook } from "tapable";
import type { Disposer } from "../data/extension.ts";
import type { ToolEvent } from "../hooks/events.ts";
import { copyData } from "../support/plain-data.ts";
import { callHandler, deadlineOf, hearsOf } from "./call-handler.ts";
import type { Dispatch, Handler } from "./dispatch.ts";

/** tapable runs lower stages first. A stage is the extension's place in the load order, plus this for last handlers. */
const LAST_STAGE = 2 ** 30;

/** Each step that answers at once deepens the stack. */
const MAX_STEPS_IN_ONE_GO = 100;

type Compiled = AsyncSeriesBailHook<[Dispatch], true | undefined>;

/** The handlers of one hook. tapable orders and runs them; this adds selection and removal. */
export class HookChain {
  readonly handlers: Set<Handler> = new Set();
  #compiled?: Compiled;

  add(handler: Handler): Disposer {
    this.handlers.add(handler);
    this.#compiled = undefined;
    return () => {
      this.handlers.delete(handler);
      this.#compiled = undefined;
    };
  }

  /** Runs the handlers in order, until one blocks or stops the chain or the dispatch is cancelled. */
  run(dispatch: Dispatch): Promise<unknown> {
    // tapable cannot remove a tap, so a change of handlers builds a new hook.
    this.#compiled ??= this.#compile();
    return this.#compiled.promise(dispatch);
  }

  /** Puts the event in each extension's backlog and waits for none, so that a slow one does not slow the stream. */
  stream(live: Dispatch): void {
    const wanting = [...this.handlers].filter((handler) => this.#wants(handler, live));
    if (wanting.length === 0) return;
    const dispatch = { ...live, signal: undefined, event: copyData(live.event) };
    for (const handler of wanting) {
      const { extension } = handler;
      if (extension.backlog.size < extension.session.limits.streamBacklog) {
        extension.backlog.add(() => this.#wants(handler, dispatch) && callHandler(handler, dispatch));
      } else {
        extension.report(`is too slow for ${dispatch.contract.name} and misses some of its events`);
      }
    }
  }

  #compile(): Compiled {
    const hook: Compiled = new AsyncSeriesBailHook(["dispatch"]);
    for (const handler of this.handlers) {
      const stage = handler.extension.order + (handler.order === "last" ? LAST_STAGE : 0);
      const step = (dispatch: Dispatch): unknown => this.#step(handler, dispatch);
      const isLong = this.handlers.size > MAX_STEPS_IN_ONE_GO;
      tap(hook, handler.extension.name, stage, isLong ? async (dispatch) => step(dispatch) : step);
    }
    tap(hook, "before the last handlers", LAST_STAGE - 1, (dispatch) => dispatch.kind.beforeLast?.(dispatch));
    return hook;
  }

  #wants(handler: Handler, dispatch: Dispatch): boolean {
    const { event, only = handler.extension } = dispatch;
    if (!this.handlers.has(handler) || handler.missed.tooMany || only !== handler.extension) return false;
    return hearsOf(handler, dispatch) && (handler.wantsCall?.(event as ToolEvent) ?? true);
  }

  /** Says whether the chain ends. */
  #step(handler: Handler, dispatch: Dispatch): boolean | Promise<boolean> {
    if (!this.#wants(handler, dispatch)) return false;
    if (dispatch.host && handler.extension.backlog.holdsUp) return this.#stepAfterBacklog(handler, dispatch);
    return (dispatch.kind.call ?? callHandler)(handler, dispatch);
  }

  async #stepAfterBacklog(handler: Handler, dispatch: Dispatch): Promise<boolean> {
    const { extension } = handler;
    const inTime = await extension.backlog.catchUp(deadlineOf(handler, dispatch), dispatch.signal);
    if (!inTime) extension.report("is so far behind with its events that it gets some out of order");
    return this.#wants(handler, dispatch) && (dispatch.kind.call ?? callHandler)(handler, dispatch);
  }
}

/** With a callback and not a promise, so that handlers which answer at once run in one go. */
function tap(hook: Compiled, name: string, stage: number, step: (dispatch: Dispatch) => unknown): void {
  hook.tapAsync({ name, stage }, (dispatch, next) => {
    const done = (endsChain: unknown): void => next(null, endsChain ? true : undefined);
    let result: unknown;
    try {
      result = step(dispatch);
    } catch (error) {
      return next(error as Error);
    }
    if (result instanceof Promise) result.then(done, next);
    else done(result);
  });
}
