/** Returns a function that says yes at most `perSecond` times in a second. */
export function throttle(perSecond: number): () => boolean {
  let since = Number.NEGATIVE_INFINITY;
  let count = 0;
  return () => {
    const now = performance.now();
    if (now - since >= 1000) [since, count] = [now, 0];
    return ++count <= perSecond;
  };
}
