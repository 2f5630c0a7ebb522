import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Activate, type ExtensionAPI, type ExtensionHost, untilAborted } from "@pi-host/core";
import { IMPORT_MS } from "../limits.ts";

/** What an export knows of its extension without loading it. */
export interface Exported {
  readonly name: string;
  /** The extension's folder, absolute once the export runs. */
  readonly dir: string;
  /** From `dir`. */
  readonly entries: readonly string[];
  /** Present when it runs in the sandbox. */
  readonly permissions?: readonly string[];
  /** The top-level key of `settings.json` that it reads. */
  readonly settings?: string;
  /** Tool calls are refused while it is not running. */
  readonly guardsCalls: boolean;
  /** So are prompts. */
  readonly guardsPrompts: boolean;
}

/** The `activate` of an entry that has been made plain JavaScript. */
export async function importEntry(file: string): Promise<Activate> {
  const module = await import(pathToFileURL(file).href);
  const activate = module.activate ?? module.default?.activate;
  if (typeof activate !== "function") throw new Error(`${file} exports no activate(pi) function`);
  return activate;
}

export async function activateExported(pi: ExtensionAPI, exported: Exported, host: ExtensionHost): Promise<void> {
  const { name, dir, entries, permissions } = exported;
  if (permissions) {
    const { activateSandboxed } = await import("@pi-host/sandbox");
    return activateSandboxed(pi, { name, dir, entries, permissions });
  }
  for (const entry of entries) {
    const imported = importEntry(join(dir, entry));
    const activate = await host.offTheClock(() => untilAborted(imported, AbortSignal.timeout(IMPORT_MS)));
    await activate(pi);
  }
}
