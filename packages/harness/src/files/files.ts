import { existsSync } from "node:fs";
import { mkdir, readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { type HarnessBridge, hasErrorCode } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { replaceFile } from "@pi-host/support/replace-file";
import {
  byteOrderMarkOf,
  decodeText,
  encodeText,
  encodingOfFile,
  inFormatOf,
  plainText,
} from "@pi-host/support/text-format";
import type { Folders } from "../config/setup.ts";
import type { HarnessClient } from "../contract.ts";

/** A larger file on disk is not compared with the editor's text. */
const COMPARED_BYTES = 64 * 2 ** 20;

const readFromDisk = async (path: string): Promise<string> => decodeText(await readFile(path));

async function comparableText(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() && stats.size <= COMPARED_BYTES ? readFromDisk(path).catch(() => undefined) : undefined;
}

/** Extensions' reads and writes: through the editor, so that unsaved buffers count, and else on the disk. */
export function createFiles(
  { cwd, additionalDirectories, home }: Folders,
  editor: () => HarnessClient,
): Pick<HarnessBridge, "readFile" | "writeFile"> {
  const roots = [cwd, ...additionalDirectories];
  /** The files that the editor last gave without the byte order mark or the CRLF that they have on disk. */
  const shownPlain = new Set<string>();

  async function route<Result>(
    path: string,
    inEditor: (() => Promise<Result>) | undefined,
    onDisk: () => Promise<Result>,
  ) {
    const isInProject = roots.some((folder) => isInside(folder, path));
    // Extensions keep their data in the home folder, which is no business of the editor's.
    if (!inEditor || (!isInProject && isInside(home, path))) return onDisk();
    // Editors refuse UTF-16, or give its bytes for text.
    if ((await encodingOfFile(path)) !== "utf-8") return onDisk();
    // Many editors serve only the folders that they have open.
    return isInProject ? inEditor() : inEditor().catch(onDisk);
  }

  async function readThrough(client: HarnessClient, path: string): Promise<string> {
    const text = await client.readFile?.(path).catch((error: unknown) => {
      if (!hasErrorCode(error, "timeout")) throw error;
    });
    // Some editors answer so for a missing file.
    if (text === undefined || (text === "" && !existsSync(path))) return readFromDisk(path);

    const onDisk = (await comparableText(path)) ?? text;
    const restored = plainText(onDisk) === plainText(text) ? onDisk : inFormatOf(onDisk, text);
    if (restored === text) shownPlain.delete(path);
    else shownPlain.add(path);
    return restored;
  }

  async function writeToDisk(path: string, text: string): Promise<void> {
    const encoding = byteOrderMarkOf(text) ? await encodingOfFile(path) : "utf-8";
    await replaceFile(path, encodeText(text, encoding), { home });
  }

  /** An editor that hides the format may put it back, and would then double each CR; or it may not, and drop them. */
  async function writeThrough(client: HarnessClient, path: string, text: string): Promise<void> {
    const sent = shownPlain.has(path) ? plainText(text) : text;
    await mkdir(dirname(path), { recursive: true });
    await client.writeFile?.(path, sent);
    let saved = await comparableText(path);
    // A buffer that is a list of lines may take the final newline for the start of one more.
    if (saved !== undefined && sent.endsWith("\n") && plainText(saved) === `${plainText(sent)}\n`) {
      await client.writeFile?.(path, sent.replace(/\r?\n$/, ""));
      saved = await comparableText(path);
    }
    const plain = plainText(text);
    if (plain !== text && saved !== undefined && saved !== text && plainText(saved) === plain)
      await writeToDisk(path, text);
  }

  return {
    readFile(path) {
      const client = editor();
      return route(path, client.readFile && (() => readThrough(client, path)), () => readFromDisk(path));
    },
    async writeFile(path, text) {
      const lost = roots.find((folder) => isInside(folder, path) && !existsSync(folder));
      if (lost) {
        const message = `The session's folder ${lost} no longer exists. If it was moved, open the session in its new place`;
        throw Object.assign(new Error(message), { code: "ENOENT" });
      }
      const client = editor();
      await route(path, client.writeFile && (() => writeThrough(client, path, text)), () => writeToDisk(path, text));
    },
  };
}
