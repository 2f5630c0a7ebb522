import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { ExtensionAPI, SessionManager } from "@pi-host/core";
import { replaceFile } from "@pi-host/support/replace-file";
import { resolvePath, statFile, unlessMissing } from "../files/paths.ts";
import { isExportedPage, renderPage } from "./page.ts";

/** Writes the session to the file or into the folder that the user named, and resolves to the file's path. */
export async function exportSession(pi: ExtensionAPI, session: SessionManager, target: string): Promise<string> {
  const given = target.replace(/^(["'])(.*)\1$/, "$2");
  const place = resolvePath(pi, given);
  const isFolder = /[/\\]$/.test(given) || (await stat(place).catch(unlessMissing))?.isDirectory();
  const path = isFolder ? join(place, `pi-host-session-${session.getSessionId().replace(/[^\w-]/g, "_")}.html`) : place;

  if ((await statFile(path)) && !isExportedPage(await text(createReadStream(path, { end: 1_000 })))) {
    throw new Error(`${path} exists and is not an earlier export. Give another path`);
  }
  const isGuarded = (file: string): boolean => pi.getReadPermission(file) !== "allow";
  // A conversation may hold secrets.
  await replaceFile(path, renderPage(session, isGuarded), { home: pi.home, mode: 0o600 });
  return path;
}
