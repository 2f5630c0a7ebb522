import { untilAborted } from "@pi-host/core";
import type { Work } from "../shared/board.ts";
import type { Member } from "../shared/sessions.ts";
import type { Twin } from "../shared/twin.ts";

/** Resolves when Pi and its servers have started, the time is up, or `signal` aborts. */
export type Wait = (signal: AbortSignal) => Promise<void>;

/** One session's waiting for the twin. What is late once is named, and not waited for again. */
export function createWait(member: Member, twin: Twin, waitMs: number): Wait {
  const { pi } = member;
  const givenUp = new WeakSet<Work>();
  const pending = (): Work[] =>
    twin.board.work.filter((work) => !givenUp.has(work) && !(work.server && member.hides(work.server)));

  return async (signal) => {
    const deadline = pi.startDeadline(waitMs);
    const over = AbortSignal.any([signal, deadline.signal]);
    // Finished work may start more, as Pi starts its servers.
    while (pending().length > 0 && !over.aborted) {
      await untilAborted(Promise.race(pending().map(({ done }) => done)), over).catch(() => {});
    }
    deadline.clear();

    const late = signal.aborted ? [] : pending();
    if (late.length === 0) return;
    for (const work of late) givenUp.add(work);
    const labels = new Intl.ListFormat("en").format(new Set(late.map(({ label }) => label)));
    pi.notify(`The twin is still waiting for ${labels}. Late tools join a later turn.`, "warning");
  };
}
