const NEWLINE = 0x0a;
/** How much of each end of an overlong line is kept. */
const EDGE_BYTES = 512;

/** What is left of a line past the limit. */
export interface OverlongLine {
  readonly head: string;
  readonly tail: string;
}

/** Cuts a stream's chunks into lines, in time and memory that a line without an end cannot inflate. */
export class LineSplitter {
  readonly #maxBytes: number;
  readonly #onOverlong?: () => void;
  #parts: Buffer[] = [];
  #bytes = 0;
  #head?: string;

  /** `onOverlong` is called as soon as a line passes `maxBytes`, since that line may never end. */
  constructor(maxBytes: number, onOverlong?: () => void) {
    this.#maxBytes = maxBytes;
    this.#onOverlong = onOverlong;
  }

  /** The lines that this chunk ends, without their line feeds. */
  push(chunk: Buffer): (string | OverlongLine)[] {
    const lines = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.#bytes === 0 && end - start <= this.#maxBytes) {
        lines.push(chunk.toString("utf8", start, end));
      } else {
        this.#add(chunk.subarray(start, end));
        lines.push(this.#take());
      }
      start = end + 1;
    }
    if (start < chunk.length) this.#add(chunk.subarray(start));
    return lines;
  }

  /** The last line, if the stream ended without a line feed. */
  end(): (string | OverlongLine)[] {
    return this.#bytes > 0 ? [this.#take()] : [];
  }

  #add(part: Buffer): void {
    this.#parts.push(part);
    this.#bytes += part.length;
    if (this.#bytes <= this.#maxBytes) return;
    const kept = Buffer.concat(this.#parts);
    this.#parts = [kept.subarray(-EDGE_BYTES)];
    if (this.#head !== undefined) return;
    this.#head = kept.toString("utf8", 0, EDGE_BYTES);
    this.#onOverlong?.();
  }

  #take(): string | OverlongLine {
    const text = Buffer.concat(this.#parts).toString();
    const head = this.#head;
    this.#parts = [];
    this.#bytes = 0;
    this.#head = undefined;
    return head === undefined ? text : { head, tail: text };
  }
}
