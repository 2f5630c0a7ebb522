import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Pi from "@earendil-works/pi-coding-agent";

export const PI_PACKAGE = "@earendil-works/pi-coding-agent";

/** The oldest Pi that the twin runs. Another major version is refused too. */
const MAJOR = 1;
const MINOR = 10;

/** Pi's public SDK. */
export type Sdk = typeof Pi;

export function installAdvice(home: string): string {
  return `Install it with: npm install --prefix "${home}" ${PI_PACKAGE}@${MAJOR}`;
}

/** Imports the Pi that is installed in `folder`. This is the slow step. */
export async function loadSdk(folder: string): Promise<Sdk> {
  const { version, main } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const [major, minor = 0] = String(version).split(".").map(Number);
  if (major !== MAJOR || minor < MINOR) {
    throw new Error(`${folder} holds Pi ${version}, and the twin needs ${MAJOR}.${MINOR} or a later ${MAJOR}.x`);
  }
  return import(pathToFileURL(join(folder, main)).href);
}
