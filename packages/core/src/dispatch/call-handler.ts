import { invoke, type Outcome } from "../host/invoke.ts";
import { MAIN_CONVERSATION } from "../host/origin.ts";
import { copyData } from "../support/plain-data.ts";
import { CallContext } from "./context.ts";
import type { Dispatch, Handler } from "./dispatch.ts";
import { type HandlerCall, traceCall } from "./trace-call.ts";

export function deadlineOf({ timeoutMs, extension }: Handler, { contract }: Dispatch): number {
  return timeoutMs ?? contract.timeoutMs ?? extension.session.limits.handlerMs;
}

/** Whether it is one of the host's hooks that decide if a call runs. */
function decides({ contract: { kind }, host }: Dispatch): boolean {
  return host !== undefined && kind !== "observe" && kind !== "transform";
}

/** Whether a handler is called for the work that the dispatch belongs to. */
export function hearsOf(handler: Handler, dispatch: Dispatch): boolean {
  const { contract, host, origin } = dispatch;
  if (!host || !origin?.isAside || decides(dispatch)) return true;
  return !origin.starters.includes(handler) && (contract.children === "always" || handler.children === true);
}

/** Calls one handler, and says whether the chain ends. A handler that answers at once costs no promise. */
export function callHandler(handler: Handler, dispatch: Dispatch): boolean | Promise<boolean> {
  const { extension } = handler;
  const { contract, host, signal } = dispatch;
  // Its own copy, so that a handler which fails or overruns has changed nothing. A final event is frozen instead.
  const event = host?.changeable && Object.isFrozen(dispatch.event) ? dispatch.event : copyData(dispatch.event);
  const origin = decides(dispatch) ? { ...MAIN_CONVERSATION, ...dispatch.origin, isDeciding: true } : dispatch.origin;
  const options = {
    signal,
    handler,
    origin,
    timeoutMs: deadlineOf(handler, dispatch),
    evenIfCancelled: host?.span === "start",
    activity: contract.name,
  };
  const call: HandlerCall = { eventBefore: dispatch.event, votesBefore: dispatch.votes, invocation: undefined };
  const outcome = invoke(extension, options, (invocation) => {
    call.invocation = invocation;
    return handler.handle(event, new CallContext(extension, invocation));
  });
  if (outcome instanceof Promise) return outcome.then((late) => conclude(handler, dispatch, call, event, late));
  return conclude(handler, dispatch, call, event, outcome);
}

/** Hands a handler's result or failure to the hook's kind, and the call to the trace. */
function conclude(
  handler: Handler,
  dispatch: Dispatch,
  call: HandlerCall,
  handlersEvent: object,
  outcome: Outcome<unknown>,
): boolean {
  const { extension, missed } = handler;
  const { contract, kind, signal } = dispatch;
  const fail = (reason: string): boolean => {
    const endsChain = kind.fail(dispatch, handler, reason);
    traceCall(call, dispatch, "failed", reason);
    return endsChain;
  };
  if (signal?.aborted) {
    traceCall(call, dispatch, outcome.status === "done" && contract.kind === "observe" ? "passed" : "cancelled");
    return true;
  }
  if (!kind.failsClosed(handler, dispatch)) missed.count(outcome);
  if (outcome.status === "cancelled") return fail(`Extension ${extension.name} ended during ${contract.name}`);
  if (outcome.status === "failed") return fail(extension.report(`failed in ${contract.name}`, outcome.error));
  try {
    const endsChain = kind.apply(dispatch, handler, outcome.value, handlersEvent);
    traceCall(call, dispatch, endsChain ? "handled" : "passed");
    return endsChain;
  } catch (error) {
    return fail(extension.report(`failed in ${contract.name}`, error));
  }
}
