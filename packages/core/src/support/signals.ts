/** One signal that aborts with the first of those given. */
export function anySignal(first: AbortSignal, ...others: (AbortSignal | null | undefined)[]): AbortSignal {
  const present = others.filter((signal) => signal != null);
  return present.length === 0 ? first : AbortSignal.any([first, ...present]);
}

/** Settles with `work`, or rejects as soon as `signal` aborts. The work itself goes on. */
export function untilAborted<Value>(work: PromiseLike<Value> | Value, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    if (signal.aborted) onAbort();
    else signal.addEventListener("abort", onAbort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", onAbort));
  });
}
