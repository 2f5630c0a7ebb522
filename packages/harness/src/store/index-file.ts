import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import * as z from "zod";
import { checkConfig, readJsonFile } from "../config/json-file.ts";
import { updatePrivateFile } from "../config/private-file.ts";

/** Where a copy came from. */
export interface SourceRecord {
  /** What installs it again, from any folder. A URL may hold a password. */
  readonly spec: string;
  /** Of a Git repository. */
  readonly commit?: string;
}

/** A version as the index holds it. */
export interface VersionRecord {
  readonly version?: string;
  /** Of every file, so also of the manifest and its permissions. */
  readonly hash: string;
  /** Absent when it is unsandboxed and has the user's full rights. */
  readonly permissions?: string[];
  /** What it wants beyond tools, commands and notices, a line each. While it is pending, also what it would take over. */
  readonly asks: string[];
  /** Absent for a copy that was installed before format 3. */
  readonly source?: SourceRecord;
}

/** An author's folder, which runs where it is. */
export interface LinkRecord {
  readonly path: string;
  /** What its manifest said when it was linked, for the time that the folder is gone. */
  readonly required?: boolean;
}

export interface ExtensionRecord {
  readonly name: string;
  /** In place of `active`. */
  readonly link?: LinkRecord;
  readonly disabled?: boolean;
  readonly active?: VersionRecord;
  readonly pending?: VersionRecord;
}

const versionSchema = z.object({
  version: z.string().optional(),
  hash: z.string().regex(/^[\da-f]{64}$/),
  permissions: z.array(z.string()).optional(),
  asks: z.array(z.string()),
  source: z.object({ spec: z.string(), commit: z.string().optional() }).optional(),
});
const indexSchema = z.object({
  // Format 2 is format 3 without sources, and format 1 also lacks links and disabled extensions.
  version: z.literal([1, 2, 3], "this format needs a newer pi-host"),
  extensions: z.array(
    z.object({
      name: z.string(),
      link: z.object({ path: z.string().refine(isAbsolute), required: z.boolean().optional() }).optional(),
      disabled: z.boolean().optional(),
      active: versionSchema.optional(),
      pending: versionSchema.optional(),
    }),
  ),
});

/** `store/index.json`. Readers take no lock, because every write replaces the whole file. */
export class IndexFile {
  readonly #path: string;
  readonly #home: string;

  constructor(path: string, home: string) {
    this.#home = home;
    this.#path = path;
  }

  revision(): string {
    const stats = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.mtimeNs}:${stats.size}` : "empty";
  }

  read(): ExtensionRecord[] {
    const content = readJsonFile(this.#path);
    return content === undefined ? [] : checkConfig(indexSchema, content, this.#path).extensions;
  }

  /** Runs `change` while no other process changes the store, and writes what it resolves to, if anything. */
  update(change: (records: ExtensionRecord[]) => Promise<ExtensionRecord[] | void>): Promise<void> {
    const changeFile = async (): Promise<object | undefined> => {
      const extensions = await change(this.read());
      return extensions ? { version: 3, extensions } : undefined;
    };
    return updatePrivateFile(this.#path, changeFile, this.#home);
  }
}
