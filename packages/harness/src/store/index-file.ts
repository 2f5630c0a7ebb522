import { readFileSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { errorMessage, hasErrorCode } from "@pi-host/core";
import * as z from "zod";
import { StoreError } from "./errors.ts";

const FORMAT_VERSION = 1;
const LOCK_RETRY_MS = 50;

/** A version as the index holds it. */
export interface VersionRecord {
  hash: string;
  version?: string;
  permissions?: string[];
  asks?: string[];
}

export interface ExtensionRecord {
  name: string;
  active?: VersionRecord;
  pending?: VersionRecord;
}

const versionSchema = z.object({
  hash: z.string().regex(/^[\da-f]{64}$/),
  version: z.string().optional(),
  permissions: z.array(z.string()).optional(),
  asks: z.array(z.string()).optional(),
});
const extensionsSchema = z.array(
  z.object({ name: z.string(), active: versionSchema.optional(), pending: versionSchema.optional() }),
);

/** `store/index.json`. Readers take no lock, because every write replaces the whole file. */
export class IndexFile {
  readonly #path: string;
  readonly #lockMs: number;

  constructor(path: string, lockMs: number) {
    this.#path = path;
    this.#lockMs = lockMs;
  }

  revision(): string {
    const stats = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.mtimeNs}:${stats.size}` : "empty";
  }

  read(): ExtensionRecord[] {
    try {
      // The decoder drops the byte order mark that an editor may add.
      const { version, extensions } = JSON.parse(new TextDecoder().decode(readFileSync(this.#path)));
      if (version > FORMAT_VERSION) throw new Error(`it has format ${version}, which needs a newer pi-host`);
      const parsed = extensionsSchema.safeParse(extensions);
      if (!parsed.success) throw new Error(z.prettifyError(parsed.error).replace(/\s+/g, " "));
      return parsed.data;
    } catch (error) {
      if (hasErrorCode(error, "ENOENT")) return [];
      throw new StoreError("store_unusable", `Cannot read ${this.#path}: ${errorMessage(error)}`);
    }
  }

  /** Call it inside `locked`. */
  async write(extensions: readonly ExtensionRecord[]): Promise<void> {
    const { default: writeAtomically } = await import("write-file-atomic");
    const text = JSON.stringify({ version: FORMAT_VERSION, extensions }, null, 2);
    await writeAtomically(this.#path, `${text}\n`, { mode: 0o600 });
  }

  /** Runs `work` while no other process changes the store. */
  async locked<Value>(work: () => Promise<Value>): Promise<Value> {
    const { default: lockfile } = await import("proper-lockfile");
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    const retries = { retries: Math.ceil(this.#lockMs / LOCK_RETRY_MS), factor: 1, minTimeout: LOCK_RETRY_MS };
    // The default for a lost lock throws from a timer. Here the release fails instead.
    const release = await lockfile.lock(this.#path, { realpath: false, retries, onCompromised() {} }).catch((error) => {
      throw new StoreError("store_unusable", `Cannot lock ${this.#path}: ${errorMessage(error)}`);
    });
    return work().finally(release);
  }
}
