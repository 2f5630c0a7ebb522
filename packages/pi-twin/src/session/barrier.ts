import { untilAborted } from "@pi-host/core";
import type { Work } from "../shared/board.ts";
import type { Member } from "../shared/sessions.ts";
import type { Twin } from "../shared/twin.ts";

/**
 * Holds each turn until Pi and its servers have started. The deadline is its own, because the host stops calling a
 * barrier that is late, and one silent server must not keep every later change from the session.
 */
export function addBarrier(member: Member, twin: Twin, { refresh, waitMs }: { refresh(): void; waitMs: number }): void {
  const { pi } = member;
  const givenUp = new WeakSet<Work>();
  const pending = (): Work[] =>
    twin.board.work.filter((work) => !givenUp.has(work) && !(work.server && member.hides(work.server)));

  const wait = async ({ signal }: { signal: AbortSignal }): Promise<void> => {
    refresh();
    const deadline = pi.startDeadline(waitMs);
    const over = AbortSignal.any([signal, deadline.signal]);
    // Finished work may start more, as Pi starts its servers.
    while (pending().length > 0 && !over.aborted) {
      await untilAborted(Promise.race(pending().map(({ done }) => done)), over).catch(() => {});
    }
    deadline.clear();

    const late = signal.aborted ? [] : pending();
    for (const work of late) givenUp.add(work);
    if (late.length === 0) return;
    const labels = new Intl.ListFormat("en").format(new Set(late.map(({ label }) => label)));
    pi.notify(`The twin is still waiting for ${labels}. The turn goes on, and late tools join a later one.`, "warning");
  };
  pi.addTurnBarrier(wait, { label: "the twin", timeoutMs: Number.POSITIVE_INFINITY });
}
