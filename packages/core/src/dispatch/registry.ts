import type { HookHandler, ToolHookOptions } from "../api/hooks.ts";
import { EFFECT_KINDS } from "../data/effects.ts";
import type { Disposer } from "../data/extension.ts";
import { toolMatcher } from "../data/tool-selector.ts";
import { PiHostError } from "../errors.ts";
import type { HookContract, HookKind, HookOutcome } from "../hooks/contract.ts";
import type { ToolEvent } from "../hooks/events.ts";
import { type FiredHook, HOOKS, type HookName, type HookPayload, hostRulesOf, isHookName } from "../hooks/table.ts";
import type { Extension } from "../host/extension.ts";
import { currentInvocation } from "../host/invocation.ts";
import { MissedDeadlines } from "../host/missed-deadlines.ts";
import { check, expectArgument } from "../support/schema.ts";
import { HookChain } from "./chain.ts";
import type { Dispatch, DispatchOptions, Hook, Kind } from "./dispatch.ts";
import { gateKind } from "./kinds/gate.ts";
import { observeKind } from "./kinds/observe.ts";
import { transformKind } from "./kinds/transform.ts";
import { voteKind } from "./kinds/vote.ts";

const KINDS: Readonly<Record<HookKind, Kind>> = {
  observe: observeKind,
  transform: transformKind,
  gate: gateKind,
  vote: voteKind,
};

/** Every hook of a session, the host's and the extensions' own, known by name. */
export class HookRegistry {
  readonly #chains = new Map<string, HookChain>();

  add(
    extension: Extension,
    named: string | HookContract,
    handle: HookHandler<object, unknown>,
    options?: ToolHookOptions,
  ): Disposer {
    const { contract, host } = typeof named === "string" ? hostHook(named) : definedHook(named);
    const { name, kind } = contract;
    const { tool, effect, ...common } = options ?? {};
    const { order, onError, timeoutMs } = common;
    expectArgument(typeof handle === "function", `The handler of ${name} must be a function`);
    expectArgument(order === undefined || order === "last", 'The option order must be "last"');
    expectArgument(timeoutMs === undefined || timeoutMs > 0, "The option timeoutMs must be a positive number");
    expectArgument(
      onError === undefined ||
        (onError === "block" && kind !== "observe") ||
        (onError === "skip" && kind === "transform"),
      'The option onError must be "block", or "skip" for a transform. An observer has nothing to block',
    );
    const picksCalls = tool !== undefined || effect !== undefined;
    expectArgument(
      !picksCalls || !!host?.aboutTool,
      `${name} is not about a tool call, so it has no option ${tool === undefined ? "effect" : "tool"}`,
    );
    const wantsCall = picksCalls ? callMatcher({ tool, effect }) : undefined;

    if (host && kind === "transform" && onError === "block") extension.session.trace.hasRedactor = true;
    const chain = this.#chains.get(name) ?? new HookChain();
    this.#chains.set(name, chain);
    return chain.add({
      ...common,
      extension,
      handle,
      wantsCall,
      toolNames: [tool ?? []].flat(),
      missed: new MissedDeadlines(extension, `its handler of ${name}`),
    });
  }

  has(name: string): boolean {
    return (this.#chains.get(name)?.handlers.size ?? 0) > 0;
  }

  /** Whether a handler of this transform must not fail open, which is how a redactor declares itself. */
  hasRedactor(name: HookName, call?: ToolEvent): boolean {
    const handlers = [...(this.#chains.get(name)?.handlers ?? [])];
    return handlers.some(({ onError, wantsCall }) => onError === "block" && (!call || !wantsCall || wantsCall(call)));
  }

  /** The tools that handlers of these hooks have picked with the option `tool`. */
  toolsPickedIn(names: readonly HookName[]): { extension: Extension; toolName: string }[] {
    return names
      .flatMap((name) => [...(this.#chains.get(name)?.handlers ?? [])])
      .flatMap(({ extension, toolNames }) => toolNames.map((toolName) => ({ extension, toolName })));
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
  ): Promise<FiredHook<Name>> {
    const event = this.has(name) ? { ...payload, type: name } : payload;
    return this.#run(hostHook(name), event, options) as Promise<FiredHook<Name>>;
  }

  /** Calls a hook that an extension defined. */
  async call(contract: HookContract, payload: unknown, signal: AbortSignal): Promise<HookOutcome<HookKind, unknown>> {
    expectArgument(contract?.event !== undefined, "callHook takes a hook made by defineHook");
    const hook = definedHook(contract);
    const event = check(contract.event, payload, "invalid_argument", `The event of ${contract.name}`);
    const caller = currentInvocation();
    return this.#run(hook, event as object, { signal, origin: caller?.isFinished ? undefined : caller?.origin });
  }

  async #run({ contract, kind, host }: Hook, event: object, options?: DispatchOptions): Promise<unknown> {
    const chain = this.#chains.get(contract.name);
    const dispatch: Dispatch = { contract, kind, host, event, ...options };
    if (!chain?.handlers.size) {
      if (kind.beforeLast) await kind.beforeLast(dispatch);
    } else if (contract.streaming) chain.stream(dispatch);
    else await chain.run(dispatch);
    return kind.outcome(dispatch);
  }
}

function callMatcher({ tool, effect }: ToolHookOptions): (call: ToolEvent) => boolean {
  const wantsTool = tool === undefined ? () => true : toolMatcher(tool, "The option tool");
  if (effect === undefined) return ({ toolName }) => wantsTool(toolName);
  const kinds = [effect].flat();
  expectArgument(
    kinds.length > 0 && kinds.every((kind) => EFFECT_KINDS.includes(kind)),
    `The option effect takes ${EFFECT_KINDS.join(", ")} or a list of those, not ${JSON.stringify(effect)}`,
  );
  return ({ toolName, effects }) => wantsTool(toolName) && kinds.some((kind) => effects[kind].length > 0);
}

function hostHook(name: string): Hook {
  if (!isHookName(name)) {
    throw new PiHostError("unknown_hook", `There is no hook "${name}". The hooks are ${Object.keys(HOOKS).join(", ")}`);
  }
  const contract = HOOKS[name];
  return { contract, kind: KINDS[contract.kind], host: hostRulesOf(name) };
}

function definedHook(contract: HookContract): Hook {
  expectArgument(typeof contract?.name === "string", "A hook is a name, or a hook made by defineHook");
  const { name } = contract;
  expectArgument(!isHookName(name), `${name} is one of the host's hooks; a defined hook needs another name`);
  return { contract, kind: KINDS[contract.kind] };
}
