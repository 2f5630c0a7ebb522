import type { Readable } from "node:stream";
import { LineSplitter, type OverlongLine } from "@pi-host/support/lines";

export interface LineReader {
  readonly maxBytes: number;
  /** Receives one or more whole lines, without the last line break. */
  lines(text: string): void;
  /** Called once for a line past `maxBytes`, which is left out. */
  tooLong(): void;
}

export function readLines(stream: Readable, reader: LineReader): void {
  const splitter = new LineSplitter(reader.maxBytes, reader.tooLong);
  const deliver = (lines: (string | OverlongLine)[]): void => {
    const text = lines.filter((line) => typeof line === "string").join("\n");
    if (text) reader.lines(text);
  };
  stream.on("data", (chunk: Buffer) => deliver(splitter.push(chunk)));
  stream.on("end", () => deliver(splitter.end()));
}
