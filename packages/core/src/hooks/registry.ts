import type { Disposer } from "../data/extension.ts";
import { PiHostError } from "../errors.ts";
import type { Extension } from "../host/extension.ts";
import { check, expectArgument } from "../support/schema.ts";
import { type Dispatch, type Handler, HookChain } from "./chain.ts";
import type { HookContract, HookKind, HookOutcome } from "./contract.ts";
import { HOOKS, type HookKindOf, type HookName, type HookPayload, isHookName } from "./table.ts";

type DispatchOptions = Pick<Dispatch, "signal" | "seal" | "only">;

/** Every hook of a session, the host's and the extensions' own, known by name. */
export class HookRegistry {
  readonly #chains = new Map<string, HookChain>();

  add(hook: string | HookContract, handler: Handler): Disposer {
    const { name, kind } = contractOf(hook);
    const { handle, order, onError, timeoutMs } = handler;
    expectArgument(typeof handle === "function", `The handler of ${name} must be a function`);
    expectArgument(order === undefined || order === "last", 'The option order must be "last"');
    expectArgument(timeoutMs === undefined || timeoutMs > 0, "The option timeoutMs must be a positive number");
    expectArgument(
      onError === undefined || (onError === "block" && kind !== "observe"),
      'The option onError must be "block", and an observer has nothing to block',
    );
    const chain = this.#chains.get(name) ?? new HookChain();
    this.#chains.set(name, chain);
    return chain.add(handler);
  }

  has(name: string): boolean {
    return (this.#chains.get(name)?.handlers.size ?? 0) > 0;
  }

  namesHandledBy(extension: Extension): string[] {
    const handles = (chain: HookChain): boolean => [...chain.handlers].some((each) => each.extension === extension);
    return [...this.#chains].filter(([, chain]) => handles(chain)).map(([name]) => name);
  }

  /** Calls one of the host's hooks. */
  fire<Name extends HookName>(
    name: Name,
    payload: HookPayload<Name>,
    options?: DispatchOptions,
  ): Promise<HookOutcome<HookKindOf<Name>, HookPayload<Name>>> {
    const event = this.has(name) ? { ...payload, type: name } : payload;
    return this.#dispatch(HOOKS[name], event, options) as Promise<HookOutcome<HookKindOf<Name>, HookPayload<Name>>>;
  }

  /** Calls a hook that an extension defined. */
  async call(hook: HookContract, payload: unknown, signal: AbortSignal): Promise<HookOutcome<HookKind, unknown>> {
    expectArgument(typeof hook === "object" && hook?.event !== undefined, "callHook takes a hook made by defineHook");
    const event = check(hook.event, payload, "invalid_argument", `The event of ${contractOf(hook).name}`);
    return this.#dispatch(hook, event as object, { signal });
  }

  async #dispatch(contract: HookContract, event: object, options: DispatchOptions = {}): Promise<unknown> {
    const chain = this.#chains.get(contract.name);
    const dispatch: Dispatch = { contract, event, ...options };
    if (!chain?.handlers.size) dispatch.event = options.seal ? await options.seal(event) : event;
    else if (contract.streaming) chain.stream(contract, event);
    else await chain.run(dispatch);

    if (contract.kind === "observe") return undefined;
    // A cancelled chain has skipped handlers, so its event must not pass for checked.
    options.signal?.throwIfAborted();
    if (contract.kind === "gate") return dispatch.block ?? { blocked: false, event: dispatch.event };
    if (dispatch.block) throw new PiHostError("hook_blocked", dispatch.block.reason);
    return dispatch.event;
  }
}

function contractOf(hook: string | HookContract): HookContract {
  if (typeof hook === "string") {
    if (isHookName(hook)) return HOOKS[hook];
    throw new PiHostError("unknown_hook", `There is no hook "${hook}". The hooks are ${Object.keys(HOOKS).join(", ")}`);
  }
  expectArgument(typeof hook?.name === "string", "A hook is a name, or a hook made by defineHook");
  expectArgument(!isHookName(hook.name), `${hook.name} is one of the host's hooks; a defined hook needs another name`);
  return hook;
}
