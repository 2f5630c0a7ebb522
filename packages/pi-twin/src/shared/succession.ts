import { untilAborted } from "@pi-host/core";
import type { Surroundings } from "../pi/pi-session.ts";

/** Not in `pi.shared`, which forgets a resource before its cleanup has ended. */
const running = new Map<Surroundings, Promise<void>>();

/** One start of Pi among those of the process. */
export interface Succession {
  /** Resolves when the twins that no session uses any more have ended, and so let go of their ports and files. */
  readonly ready: Promise<unknown>;
  /** Says that nothing of this start is left. */
  end(): void;
}

export function lineUp(around: Surroundings): Succession {
  const { place, limits } = around;
  const leaving = [...running]
    .filter(([other]) => other.place.agentDir === place.agentDir && other.sessions.isEmpty)
    .map(([, ended]) => ended);
  const { promise, resolve } = Promise.withResolvers<void>();
  running.set(around, promise);
  // Bounded, since a session that is only reloading comes back to its twin.
  const patience = AbortSignal.timeout(limits.shutdownMs + 2 * limits.processGraceMs);
  return {
    ready: untilAborted(Promise.all(leaving), patience).catch(() => {}),
    end() {
      running.delete(around);
      resolve();
    },
  };
}
