const OBEYED = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Text that a terminal shows and does not obey. It works on any piece of a stream, as an escape may be cut in two. */
export function inert(text: string): string {
  return text.replace(OBEYED, "");
}

/** The same for what the user must judge, where a character that is left out could hide part of a command. */
export function spelledOut(text: string): string {
  const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(OBEYED, spell);
}

/** Writes a line on stderr. */
export function tell(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Whether someone is there to answer a question. */
export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}
