import PQueue from "p-queue";
import { AsyncSeriesBailHook } from "tapable";
import type { HookHandler, HookOptions } from "../api/hooks.ts";
import type { Disposer } from "../data/extension.ts";
import { PiHostError } from "../errors.ts";
import { CallContext } from "../host/context.ts";
import type { Extension } from "../host/extension.ts";
import { invoke, type Outcome } from "../host/invoke.ts";
import { copyData, isThenable } from "../support/plain-data.ts";
import { check } from "../support/schema.ts";
import type { GateVerdict, HookContract } from "./contract.ts";
import { gateResultSchema } from "./table.ts";

export interface Handler extends HookOptions {
  readonly extension: Extension;
  readonly handle: HookHandler<object, unknown>;
}

type Block = Extract<GateVerdict<never>, { blocked: true }>;

/** One call of a hook, as it passes from handler to handler. */
export interface Dispatch {
  readonly contract: HookContract;
  readonly signal?: AbortSignal;
  /** Makes a gate's event final, between the ordinary handlers and the last ones. */
  readonly seal?: (event: object) => Promise<object>;
  /** Skips the handlers of every other extension. */
  readonly only?: Extension;
  event: object;
  block?: Block;
}

/** tapable runs lower stages first. A stage is the extension's place in the load order, plus this for last handlers. */
const LAST_STAGE = 2 ** 30;

/** The handlers of one hook. tapable orders and runs them; this adds owners, deadlines, checks and removal. */
export class HookChain {
  readonly handlers: Set<Handler> = new Set();
  readonly #backlogs = new WeakMap<Handler, PQueue>();
  #compiled?: AsyncSeriesBailHook<[Dispatch], true | undefined>;

  add(handler: Handler): Disposer {
    this.handlers.add(handler);
    this.#compiled = undefined;
    return () => {
      this.handlers.delete(handler);
      this.#compiled = undefined;
    };
  }

  /** Runs the handlers in order, until one blocks or stops the chain or the dispatch is cancelled. */
  async run(dispatch: Dispatch): Promise<void> {
    // tapable cannot remove a tap, so a change of handlers builds a new hook.
    this.#compiled ??= this.#compile();
    await this.#compiled.promise(dispatch);
  }

  /** Hands the event to each handler's own queue and waits for none, so that a slow one slows only itself. */
  stream(contract: HookContract, liveEvent: object): void {
    const event = copyData(liveEvent);
    for (const handler of this.handlers) {
      const backlog = this.#backlogs.get(handler) ?? new PQueue({ concurrency: 1 });
      this.#backlogs.set(handler, backlog);
      if (backlog.size < handler.extension.session.limits.streamBacklog) {
        void backlog.add(() => this.#step(handler, { contract, event }));
      } else {
        handler.extension.report(`is too slow for ${contract.name} and misses some of its events`);
      }
    }
  }

  #compile(): AsyncSeriesBailHook<[Dispatch], true | undefined> {
    const hook = new AsyncSeriesBailHook<[Dispatch], true | undefined>(["dispatch"]);
    for (const handler of this.handlers) {
      const stage = handler.extension.order + (handler.order === "last" ? LAST_STAGE : 0);
      hook.tapPromise({ name: handler.extension.name, stage }, (dispatch) => this.#step(handler, dispatch));
    }
    hook.tapPromise({ name: "seal", stage: LAST_STAGE - 1 }, async (dispatch) => {
      if (dispatch.seal) dispatch.event = await dispatch.seal(dispatch.event);
      return undefined;
    });
    return hook;
  }

  /** Calls one handler. Resolves to `true` to end the chain. */
  async #step(handler: Handler, dispatch: Dispatch): Promise<true | undefined> {
    const { extension } = handler;
    const { contract, signal, only = extension } = dispatch;
    if (!this.handlers.has(handler) || only !== extension) return undefined;
    const timeoutMs = handler.timeoutMs ?? contract.timeoutMs ?? extension.session.limits.handlerMs;
    // Its own copy, so that a handler which fails or overruns has changed nothing. A sealed event needs no copy.
    const sealed = dispatch.seal !== undefined && handler.order === "last";
    const event = sealed ? dispatch.event : copyData(dispatch.event);

    const called = invoke(extension, { signal, timeoutMs }, (call) =>
      handler.handle(event, new CallContext(extension, call)),
    );
    let outcome: Outcome<unknown> = isThenable(called) ? await called : called;
    if (signal?.aborted) return true;
    if (outcome.status === "done") {
      try {
        return applyResult(dispatch, handler, event, outcome.value) || undefined;
      } catch (error) {
        outcome = { status: "failed", error };
      }
    }

    const reason =
      outcome.status === "failed"
        ? extension.report(`failed in ${contract.name}`, outcome.error)
        : `Extension ${extension.name} ended during ${contract.name}`;
    if (contract.kind !== "gate" && handler.onError !== "block") return undefined;
    dispatch.block = { blocked: true, by: extension.name, reason };
    return true;
  }
}

/** Applies a handler's result by the hook's kind, and says whether the chain ends. Throws when its shape is wrong. */
function applyResult(dispatch: Dispatch, handler: Handler, handlersEvent: object, result: unknown): boolean {
  const by = handler.extension.name;
  const { contract } = dispatch;
  if (contract.kind === "observe") return false;
  if (contract.kind === "gate") dispatch.event = handlersEvent;
  if (result == null) return false;

  const subject = "it returned the wrong shape";
  const checked = contract.result ? check(contract.result, result, "invalid_result", subject) : result;
  if (contract.kind === "transform") {
    // A schema drops a key that it does not know. From a redactor, such a slip would let the secret through.
    const isIgnored = (key: string): boolean => !(key in Object(checked)) && !(key in handlersEvent);
    const ignored = handler.onError === "block" && typeof result === "object" && Object.keys(result).find(isIgnored);
    if (ignored) throw new PiHostError("invalid_result", `${subject}: there is no field ${ignored}`);
    dispatch.event = (contract.fold?.(dispatch.event, checked) ?? merge(dispatch.event, checked)) as object;
    return contract.stops?.(dispatch.event) ?? false;
  }

  const { block, reason, terminate } = check(gateResultSchema, checked, "invalid_result", subject);
  if (block)
    dispatch.block = { blocked: true, by, reason: reason || `Blocked by ${by}`, ...(terminate && { terminate }) };
  return block === true;
}

function merge(event: object, result: unknown): object {
  return {
    ...event,
    ...Object.fromEntries(Object.entries(result as object).filter(([, value]) => value !== undefined)),
  };
}
