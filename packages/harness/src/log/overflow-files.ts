import { randomUUID } from "node:crypto";
import { constants, copyFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { type ExpiryRule, expire, expireAfterWrite, pathsIn } from "@pi-host/support/expiry";
import { isMissing } from "@pi-host/support/paths";
import { PRIVATE_FILE } from "@pi-host/support/private-files";
import type { HarnessLimits } from "../limits.ts";

async function listOverflowFiles(sessions: string): Promise<string[]> {
  const found: string[] = [];
  for (const folder of await pathsIn(sessions)) {
    if (basename(folder).includes(".")) continue;
    found.push(...(await pathsIn(folder)).filter((path) => /^result-\w+\.txt$/.test(basename(path))));
  }
  return found;
}

const ruleOf = (limits: HarnessLimits): ExpiryRule => ({
  days: limits.overflowDays,
  bytes: limits.overflowBytes,
  list: listOverflowFiles,
});

/** Keeps the whole of a result that is too long for the model in a session's folder, and resolves to its path. */
export async function saveOverflow(sessionFolder: string, text: string, limits: HarnessLimits): Promise<string> {
  const path = join(sessionFolder, `result-${randomUUID().slice(0, 8)}.txt`);
  await writeFile(path, text, { mode: PRIVATE_FILE });
  void expireAfterWrite(dirname(sessionFolder), ruleOf(limits), Buffer.byteLength(text));
  return path;
}

/** Copies the overflow files that an entry names from one session's folder to another's, and makes it name the copies. */
export function withOwnOverflow<Entry>(entry: Entry, from: string, to: string): Entry {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const [start = "", ...rests] = JSON.stringify(entry).split(inJson(from + sep));
  if (rests.length === 0) return entry;
  const moved = rests.map((rest) => {
    const [name] = /^result-\w+\.txt/.exec(rest) ?? [];
    if (!name) return inJson(from + sep) + rest;
    try {
      copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE);
    } catch (error) {
      // It has expired.
      if (!isMissing(error)) throw error;
    }
    return inJson(to + sep) + rest;
  });
  return JSON.parse(start + moved.join(""));
}

/** Removes the old overflow files of every session. */
export function expireOverflow(home: string, limits: HarnessLimits): Promise<void> {
  return expire(join(home, "sessions"), ruleOf(limits));
}
