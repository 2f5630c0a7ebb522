import type { HookHandler, HookOptions } from "../api/hooks.ts";
import type { Vote } from "../data/permissions.ts";
import type { GateVerdict, HookContract } from "../hooks/contract.ts";
import type { ToolEvent } from "../hooks/events.ts";
import type { HostRules } from "../hooks/host-rules.ts";
import type { Extension } from "../host/extension.ts";
import type { MissedDeadlines } from "../host/missed-deadlines.ts";
import type { Origin } from "../host/origin.ts";

/** A hook as core runs it. */
export interface Hook {
  readonly contract: HookContract;
  readonly kind: Kind;
  /** Absent for a hook that an extension defined. */
  readonly host?: HostRules;
}

export interface Handler extends HookOptions {
  readonly extension: Extension;
  readonly handle: HookHandler<object, unknown>;
  /** From the options `tool` and `effect`. */
  readonly wantsCall?: (call: ToolEvent) => boolean;
  /** The option `tool`, as a list. */
  readonly toolNames: readonly string[];
  readonly missed: MissedDeadlines;
}

export interface DispatchOptions {
  readonly signal?: AbortSignal;
  /** Brings a gate's event into line with what a handler has changed. If it rejects for the final event, so does the dispatch. */
  readonly revise?: (event: object) => Promise<object>;
  /** Hears of the event after each result of a transform's handler, with the name of that handler's extension. */
  readonly onChange?: (extension: string, event: object) => void;
  /** Skips the handlers of every other extension. */
  readonly only?: Extension;
  /** Absent for the main conversation's own work. */
  readonly origin?: Origin;
}

/** One call of a hook, as it passes from handler to handler. */
export interface Dispatch extends Hook, DispatchOptions {
  event: object;
  block?: Extract<GateVerdict<never>, { blocked: true }>;
  votes?: Vote[];
}

/** What sets one kind of hook apart from the others. Each has a file in `kinds/`. */
export interface Kind {
  /** Whether this handler's failure stops what the hook guards. Such a handler is never skipped. */
  failsClosed(handler: Handler, dispatch: Dispatch): boolean;
  /** Takes a handler's result and its copy of the event. Says whether the chain ends, and throws for a wrong shape. */
  apply(dispatch: Dispatch, handler: Handler, result: unknown, handlersEvent: object): boolean;
  /** Takes a failure that has been reported, and says whether the chain ends. */
  fail(dispatch: Dispatch, handler: Handler, reason: string): boolean;
  /** Runs between the ordinary handlers and the last ones, also when there are none. */
  beforeLast?(dispatch: Dispatch): Promise<void>;
  /** Replaces `callHandler`, for a kind that does not always wait for its handlers. */
  call?(handler: Handler, dispatch: Dispatch): boolean | Promise<boolean>;
  /** What the hook's caller gets. */
  outcome(dispatch: Dispatch): unknown;
}

export const WRONG_SHAPE = "it returned the wrong shape";
