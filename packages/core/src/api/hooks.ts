import type { EffectKind } from "../data/effects.ts";
import type { Disposer } from "../data/extension.ts";
import type { ToolSelector } from "../data/tool-inputs.ts";
import type { HookContract, HookKind, HookOutcome } from "../hooks/contract.ts";
import type { ExactResult, InferKeys, ToolHookEvent, ToolHookName } from "../hooks/handler-types.ts";
import type { HookName, HookResult } from "../hooks/table.ts";
import type { ExtensionContext } from "./context.ts";

/** A hook handler. It gets its own copy of the event; returning nothing changes nothing. */
export type HookHandler<Event, Result> = (
  event: Event,
  ctx: ExtensionContext,
) => Result | void | Promise<Result | void>;

export interface HookOptions {
  /** Replaces the hook's deadline for this handler. */
  timeoutMs?: number;
  /** Runs after the other handlers. A last `tool_call` gate sees the final, frozen arguments. */
  order?: "last";
  /**
   * What a transform's failure does. `"block"` is for a redactor: the step that it guards fails too. `"skip"` only drops
   * its change. That is the default, except in `tool_result`, where the result is withheld.
   */
  onError?: "block" | "skip";
  /** Also runs for the runs, turns and messages of children. `ctx.agent` says which. */
  children?: boolean;
}

/** The options of a hook about a tool call. */
export interface ToolHookOptions<Tool = ToolSelector> extends HookOptions {
  /** Runs the handler only for these tools, and types `input` or `args` from `ToolInputs`. */
  tool?: Tool;
  /** Runs the handler only for calls that have this effect, or one of these, whatever their tool. */
  effect?: EffectKind | readonly EffectKind[];
}

/** Messages between the extensions of one session. Nothing is awaited or checked; for that, define a hook. */
export interface EventBus {
  /**
   * Sends `data` to every listener of `channel`.
   * @keywords publish, broadcast, bus
   * @tasks send an event to other extensions
   * @example
   * pi.events.emit("build:done", { ok: true });
   */
  emit(channel: string, data?: unknown): void;
  /**
   * Listens to `channel`.
   * @keywords subscribe, receive, bus
   * @example
   * pi.events.on("build:done", (data) => pi.log.info(JSON.stringify(data)));
   */
  on(channel: string, listener: (data: unknown) => void | Promise<void>): Disposer;
}

/** Watching, changing and blocking what the agent does. */
export interface HooksAPI {
  /**
   * Handles one of the host's hooks. Handlers run in load order. On a hook about a tool call, the option `tool` picks
   * the tools and types their arguments, and the option `effect` picks calls by what they do.
   * @keywords event, listen, subscribe, handler, intercept
   * @tasks react to what the agent does; run a handler last
   * @example
   * pi.on("tool_call", ({ input }) => ({ block: input.path.endsWith(".lock") }), { tool: ["write", "edit"] });
   */
  on<
    Name extends HookName,
    const Tool extends Name extends ToolHookName ? ToolSelector : never = never,
    Keys extends PropertyKey = never,
  >(
    hook: Name,
    handler: HookHandler<ToolHookEvent<Name, Tool>, HookResult<Name> | InferKeys<Keys>> & ExactResult<Name, Keys>,
    options?: ToolHookOptions<Tool>,
  ): Disposer;
  /** Handles a hook that an extension made with `defineHook`. */
  on<Event, Result>(
    hook: HookContract<HookKind, Event, Result>,
    handler: HookHandler<NoInfer<Event>, NoInfer<Result>>,
    options?: HookOptions,
  ): Disposer;

  /**
   * Runs the handlers of a hook made with `defineHook`, under the same checks and failure rules as the host's.
   * @keywords fire, dispatch, trigger, custom
   * @tasks run my own hook
   * @example
   * const deploy = defineHook({ name: "deploy:before", kind: "gate", event: z.object({ target: z.string() }) });
   * const verdict = await pi.callHook(deploy, { target: "production" });
   */
  callHook<Kind extends HookKind, Event, Result>(
    hook: HookContract<Kind, Event, Result>,
    event: NoInfer<Event>,
    options?: { signal?: AbortSignal },
  ): Promise<HookOutcome<Kind, Event>>;

  /**
   * Messages between the extensions of this session.
   * @keywords bus, pubsub, communicate, channel
   * @tasks send data to another extension
   */
  readonly events: EventBus;
}
