import * as fs from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { isInside } from "@pi-host/support/paths";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "@pi-host/support/private-files";
import { projectOf } from "@pi-host/support/project";
import type { Change, ChangeSet, Miss } from "./changes.ts";
import { free, NO_BYTES, stateOf } from "./file-state.ts";

const HEADER = Buffer.from(`${JSON.stringify({ version: 2 })}\n`);
/** A record ends with the place of its list. */
const TRAILER_BYTES = 6;
/** For so few bytes, setting zlib up takes longer than writing them. */
const PLAIN_BYTES = 8_192;

/** The old bytes: in base64, at a place in the record, or whole in a file that an undo has kept. */
type StoredMiddle =
  string | { readonly offset: number; readonly length: number; readonly isPlain?: boolean } | { readonly file: string };
type StoredChange = Omit<Change, "middle"> & { readonly middle: StoredMiddle };
type StoredSet = Omit<ChangeSet, "changes"> & { readonly changes: readonly StoredChange[] };

/** Writes a `ChangeSet` as it comes, so that no content waits in memory. Paths in the project are stored from `cwd`. */
export class RecordWriter {
  readonly #folder: string;
  readonly #cwd: string;
  readonly #project: string;
  readonly #draft: string;
  readonly #changes: StoredChange[] = [];
  readonly #misses: Miss[] = [];
  #size = 0;

  constructor(folder: string, cwd: string) {
    this.#folder = folder;
    this.#cwd = cwd;
    this.#project = projectOf(cwd);
    this.#draft = join(folder, `draft-${crypto.randomUUID()}`);
  }

  get size(): number {
    return this.#size;
  }

  add(change: Change): void {
    const bytes = change.middle();
    const isPlain = bytes.length <= PLAIN_BYTES;
    const middle =
      bytes.length === 0 ? "" : { ...this.#append(isPlain ? bytes : deflateSync(bytes, { level: 1 })), isPlain };
    this.#changes.push({ ...change, path: this.#stored(change.path), middle });
  }

  /** For a change whose old content lies in `file`, or will. */
  addKept({ path, before, after }: Pick<Change, "path" | "before" | "after">, file: string | undefined): void {
    const middle = file === undefined ? "" : { file: relative(this.#folder, file) };
    this.#changes.push({ path: this.#stored(path), before, after, head: 0, tail: 0, middle });
  }

  miss(miss: Miss): void {
    this.#misses.push({ ...miss, path: this.#stored(miss.path) });
  }

  /** Returns the record's name, unless it holds nothing and so was not made. */
  finish({ name = crypto.randomUUID(), step }: { name?: string; step?: string } = {}): string | undefined {
    if (this.#changes.length + this.#misses.length === 0) return undefined;
    const set: StoredSet = { changes: this.#changes, misses: this.#misses, step };
    const { offset } = this.#append(deflateSync(JSON.stringify(set), { level: 1 }));
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeUIntBE(offset, 0, TRAILER_BYTES);
    this.#append(trailer);
    fs.renameSync(this.#draft, join(this.#folder, name));
    return name;
  }

  /** Removes what an unfinished record has written. */
  discard(): void {
    if (this.#size > 0) fs.rmSync(this.#draft, { force: true });
  }

  #stored(path: string): string {
    return isInside(this.#project, path) ? relative(this.#cwd, path) : path;
  }

  #append(bytes: Buffer): { offset: number; length: number } {
    if (this.#size === 0) {
      fs.mkdirSync(this.#folder, { recursive: true, mode: PRIVATE_FOLDER });
      this.#size = HEADER.length;
      fs.writeFileSync(this.#draft, HEADER, { mode: PRIVATE_FILE });
    }
    fs.appendFileSync(this.#draft, bytes);
    this.#size += bytes.length;
    return { offset: this.#size - bytes.length, length: bytes.length };
  }
}

function readPart(file: string, offset: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const descriptor = fs.openSync(file, "r");
  try {
    fs.readSync(descriptor, bytes, 0, length, offset);
    return bytes;
  } finally {
    fs.closeSync(descriptor);
  }
}

function readMiddle(record: string, middle: StoredMiddle): Buffer {
  if (typeof middle === "string") return Buffer.from(middle, "base64");
  if ("file" in middle) return stateOf(join(dirname(record), middle.file))?.bytes ?? NO_BYTES;
  const packed = readPart(record, middle.offset, middle.length);
  if (middle.isPlain) return packed;
  // Mostly in one piece, so that no heap of small ones is left behind.
  const bytes = inflateSync(packed, { chunkSize: Math.min(64 + 8 * packed.length, 2 ** 24) });
  free(packed);
  return bytes;
}

/** Version 1 is all deflated JSON. It does not say who made its changes, nor what was lost, so it may be anyone and anything. */
function readVersion1(file: string): StoredSet {
  const { version, changes, misses } = JSON.parse(inflateSync(fs.readFileSync(file)).toString());
  if (version !== 1) throw new Error("Another version");
  const withLoss = (miss: Miss): Miss => ({ ...miss, isLoss: !["repository", "moved-in"].includes(miss.reason) });
  return { changes, misses: misses.map(withLoss), step: file };
}

function readStored(file: string): StoredSet {
  if (!readPart(file, 0, HEADER.length).equals(HEADER)) return readVersion1(file);
  const end = fs.statSync(file).size - TRAILER_BYTES;
  const offset = readPart(file, end, TRAILER_BYTES).readUIntBE(0, TRAILER_BYTES);
  return JSON.parse(inflateSync(readPart(file, offset, end - offset)).toString());
}

/** Nothing when the record has expired or is damaged. */
export function readRecord(file: string, cwd: string): ChangeSet | undefined {
  try {
    const { changes, misses, step } = readStored(file);
    return {
      changes: changes.map(({ path, middle, ...change }) => ({
        ...change,
        path: resolve(cwd, path),
        middle: () => readMiddle(file, middle),
      })),
      misses: misses.map((miss) => ({ ...miss, path: resolve(cwd, miss.path) })),
      step,
    };
  } catch {
    return undefined;
  }
}
