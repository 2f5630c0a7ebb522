import type { Readable } from "node:stream";

const NEWLINE = 10;

export interface LineReader {
  readonly maxBytes: number;
  /** Receives one or more whole lines, without the last line break. */
  lines(text: string): void;
  /** Called once for a line past `maxBytes`, which is left out. */
  tooLong(): void;
}

/** Reads a stream by lines, in time and memory that a line without an end cannot inflate. */
export function readLines(stream: Readable, reader: LineReader): void {
  let parts: Buffer[] = [];
  let length = 0;
  const keep = (part: Buffer): void => {
    const fitted = length <= reader.maxBytes;
    length += part.length;
    if (length <= reader.maxBytes) parts.push(part);
    else if (fitted) {
      parts = [];
      reader.tooLong();
    }
  };
  const flush = (): void => {
    const text = Buffer.concat(parts).toString();
    [parts, length] = [[], 0];
    if (text) reader.lines(text);
  };
  stream.on("end", flush).on("data", (chunk: Buffer) => {
    const [first, last] = [chunk.indexOf(NEWLINE), chunk.lastIndexOf(NEWLINE)];
    if (first >= 0) {
      keep(chunk.subarray(0, first));
      flush();
      if (last > first) reader.lines(chunk.toString("utf8", first + 1, last));
    }
    keep(chunk.subarray(last + 1));
  });
}
