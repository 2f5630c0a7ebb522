/** Node fires a longer timer at once. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1;

/** A delay that Node's timers take as it is meant. */
export function timerMs(wantedMs: number): number {
  return Math.min(Math.max(Math.ceil(wantedMs), 0), MAX_TIMER_MS);
}

/** Whether `work` settles within `ms`, and before `signal` aborts. It never rejects, and leaves no timer behind. */
export function settlesWithin(work: unknown, ms: number, signal?: AbortSignal): Promise<boolean> {
  if (signal?.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const end = (settled: boolean): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      resolve(settled);
    };
    const giveUp = (): void => end(false);
    // After a busy spell timers run before input is read, so what has arrived meanwhile gets its turn first.
    const timer = setTimeout(() => setImmediate(giveUp), timerMs(ms));
    signal?.addEventListener("abort", giveUp);
    const settled = (): void => end(true);
    Promise.resolve(work).then(settled, settled);
  });
}

/** Runs `work` once at a time. Calls made while it runs share one further run, so the last call's cause is never missed. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;
  const run = (): Promise<void> => {
    queued = undefined;
    running = work().finally(() => {
      running = undefined;
    });
    return running;
  };
  return () => {
    if (!queued && running) queued = running.then(run, run);
    return queued ?? run();
  };
}
