import { PiHostError } from "../../errors.ts";
import { check } from "../../support/schema.ts";
import { type Dispatch, type Handler, type Kind, WRONG_SHAPE } from "../dispatch.ts";

function merge(event: object, result: unknown): object {
  const changes = Object.entries(result as object).filter(([, value]) => value !== undefined);
  return { ...event, ...Object.fromEntries(changes) };
}

function failsClosed({ onError }: Handler, { host }: Dispatch): boolean {
  return onError === undefined ? host?.failsClosed === true : onError === "block";
}

/** Each handler sees the last one's result. A failure drops that change, or fails the step. */
export const transformKind: Kind = {
  failsClosed,

  apply(dispatch, { onError, extension }, result, handlersEvent) {
    if (result == null) return false;
    const { contract } = dispatch;
    const checked = contract.result ? check(contract.result, result, "invalid_result", WRONG_SHAPE) : result;
    if (onError === "block" && typeof result === "object") {
      // A schema drops a key that it does not know. From a redactor, such a slip would let the secret through.
      const ignored = Object.keys(result).find((key) => !(key in Object(checked)) && !(key in handlersEvent));
      if (ignored) throw new PiHostError("invalid_result", `${WRONG_SHAPE}: there is no field ${ignored}`);
    }
    dispatch.event = (contract.fold?.(dispatch.event, checked) ?? merge(dispatch.event, checked)) as object;
    dispatch.onChange?.(extension.name, dispatch.event);
    return contract.stops?.(dispatch.event) ?? false;
  },

  fail(dispatch, handler, reason) {
    if (!failsClosed(handler, dispatch)) return false;
    dispatch.block = { blocked: true, by: handler.extension.name, reason };
    return true;
  },

  outcome({ block, event, signal }) {
    // A cancelled chain has skipped handlers, so its event must not pass for checked.
    signal?.throwIfAborted();
    if (block) throw new PiHostError("hook_blocked", block.reason);
    return event;
  },
};
