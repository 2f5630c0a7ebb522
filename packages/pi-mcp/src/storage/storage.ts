import { createHash, createHmac, randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ExpiryRule, expire, expireAfterWrite } from "@pi-host/support/expiry";
import { legalPart } from "@pi-host/support/mcp-names";
import { PRIVATE_FILE, writePrivate } from "@pi-host/support/private-files";

/** Where pi-mcp keeps things. Names come from a keyed hash, so a guessed token cannot be checked against one. */
export class Storage {
  readonly #folders: Readonly<Record<"catalogues" | "files" | "logs", string>>;
  readonly #dataDir: string;
  readonly #key: Buffer;
  /** For each of the folders. */
  readonly #expiry: ExpiryRule;

  constructor(home: string, dataDir: string, expiry: ExpiryRule) {
    this.#expiry = expiry;
    this.#folders = {
      catalogues: join(home, "cache", "mcp", "catalogues"),
      files: join(home, "cache", "mcp", "files"),
      logs: join(home, "logs", "mcp"),
    };
    this.#dataDir = dataDir;
    this.#key = readOrCreateKey(join(dataDir, "names.key"));
  }

  /** Where `saveFile` puts its files. */
  get savedFiles(): string {
    return this.#folders.files;
  }

  cataloguePath(identity: string): string {
    return join(this.#folders.catalogues, `${this.#hash(identity)}.json`);
  }

  logPath(name: string, identity: string): string {
    return join(this.#folders.logs, `${legalPart(name).slice(0, 40)}-${this.#hash(identity).slice(0, 8)}.log`);
  }

  /** A sign-in is filed by name as well as address, so that two entries for one address can hold two accounts. */
  signInPath(name: string, url: string): string {
    return join(this.#dataDir, "oauth", `${this.#hash(JSON.stringify([name, url]))}.json`);
  }

  /** Keeps what a server returned and a model cannot take, and gives its path. */
  async saveFile(bytes: Buffer, extension: string): Promise<string> {
    const name = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
    const path = join(this.#folders.files, `${name}.${extension}`);
    await writePrivate(path, bytes, { fsync: false });
    void expireAfterWrite(this.#folders.files, this.#expiry, bytes.length);
    return path;
  }

  async tidy(): Promise<void> {
    for (const folder of Object.values(this.#folders)) await expire(folder, this.#expiry);
  }

  #hash(text: string): string {
    return createHmac("sha256", this.#key).update(text).digest("hex").slice(0, 32);
  }
}

function readOrCreateKey(path: string): Buffer {
  if (!existsSync(path)) {
    // Linked into place, so that processes which start together all read the same, whole key.
    const draft = `${path}.${randomBytes(6).toString("hex")}`;
    writeFileSync(draft, randomBytes(32), { mode: PRIVATE_FILE });
    try {
      linkSync(draft, path);
    } catch {
      if (!existsSync(path)) writeFileSync(path, readFileSync(draft), { mode: PRIVATE_FILE });
    }
    rmSync(draft);
  }
  return readFileSync(path);
}
