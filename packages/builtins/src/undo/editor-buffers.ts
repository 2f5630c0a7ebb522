import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { type ExtensionAPI, untilAborted } from "@pi-host/core";
import { canonicalPath, partsBelow } from "@pi-host/support/paths";
import type { Limits } from "../limits.ts";
import type { Change } from "./changes.ts";
import { type FileState, hasSameContent, isRegular, type Version, versionOf } from "./file-state.ts";

/** The editor is asked about this many files of one undo. Nobody has more open, and each is a round trip. */
const ASKED_FILES = 200;
/** A larger file is asked about only if an edit may be waiting in its buffer. */
const ASKED_FILE_BYTES = 500_000;
/** So many are written through it. The rest it reads from the disk, as after a command. */
const WRITTEN_FILES = 20;

type Recorded = Pick<Change, "before" | "after" | "onDisk"> & { readonly isUnsure: boolean };

/** The editor's side of the files that an undo is about to change. */
export class EditorBuffers {
  readonly #pi: ExtensionAPI;
  readonly #patienceMs: number;
  readonly #served = new Set<string>();
  readonly #unsaved = new Map<string, FileState>();
  #isSilent = false;
  #written = 0;

  constructor(pi: ExtensionAPI, limits: Limits) {
    this.#pi = pi;
    this.#patienceMs = limits.editorChangedFileMs;
  }

  /** The state that counts: the disk's, or the agent's last edit in an editor that does not save. Throws for the user's unsaved changes. */
  async stateOf(
    path: string,
    onDisk: FileState | undefined,
    history: readonly Recorded[],
  ): Promise<FileState | undefined> {
    if (!onDisk || onDisk.stamp || !isRegular(onDisk.mode)) return onDisk;
    const isWorthAsking = onDisk.bytes.length <= ASKED_FILE_BYTES || history.some(({ isUnsure }) => !isUnsure);
    const text = isWorthAsking && isUtf8(onDisk.bytes) ? await this.#read(path) : undefined;
    if (text === undefined) return onDisk;
    // Some editors give a buffer without its last line ending.
    const readings = ["", "\n", "\r\n"].map((ending) => ({ mode: onDisk.mode, bytes: Buffer.from(text + ending) }));
    if (readings.some(({ bytes }) => bytes.equals(onDisk.bytes))) return onDisk;

    const readingOf = (version: Version | null | undefined): FileState | undefined =>
      readings.find((reading) => version && hasSameContent(versionOf(reading), version));
    const edited =
      hasSameContent(versionOf(onDisk), history[0]?.onDisk ?? history[0]?.before ?? null) &&
      readingOf(history.at(-1)?.after);
    if (edited) this.#unsaved.set(path, edited);
    // A buffer that holds any other known version has only not caught up with a command.
    if (history.some(({ before, after }) => readingOf(before) ?? readingOf(after))) return edited || onDisk;
    throw new Error(`${path} has unsaved changes`);
  }

  unsavedStateOf(path: string): FileState | undefined {
    return this.#unsaved.get(path);
  }

  /** Whether `write` would go to the editor. */
  takes(path: string, bytes: Buffer): boolean {
    const isWanted = this.#unsaved.has(path) || (this.#served.has(path) && this.#written < WRITTEN_FILES);
    return isWanted && isUtf8(bytes);
  }

  /** Keeps an open buffer in step. The caller sees to the disk. */
  async write(path: string, bytes: Buffer): Promise<void> {
    if (!this.takes(path, bytes)) return;
    this.#written++;
    await this.#pi.writeFile(this.#asOpened(path), bytes.toString()).catch(() => {});
  }

  async #read(path: string): Promise<string | undefined> {
    if (this.#isSilent || this.#served.size >= ASKED_FILES) return undefined;
    const patience = AbortSignal.timeout(this.#patienceMs);
    const text = await untilAborted(this.#pi.readFile(this.#asOpened(path)), patience).catch(() => undefined);
    this.#isSilent = text === undefined && patience.aborted;
    if (text !== undefined) this.#served.add(path);
    return text;
  }

  /** The editor knows the project by the path that it opened, which may lead through a link. */
  #asOpened(path: string): string {
    for (const folder of [this.#pi.cwd, ...this.#pi.additionalDirectories]) {
      const parts = partsBelow(canonicalPath(folder), path);
      if (parts) return join(folder, ...parts);
    }
    return path;
  }
}
