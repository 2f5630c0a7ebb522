import { constants, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ancestry } from "@pi-host/support/ancestry";
import { encodeText } from "@pi-host/support/text-format";
import type { SaveEvent } from "../files/save-hook.ts";
import type { Announcements } from "./announcements.ts";
import type { ChangeStore } from "./change-store.ts";
import { type Change, changeBetween } from "./changes.ts";
import {
  type FileState,
  isFolder,
  isSameState,
  NO_BYTES,
  readState,
  stateOf,
  statsOf,
  versionOf,
} from "./file-state.ts";
import type { RecordWriter } from "./records.ts";

const NEW_FILE = constants.S_IFREG | 0o644;
const NEW_FOLDER = constants.S_IFDIR | 0o755;

export interface NamedFilesParts {
  readonly session: string;
  readonly store: ChangeStore;
  readonly announcements: Announcements;
  readonly maxBytes: number;
  isPrivate(path: string): boolean;
}

interface NamedFile {
  /** The running calls that have named it. */
  readonly calls: Set<string>;
  /** What the disk held, and what the records so far lead to. They differ once a save is announced. */
  old: FileState | undefined;
  recorded: FileState | undefined;
  endSave?: () => void;
}

const missingFoldersOf = (path: string): string[] => ancestry(dirname(path)).filter((folder) => !statsOf(folder));

/** Records the files that a call says it writes. It needs no snapshot, so it holds for ignored and outside files too. */
export class NamedFiles {
  readonly #parts: NamedFilesParts;
  readonly #files = new Map<string, NamedFile>();

  constructor(parts: NamedFilesParts) {
    this.#parts = parts;
  }

  callStarts(toolCallId: string, paths: readonly string[]): void {
    for (const path of paths.flatMap((each) => [each, ...missingFoldersOf(each)])) {
      const old = this.#look(path);
      const file = this.#files.get(path) ?? { calls: new Set(), old, recorded: old };
      file.calls.add(toolCallId);
      this.#files.set(path, file);
    }
  }

  /** Recorded before the write, so that a kill cannot come between the two. */
  willSave(path: string, { text, encoding, unsavedText }: SaveEvent): void {
    const { store, announcements, session, isPrivate } = this.#parts;
    if (this.#files.get(path)?.endSave) this.#check([path]);
    if (isPrivate(path)) return;
    const old = stateOf(path);
    const meant = meantBy(path, { text, encoding });
    const folders = missingFoldersOf(path);
    // The save takes the user's unsaved changes along, and an undo must leave them.
    const before = unsavedText === undefined ? old : { ...meant, bytes: encodeText(unsavedText, encoding) };
    const changes = [
      ...folders.map((folder) => changeBetween(folder, undefined, { mode: NEW_FOLDER, bytes: NO_BYTES })),
      { ...changeBetween(path, before, meant), ...(before !== old && { onDisk: versionOf(old) }) },
    ];
    for (const folder of folders) this.#files.delete(folder);
    const onDisk = changes.map((change) => ("onDisk" in change ? { ...change, before: versionOf(old) } : change));
    const calls = this.#files.get(path)?.calls ?? new Set();
    this.#files.set(path, { calls, old, recorded: meant, endSave: announcements.begin(session, onDisk) });
    store.add((record) => {
      for (const change of changes) record.add(change);
    });
  }

  /** Without an id, all calls have ended. What a call that did not succeed seems to have changed may be the user's. */
  callEnded(toolCallId?: string, { isSure = false } = {}): void {
    for (const { calls } of this.#files.values()) {
      if (toolCallId === undefined) calls.clear();
      else calls.delete(toolCallId);
    }
    const paths = [...this.#files].filter(([, { calls }]) => calls.size === 0).map(([path]) => path);
    try {
      if (paths.length > 0) this.#check(paths, isSure ? undefined : crypto.randomUUID());
    } finally {
      for (const path of paths) this.#files.delete(path);
    }
  }

  /** Finds what the call did beside its saves. An editor or an extension may format a file as it is saved. */
  #check(paths: readonly string[], step?: string): void {
    const { store, announcements, session } = this.#parts;
    const made: Pick<Change, "path" | "before" | "after">[] = [];
    const fill = (record: RecordWriter): void => {
      for (const [path, before, now] of paths.flatMap((each) => this.#differencesAt(each))) {
        if (before?.stamp || (now?.stamp && !before)) {
          record.miss({ path, reason: this.#parts.isPrivate(path) ? "private" : "huge", isLoss: before !== undefined });
          continue;
        }
        const change = changeBetween(path, before, now);
        record.add(change);
        made.push({ path, before: change.before, after: change.after });
      }
    };
    try {
      store.add(fill, { step });
      if (made.length > 0) announcements.begin(session, made)();
    } finally {
      for (const path of paths) this.#files.get(path)?.endSave?.();
    }
  }

  #differencesAt(path: string): [string, FileState | undefined, FileState | undefined][] {
    const { old, recorded, endSave } = this.#files.get(path) ?? {};
    const now = this.#look(path);
    if (isSameState(now, old) || (endSave && recorded && now?.bytes.equals(recorded.bytes))) return [];
    const inside = now && isFolder(now.mode) ? readdirSync(path).map((name) => join(path, name)) : [];
    // A new folder above a named file may hold the user's files too, so only one that was named itself is entered.
    const made = inside.some((each) => this.#files.has(each)) ? [] : inside;
    return [[path, recorded, now], ...made.flatMap((each) => this.#differencesAt(each))];
  }

  /** The content of a private file is not read, like that of a huge one. A pipe or a device counts as nothing. */
  #look(path: string): FileState | undefined {
    const stats = statsOf(path);
    if (!stats || !(stats.isFile() || stats.isDirectory() || stats.isSymbolicLink())) return undefined;
    return readState(path, stats, stats.isFile() && this.#parts.isPrivate(path) ? -1 : this.#parts.maxBytes);
  }
}

/** What a file is to hold after a save. */
export function meantBy(path: string, { text, encoding }: Pick<SaveEvent, "text" | "encoding">): FileState {
  return { mode: statsOf(path)?.mode ?? NEW_FILE, bytes: encodeText(text, encoding) };
}
