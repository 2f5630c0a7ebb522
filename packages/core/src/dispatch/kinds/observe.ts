import { settlesWithin } from "@pi-host/support/waiting";
import { AFTER_CANCEL_MS } from "../../limits.ts";
import { copyData } from "../../support/plain-data.ts";
import { untilAborted } from "../../support/signals.ts";
import { callHandler } from "../call-handler.ts";
import type { Dispatch, Handler, Kind } from "../dispatch.ts";

/** Every observer hears of a span's start and end. A cancel ends only the waiting: the backlogs keep the order. */
function callForSpan(handler: Handler, dispatch: Dispatch, signal: AbortSignal): false | Promise<false> {
  const { backlog } = handler.extension;
  const isEnd = dispatch.host?.span === "end";
  // The work of an end, such as writing a record, is not what the user cancelled.
  const own = isEnd ? { ...dispatch, signal: undefined } : dispatch;
  if (signal.aborted) {
    const later = { ...own, event: copyData(own.event) };
    backlog.add(() => settlesWithin(callHandler(handler, later), AFTER_CANCEL_MS));
    return false;
  }
  const called = callHandler(handler, own);
  if (!(called instanceof Promise)) return false;
  // The call of a start has the signal, and ends with it.
  if (!isEnd) return called.then(() => false);
  const leave = (): void => backlog.add(() => settlesWithin(called, AFTER_CANCEL_MS));
  return untilAborted(called, signal)
    .catch(leave)
    .then(() => false);
}

/** Results are ignored, and the other handlers run after a failure. */
export const observeKind: Kind = {
  failsClosed: () => false,
  apply: () => false,
  fail: () => false,
  outcome: () => undefined,
  call: (handler, dispatch) =>
    dispatch.host?.span && dispatch.signal
      ? callForSpan(handler, dispatch, dispatch.signal)
      : callHandler(handler, dispatch),
};
