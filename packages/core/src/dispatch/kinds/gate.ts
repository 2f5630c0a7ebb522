import { isDeepStrictEqual } from "node:util";
import { gateResultSchema } from "../../hooks/host-rules.ts";
import { copyData, deepFreeze } from "../../support/plain-data.ts";
import { check } from "../../support/schema.ts";
import { callHandler } from "../call-handler.ts";
import { type Dispatch, type Kind, WRONG_SHAPE } from "../dispatch.ts";

/** Lets the next handler see what follows from a change. Says whether the chain ends. */
function afterChange(dispatch: Dispatch, before: object, endsChain: boolean): boolean | Promise<boolean> {
  const { event, revise } = dispatch;
  if (endsChain || !revise || isDeepStrictEqual(event, before)) return endsChain;
  return revise(event).then(
    (revised) => {
      dispatch.event = revised;
      return false;
    },
    // A later handler may still mend it.
    () => false,
  );
}

/** The first block wins, and a failure blocks. A handler may change the event in place. */
export const gateKind: Kind = {
  failsClosed: () => true,

  call(handler, dispatch) {
    const before = dispatch.event;
    const endsChain = callHandler(handler, dispatch);
    if (endsChain instanceof Promise) return endsChain.then((ends) => afterChange(dispatch, before, ends));
    return afterChange(dispatch, before, endsChain);
  },

  apply(dispatch, { extension }, result, handlersEvent) {
    const { contract, event, host } = dispatch;
    const field = host?.changeable;
    // Only that field is taken, so that one gate cannot mislead the next about what it is asked.
    if (!field) dispatch.event = handlersEvent;
    else if (handlersEvent !== event) dispatch.event = { ...event, [field]: Reflect.get(handlersEvent, field) };
    if (result == null) return false;

    const checked = contract.result ? check(contract.result, result, "invalid_result", WRONG_SHAPE) : result;
    const { block, reason, terminate } = check(gateResultSchema, checked, "invalid_result", WRONG_SHAPE);
    if (!block) return false;
    const by = extension.name;
    dispatch.block = { blocked: true, by, reason: reason || `Blocked by ${by}`, ...(terminate && { terminate }) };
    return true;
  },

  fail(dispatch, { extension }, reason) {
    dispatch.block = { blocked: true, by: extension.name, reason };
    return true;
  },

  async beforeLast(dispatch) {
    if (!dispatch.host?.changeable) return;
    const final = copyData(dispatch.event);
    dispatch.event = deepFreeze((await dispatch.revise?.(final)) ?? final);
  },

  outcome({ block, event, signal }) {
    // A cancelled chain has skipped handlers, so its event must not pass for checked.
    signal?.throwIfAborted();
    return block ?? { blocked: false, event };
  },
};
