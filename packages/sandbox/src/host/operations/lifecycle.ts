import { type Deadline, hasErrorCode } from "@pi-host/core";
import { startOf } from "@pi-host/support/text";
import { MAX_TIMER_MS } from "@pi-host/support/waiting";
import * as z from "zod";
import { errorForGuest } from "../errors.ts";
import type { GuestExtension, Operations } from "../operation.ts";

const barrierOptions = z
  .object({ timeoutMs: z.number(), label: z.string(), lateNotice: z.string() })
  .partial()
  .prefault({});

/** Swallows the failure of a callback whose sandbox has stopped, of which the user knows already. */
export function unlessStopped(error: unknown): void {
  if (!hasErrorCode(error, "sandbox_stopped")) throw error;
}

export function lifecycleOperations({ pi, limits }: GuestExtension): Operations {
  const deadlines = new Map<unknown, Deadline>();

  return {
    registerCleanup: { register: ({ callback }) => pi.registerCleanup(() => callback().catch(unlessStopped)) },

    addTurnBarrier: {
      register({ args, callback }) {
        const { timeoutMs, label, lateNotice } = barrierOptions.parse(args[0]);
        return pi.addTurnBarrier(({ signal }) => callback(undefined, { signal }).catch(unlessStopped), {
          label: label && startOf(label, limits.lineLength),
          lateNotice: lateNotice && startOf(lateNotice, limits.lineLength),
          timeoutMs: timeoutMs && Math.min(timeoutMs, limits.waitMs),
        });
      },
    },

    startDeadline: {
      register({ args: [timeoutMs], handle, emit }) {
        const deadline = pi.startDeadline(Number(timeoutMs));
        deadline.signal.addEventListener("abort", () => emit(errorForGuest(deadline.signal.reason)));
        deadlines.set(handle, deadline);
        return () => {
          deadlines.delete(handle);
          deadline.clear();
        };
      },
    },
    "sandbox.restartDeadline": { query: ({ args: [handle] }) => deadlines.get(handle)?.restart() },

    "sandbox.timer": {
      register({ args: [delay], emit }) {
        const timer = setTimeout(emit, Math.min(Math.max(Number(delay) || 0, 0), MAX_TIMER_MS));
        return () => clearTimeout(timer);
      },
    },
  };
}
