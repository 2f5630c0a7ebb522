import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ExtensionAPI, SessionReader } from "@pi-host/core";
import { resolvePath, statFile, unlessMissing } from "../files/paths.ts";
import { isExportedPage, renderPage } from "./page.ts";

/** Writes the session to the file or into the folder that the user named, and resolves to the file's path. */
export async function exportSession(pi: ExtensionAPI, session: SessionReader, target: string): Promise<string> {
  const given = target.replace(/^(["'])(.*)\1$/, "$2");
  const place = resolvePath(pi, given);
  const isFolder = /[/\\]$/.test(given) || (await stat(place).catch(unlessMissing))?.isDirectory();
  const path = isFolder ? join(place, `pi-host-session-${session.getSessionId().replace(/[^\w-]/g, "_")}.html`) : place;

  if ((await statFile(path)) && !isExportedPage(await readFile(path, "utf8"))) {
    throw new Error(`${path} exists and is not an earlier export. Give another path`);
  }
  await mkdir(dirname(path), { recursive: true });
  // A conversation may hold secrets.
  await writeFile(path, renderPage(session), { mode: 0o600 });
  return path;
}
