import type { DeclaredEffects } from "../data/effects.ts";
import type { ToolAnnotations, ToolCard, ToolInfo, ToolOutcome, ToolResult } from "../data/tool.ts";
import type { HookName, HookNameOfKind, HookPayload } from "../hooks/table.ts";
import type { PreparedToolCall, ToolCall } from "./harness-bridge.ts";

/** A call that will not run. */
export interface ToolRefusal {
  readonly outcome: "invalid" | "blocked" | "denied" | "cancelled";
  /** What the model reads. */
  readonly reason: string;
  readonly terminate?: boolean;
}

/** A tool that no extension has registered, because another agent has it and runs it. */
export interface ForeignTool {
  /** What hooks see as `owner`, such as that agent's name. */
  readonly owner: string;
  readonly annotations?: ToolAnnotations;
  /** The call's folder, if that is not the conversation's. */
  readonly cwd?: string;
  /** Asked again whenever a gate changes the arguments. Throwing refuses the call. */
  effects?(input: Readonly<Record<string, unknown>>): DeclaredEffects | undefined;
  card?(input: Readonly<Record<string, unknown>>): ToolCard;
}

/** A call that has passed its gates and its permission. The first `run` or `refuse` ends it, and later ones repeat that answer. */
export interface AdmittedCall {
  readonly prepared: PreparedToolCall;
  /** Runs it, and passes its result through `tool_result`. A foreign tool is run by `runForeign`. */
  run(runForeign?: () => Promise<ToolResult>): Promise<ToolOutcome>;
  /** Ends it without running it, as when the other agent's user says no. */
  refuse(refusal: ToolRefusal): Promise<ToolOutcome>;
}

/** The extensions, as one conversation's turn loop calls them. An `ExtensionHost` is the main conversation's. */
export interface AgentHost {
  /** Whether a hook has a handler, for a caller whose event is costly to make. */
  hasHandlers(hook: HookName): boolean;
  /** Calls an observe hook. It never rejects, and for a streaming hook it does not wait. */
  observe<Name extends HookNameOfKind<"observe">>(
    hook: Name,
    event: HookPayload<Name>,
    signal?: AbortSignal,
  ): Promise<void>;
  /** Calls a transform hook. It rejects when `signal` aborts, or with `hook_blocked`. `onChange` hears of each handler's result. */
  transform<Name extends HookNameOfKind<"transform">>(
    hook: Name,
    event: HookPayload<Name>,
    signal?: AbortSignal,
    onChange?: (extension: string, event: object) => void,
  ): Promise<HookPayload<Name>>;
  /** Await this before reading `declaredTools` for a turn. It resolves early when `signal` aborts or the host closes. */
  waitForBarriers(signal?: AbortSignal): Promise<void>;
  readonly tools: readonly ToolInfo[];
  /** The tools of the next model request, in order. */
  readonly declaredTools: readonly ToolInfo[];
  /** Runs a call through the gates, the bridge's `toolCalls` steps and `tool_result`. It never rejects. */
  callTool(call: ToolCall, signal?: AbortSignal): Promise<ToolOutcome>;
  /**
   * `callTool` in two steps, for a host inside another agent, which has its own say in between. With `foreign`, the call
   * is one of that agent's own tool. A call that is refused gives its outcome at once.
   */
  admitTool(call: ToolCall, signal: AbortSignal, foreign?: ForeignTool): Promise<AdmittedCall | ToolOutcome>;
  /** Ends a call that the host program will not pass to `callTool`, so that `tool_settled` still tells of it. */
  refuseTool(call: ToolCall, refusal: ToolRefusal, signal: AbortSignal): Promise<ToolOutcome>;
}
