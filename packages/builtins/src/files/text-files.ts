import { readFile } from "node:fs/promises";
import { type ExtensionAPI, untilAborted } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { replaceFile } from "@pi-host/support/replace-file";
import { formatBytes } from "@pi-host/support/text";
import { decodeText, encodeText, encodingOf, type TextEncoding } from "@pi-host/support/text-format";
import type { Limits } from "../limits.ts";
import { type DiskFile, DiskHistory, type ToolActivity } from "./disk-history.ts";
import { statFile, unlessMissing } from "./paths.ts";
import { beforeSave } from "./save-hook.ts";

/** These change nothing, or only through the editor. Any other tool may write to the disk. */
const TOOLS_THAT_THE_EDITOR_SEES: ReadonlySet<string> = new Set(["read", "write", "edit", "grep", "find", "ls"]);

/** The newest text of a file. */
export interface TextFile {
  /** With its byte order mark and line endings, as `save` expects them back. */
  readonly text: string;
  readonly encoding: TextEncoding;
  /** False when `text` has U+FFFD in place of some bytes, so that saving it would damage the file. */
  readonly isIntact: boolean;
  /** The disk and the editor each may hold a change that the other lacks. `text` is then the disk's. */
  readonly diverged: boolean;
  /** `text` has changes that only the editor holds. */
  readonly isUnsaved?: boolean;
  readonly editorText?: string;
}

/** Text files as the user sees them: the editor's buffer, unless the disk is known to be newer. */
export class TextFiles {
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  readonly #history: DiskHistory;
  /** The files that the editor is overdue to give. It may be asking its user whether to load one again. */
  readonly #overdue = new Set<string>();

  constructor(pi: ExtensionAPI, limits: Limits) {
    this.#pi = pi;
    this.#limits = limits;
    this.#history = pi.shared("disk-history", () => new DiskHistory());

    let activity: ToolActivity | undefined;
    const endActivity = (): void => {
      if (activity) activity.until = Date.now();
      activity = undefined;
    };
    pi.on("tool_execution_start", ({ toolName }) => {
      if (!TOOLS_THAT_THE_EDITOR_SEES.has(toolName)) activity ??= this.#history.startActivity();
    });
    pi.on("turn_end", endActivity);
    pi.on("agent_settled", endActivity);
    pi.registerCleanup(endActivity);
  }

  /** Resolves to nothing when neither the disk nor the editor has the file. */
  async open(path: string, signal: AbortSignal): Promise<TextFile | undefined> {
    const stats = await statFile(path);
    const { textFileBytes } = this.#limits;
    if (stats && stats.size > textFileBytes) {
      throw new Error(`${path} has ${formatBytes(stats.size)}; files over ${formatBytes(textFileBytes)} need bash.`);
    }
    const bytes = stats && (await readFile(path, { signal }));
    const disk = stats && bytes && { text: decodeText(bytes), changedAt: stats.ctimeMs };
    const encoding = bytes ? encodingOf(bytes) : "utf-8";
    if (disk?.text.includes("\uFFFD") && !bytes?.equals(encodeText(disk.text, encoding))) {
      return { text: disk.text, encoding, isIntact: false, diverged: false };
    }

    const editorText = await untilAborted(this.#readFromEditor(path, disk), signal);
    const found = (text: string, diverged = false): TextFile => ({
      text,
      encoding,
      isIntact: true,
      diverged,
      // Some editors give a buffer without its last line ending.
      isUnsaved: text.replace(/\r?\n$/, "") !== disk?.text.replace(/\r?\n$/, ""),
      editorText,
    });
    if (!disk) {
      // An editor keeps the buffer of a deleted file.
      return editorText === undefined || this.#history.isUnedited(path, editorText) ? undefined : found(editorText);
    }
    if (editorText === undefined) return found(disk.text);

    const newest = this.#history.newest(path, editorText, disk);
    return newest === "editor" ? found(editorText) : found(disk.text, newest === "neither");
  }

  /** `before` is what `open` gave. Resolves to the file's new text, which an editor may have formatted. */
  async save(path: string, text: string, before: TextFile | undefined): Promise<string> {
    const encoding = before?.encoding ?? "utf-8";
    await this.#pi.callHook(beforeSave, {
      path,
      text,
      encoding,
      ...(before?.isUnsaved && { unsavedText: before.text }),
    });
    if (this.#overdue.has(path)) {
      await this.#saveBehindEditor(path, encodeText(text, encoding));
      return text;
    }
    await this.#pi.writeFile(path, text);
    const reads = [readFile(path).then(decodeText), this.#askEditor(path, this.#limits.editorChangedFileMs)];
    const [diskText, editorText] = await Promise.all(reads.map((reading) => reading.catch(() => undefined)));
    if (diskText === undefined) return editorText ?? text;
    // Editors differ: the write may have reached the buffer and the disk, only the buffer, or only the disk.
    const isBehind = editorText !== undefined && editorText === before?.editorText && diskText === text;
    this.#history.setCommonText(path, isBehind ? editorText : diskText);
    return isBehind ? text : (editorText ?? text);
  }

  /** As a command would. An editor that does not give a file would not take it either. */
  async #saveBehindEditor(path: string, bytes: Buffer): Promise<void> {
    const activity = this.#history.startActivity();
    try {
      await replaceFile(path, bytes, { home: this.#pi.home });
    } finally {
      activity.until = Date.now();
    }
  }

  /** Resolves to nothing when the editor does not answer in time. */
  async #askEditor(path: string, patienceMs: number): Promise<string | undefined> {
    if (this.#overdue.has(path)) return undefined;
    const { promise, resolve, reject } = Promise.withResolvers<string | undefined>();
    const timer = setTimeout(() => {
      this.#overdue.add(path);
      resolve(undefined);
    }, patienceMs).unref();
    void this.#pi
      .readFile(path)
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(timer);
        this.#overdue.delete(path);
      });
    return promise;
  }

  #readFromEditor(path: string, disk: DiskFile | undefined): Promise<string | undefined> {
    const { cwd, additionalDirectories } = this.#pi;
    const { editorChangedFileMs, editorFileMs } = this.#limits;
    const patienceMs = disk && this.#history.hasChangedOnDisk(path, disk) ? editorChangedFileMs : editorFileMs;
    // Editors serve only the folders that they have open, and skills and long results lie elsewhere.
    const isServed = [cwd, ...additionalDirectories].some((folder) => isInside(folder, path));
    // They also differ in how they say that a file is missing.
    return this.#askEditor(path, patienceMs).catch(isServed && disk ? unlessMissing : () => undefined);
  }
}

/** Completes "The file is …" for one that is not intact. */
export function damageOf({ encoding }: TextFile): string {
  return encoding === "utf-8" ? "not UTF-8" : "not valid UTF-16";
}

/** Refuses to change a file when that would drop a change on the disk or in the editor. */
export function assertNotDiverged(path: string, file: TextFile | undefined): void {
  if (!file?.diverged) return;
  throw new Error(
    `Nothing was changed: a command changed ${path} on disk, and the editor holds a different text, which may have ` +
      "unsaved changes. Ask the user to reload or save the file in the editor, then try again.",
  );
}
