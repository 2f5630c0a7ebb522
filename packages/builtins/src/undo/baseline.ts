import * as fs from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { PRIVATE_FILE } from "@pi-host/support/private-files";

const HEADER = `${JSON.stringify({ version: 2 })}\n`;
/** The files are written anew once what they no longer need is this much more than what they do. */
const SLACK_BYTES = 2 ** 20;
/** About what a row takes in the index, beside its path. */
const ROW_BYTES = 70;

/** What a path was at the last snapshot. `offset` and `length` are its place in the pack, unless its content is not kept. */
export interface Row {
  readonly mode: number;
  readonly size: number;
  readonly changedAt: number;
  readonly inode: number;
  readonly offset?: number;
  readonly length?: number;
}

const toLine = (path: string, row: Row | undefined): string =>
  `${JSON.stringify(row ? [path, row.mode, row.size, row.changedAt, row.inode, row.offset, row.length] : [path])}\n`;

/**
 * A copy of a project as it was at the last snapshot, in a folder that one process has to itself. `pack` holds the
 * contents and `index` the rows. Both only grow, the pack first, so whatever a kill leaves is a true older copy.
 */
export class Baseline {
  readonly rows: Map<string, Row> = new Map();
  /** False when the folder held none, or a damaged one. */
  readonly wasFound: boolean = true;
  readonly #packPath: string;
  readonly #indexPath: string;
  #pack: number;
  #packSize: number;
  #savedPackSize: number;
  #unsavedLines = "";
  #liveBytes = 0;

  constructor(folder: string) {
    this.#packPath = join(folder, "pack");
    this.#indexPath = join(folder, "index");
    this.#pack = fs.openSync(this.#packPath, "a+", PRIVATE_FILE);
    this.#packSize = fs.fstatSync(this.#pack).size;
    try {
      this.#load();
    } catch {
      // It is only a cache, and the next snapshot fills it.
      this.wasFound = false;
      this.rows.clear();
      this.#liveBytes = 0;
      fs.writeFileSync(this.#indexPath, HEADER, { mode: PRIVATE_FILE });
      fs.truncateSync(this.#packPath);
      this.#packSize = 0;
    }
    this.#savedPackSize = this.#packSize;
  }

  /** Nothing when the content was not kept, or the pack is damaged. */
  contentOf(row: Row): Buffer | undefined {
    try {
      return row.length === 0 ? Buffer.alloc(0) : inflateSync(this.#packed(row));
    } catch {
      return undefined;
    }
  }

  /** Puts `content` in the pack, and returns its place for a row. */
  keep(content: Buffer): Pick<Row, "offset" | "length"> {
    const packed = content.length === 0 ? content : deflateSync(content, { level: 1 });
    // Not the pack's end for an empty one, since a rewrite does not move it.
    const offset = packed.length === 0 ? 0 : this.#packSize;
    fs.writeFileSync(this.#pack, packed);
    this.#packSize += packed.length;
    return { offset, length: packed.length };
  }

  set(path: string, row: Row | undefined): void {
    this.#put(path, row);
    this.#unsavedLines += toLine(path, row);
  }

  save(): void {
    if (this.#unsavedLines === "") return;
    fs.appendFileSync(this.#indexPath, this.#unsavedLines);
    this.#unsavedLines = "";
    this.#savedPackSize = this.#packSize;
    if (this.#packSize + fs.statSync(this.#indexPath).size > 2 * this.#liveBytes + SLACK_BYTES) this.rewrite();
  }

  /** Leaves nothing in the pack that no row needs. */
  rewrite(): void {
    const draftPath = `${this.#packPath}.draft`;
    fs.rmSync(this.#indexPath);
    fs.rmSync(draftPath, { force: true });
    const draft = fs.openSync(draftPath, "a+", PRIVATE_FILE);
    let size = 0;
    try {
      for (const [path, row] of this.rows) {
        if (!row.length) continue;
        fs.writeFileSync(draft, this.#packed(row));
        this.rows.set(path, { ...row, offset: size });
        size += row.length;
      }
    } finally {
      fs.closeSync(this.#pack);
      this.#pack = draft;
      this.#packSize = size;
    }
    fs.renameSync(draftPath, this.#packPath);
    const lines = [...this.rows].map(([path, row]) => toLine(path, row));
    fs.writeFileSync(this.#indexPath, HEADER + lines.join(""), { mode: PRIVATE_FILE });
    this.#unsavedLines = "";
    this.#savedPackSize = size;
  }

  /** Gives back the room of what was not saved, as after a snapshot that filled the disk. */
  close(): void {
    fs.closeSync(this.#pack);
    if (fs.existsSync(this.#indexPath)) fs.truncateSync(this.#packPath, this.#savedPackSize);
  }

  #put(path: string, row: Row | undefined): void {
    const bytesOf = (each: Row | undefined): number => (each ? path.length + ROW_BYTES + (each.length ?? 0) : 0);
    this.#liveBytes += bytesOf(row) - bytesOf(this.rows.get(path));
    if (row) this.rows.set(path, row);
    else this.rows.delete(path);
  }

  #packed({ offset, length }: Row): Buffer {
    const bytes = Buffer.alloc(length ?? 0);
    fs.readSync(this.#pack, bytes, 0, bytes.length, offset ?? 0);
    return bytes;
  }

  #load(): void {
    const index = fs.readFileSync(this.#indexPath, "utf8");
    if (!index.startsWith(HEADER) || !index.endsWith("\n")) throw new Error("Another version, or cut short");
    for (const line of index.split("\n").slice(1, -1)) {
      const [path, mode, size, changedAt, inode, offset, length] = JSON.parse(line);
      if (offset + length > this.#packSize) throw new Error("The pack is cut short");
      const place = typeof length === "number" && { offset, length };
      this.#put(path, mode === undefined ? undefined : { mode, size, changedAt, inode, ...place });
    }
  }
}
