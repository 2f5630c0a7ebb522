/** A pattern, as the literal pieces between its stars. One piece means no star. */
export type Wildcard = readonly string[];

/** Takes each piece at its first place. As a regular expression, `*a*a*a…` could backtrack for minutes. */
export function matchesWildcard(pieces: Wildcard, text: string): boolean {
  const [first = "", ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of middle) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - from >= last.length && text.endsWith(last);
}
