/** Text that a terminal shows and does not obey. It works on any piece of a stream, as an escape may be cut in two. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "");
}

/** Writes a line on stderr. */
export function tell(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Whether someone is there to answer a question. */
export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}
