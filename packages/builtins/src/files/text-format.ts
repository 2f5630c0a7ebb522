const BYTE_ORDER_MARK = "\uFEFF";

/** Text as the model writes it: no byte order mark, and LF line endings. */
export function plainText(text: string): string {
  return text.slice(byteOrderMarkOf(text).length).replaceAll("\r\n", "\n");
}

export function byteOrderMarkOf(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
}

/** The ending of the line that holds `offset`, or of the line before when that one has none. */
export function lineEndingAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

/** Gives new content the byte order mark and the CRLF line endings of the text that it replaces. */
export function inFormatOf(previous: string, content: string): string {
  const mark = byteOrderMarkOf(content) ? "" : byteOrderMarkOf(previous);
  const allCrlf = previous.includes("\r\n") && !/(?<!\r)\n/.test(previous);
  return mark + (allCrlf ? content.replace(/\r?\n/g, "\r\n") : content);
}
