import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Vote } from "../data/permissions.ts";

/**
 * How a hook combines its handlers, and what a handler's failure means.
 *
 * - `observe`: results are ignored. A failure is reported and the rest run.
 * - `transform`: each handler sees the last one's result. A failure is reported and its change is dropped.
 * - `gate`: the first block wins. A failure is reported and blocks.
 * - `vote`: every handler is asked, and none sees another's vote. A failure is reported and votes `ask`.
 */
export type HookKind = "observe" | "transform" | "gate" | "vote";

/** Everything there is to know about one hook. */
export interface HookContract<Kind extends HookKind = HookKind, Event = unknown, Result = unknown> {
  readonly name: string;
  readonly kind: Kind;
  readonly description: string;
  /** A handler's deadline, where it differs from the host's default. */
  readonly timeoutMs?: number;
  /** Nothing waits for its handlers, as suits a hook that is called once a chunk. */
  readonly streaming?: boolean;
  /** Whether it fires for a child: `always`, or `on request` for a handler with the option `children`. */
  readonly children?: "always" | "on request";
  /** Checks what `callHook` is given. The host's own events are only typed. */
  readonly event?: StandardSchemaV1<unknown, Event>;
  /** Checks what a handler returns. */
  readonly result?: StandardSchemaV1<Result, unknown>;
  /** Folds a transform's result into the event for the next handler. */
  fold?(event: Event, result: Result): Event;
  /** Whether a transform's chain ends with this event. */
  stops?(event: Event): boolean;
}

/** What a gate's handler returns. */
export interface GateResult {
  block?: boolean;
  /** Why, for the model and the user. */
  reason?: string;
  /** For `tool_call`: also ends the run after this turn, when every call of the turn says so. */
  terminate?: boolean;
}

/** What a gate decided. `by` is the extension that blocked. */
export type GateVerdict<Event> =
  | { readonly blocked: false; readonly event: Event }
  | { readonly blocked: true; readonly by: string; readonly reason: string; readonly terminate?: boolean };

/** What calling a hook gives: nothing, the transformed event, a verdict or the votes. */
export type HookOutcome<Kind extends HookKind, Event> = {
  observe: void;
  transform: Event;
  gate: GateVerdict<Event>;
  vote: Vote[];
}[Kind];
