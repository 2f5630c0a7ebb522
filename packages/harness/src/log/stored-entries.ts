import { HarnessError } from "../errors.ts";
import { type Entry, type LogHeader, SESSION_FORMAT_VERSION } from "./entries.ts";
import { isEntry } from "./entry-check.ts";
import { type JsonRecord, parseRecord } from "./json-lines.ts";
import { type Line, LogFile, type Span } from "./log-file.ts";
import { migrated } from "./migrations.ts";
import { lazyEntry, OUTLINED_BYTES, type Outline, outlineOf } from "./outline.ts";
import { OutlineIndex } from "./outline-index.ts";
import type { SessionPaths } from "./session-paths.ts";

function freeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null)
    for (const member of Object.values(Object.freeze(value))) freeze(member);
  return value;
}

function parseEntry(bytes: Buffer): JsonRecord | undefined {
  const record = parseRecord(bytes);
  return record && migrated(record);
}

/** The entries of one session file. Small ones are in memory, and large ones read their bulk from the disk on use. */
export class StoredEntries {
  readonly header: LogHeader;
  readonly all: Entry[] = [];
  /** How many lines could not be read. They stay in the file. */
  damagedLines = 0;
  readonly #file: LogFile;
  readonly #index: OutlineIndex;
  readonly #readers = new Map<Entry, () => JsonRecord>();
  /** Whoever reads one part of an entry usually reads the others next. */
  #lastRead?: { readonly start: number; readonly record: JsonRecord };

  /** With `write`, a last line that a crash cut short is removed. */
  constructor(paths: SessionPaths, access: "read" | "write") {
    this.#file = new LogFile(paths.log, access);
    this.#index = new OutlineIndex(paths.outlines, this.#file);
    try {
      const { size } = this.#file;
      const [first] = this.#file.lines({ start: 0, end: size });
      this.header = checkedHeader(first && parseRecord(first.bytes), paths.log);
      let position = first?.end ?? 0;
      for (const outline of this.#index.read()) {
        for (const line of this.#file.lines({ start: position, end: outline.start })) this.#takeLine(line);
        this.#takeOutline(outline);
        position = outline.end;
      }
      let intactBytes = size;
      for (const line of this.#file.lines({ start: position, end: size })) {
        if (line.isEnded || parseRecord(line.bytes)) this.#takeLine(line);
        else intactBytes = line.start;
      }
      if (access === "write") this.#repairEnd(intactBytes);
    } catch (error) {
      this.#file.close();
      throw error;
    }
  }

  get hasChanged(): boolean {
    return this.#file.hasChanged;
  }

  /** Returns the entry as it was read back, so that this process sees exactly what a later one will. */
  append(line: string): Entry {
    const span = this.#file.append(line);
    const entry = freeze(JSON.parse(line) as JsonRecord & Entry);
    this.#take(entry, span);
    return entry;
  }

  /** One of `all` as plain data, for whoever will read it again and again. */
  whole(entry: Entry): Entry {
    return (this.#readers.get(entry)?.() as Entry | undefined) ?? entry;
  }

  /** Lets the next load skip the large entries so far. */
  saveIndex(): void {
    this.#index.save();
  }

  close(): void {
    this.#file.close();
  }

  #takeLine(line: Line): void {
    const record = parseEntry(line.bytes);
    if (record && isEntry(record)) this.#take(freeze(record), line);
    else if (line.bytes.some((byte) => byte > 0x20)) this.damagedLines++;
  }

  #take(entry: JsonRecord & Entry, span: Span): void {
    if (span.end - span.start <= OUTLINED_BYTES) {
      this.all.push(entry);
      return;
    }
    const outline = outlineOf(entry, span);
    this.#index.add(outline);
    this.#takeOutline(outline);
  }

  #takeOutline(outline: Outline): void {
    const { start, end } = outline;
    const { id } = outline.fields;
    const read = (): JsonRecord => this.#readWhole({ start, end }, id);
    const entry = lazyEntry(freeze(outline), read) as JsonRecord & Entry;
    this.#readers.set(entry, read);
    this.all.push(entry);
  }

  #readWhole(span: Span, id: unknown): JsonRecord {
    if (this.#lastRead?.start === span.start) return this.#lastRead.record;
    const record = parseEntry(this.#file.read(span));
    if (!record || record.id !== id) {
      this.#index.discard();
      throw new HarnessError("storage_error", `Another program has changed ${this.#file.path}. Load the session again`);
    }
    this.#lastRead = { start: span.start, record: freeze(record) };
    return record;
  }

  #repairEnd(intactBytes: number): void {
    const { size } = this.#file;
    if (intactBytes < size) this.#file.truncate(intactBytes);
    else if (this.#file.read({ start: size - 1, end: size }).toString() !== "\n") this.#file.append("\n");
  }
}

function checkedHeader(record: JsonRecord | undefined, path: string): LogHeader {
  const header = freeze(record) as LogHeader | undefined;
  if (header?.type !== "session" || header.format !== "pi-host") {
    throw new HarnessError("storage_error", `${path} does not start with a session header`);
  }
  if (header.version > SESSION_FORMAT_VERSION) {
    throw new HarnessError("storage_error", `${path} was written by a newer pi-host. Upgrade to open it`);
  }
  return header;
}
