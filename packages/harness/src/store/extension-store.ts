import { mkdir, mkdtemp, readdir, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { errorMessage, oneLine } from "@pi-host/core";
import { refuse, StoreError } from "./errors.ts";
import { type ExtensionRecord, IndexFile, type VersionRecord } from "./index-file.ts";
import { STORE_LIMITS, type StoreLimits } from "./limits.ts";
import type { Staged } from "./stage.ts";
import { hashTree } from "./tree.ts";

/** One copy of an extension's code. */
export interface InstalledVersion {
  readonly version?: string;
  readonly dir: string;
  /** Of every file, so also of the manifest and its permissions. */
  readonly hash: string;
  /** Absent when it is unsandboxed and has the user's full rights. */
  readonly permissions?: string[];
  /** What the user must agree to, or has agreed to, a line each. A pending version always has some. */
  readonly asks?: string[];
}

export interface InstalledExtension {
  readonly name: string;
  /** The version that runs. */
  readonly active?: InstalledVersion;
  /** A version that waits for the user's approval. */
  readonly pending?: InstalledVersion;
}

export interface InstallResult extends InstalledExtension {
  /** Which of the two the installed version became. */
  readonly status: "active" | "pending";
}

export interface InstallOptions {
  /** Takes only an absolute path, and only an extension with a `permissions` list. It uses no network. */
  readonly sandboxedOnly?: boolean;
  /** The user asked for this install, so nothing waits for approval. */
  readonly approve?: boolean;
  /** Looks at the copy before it replaces anything. Throw to fail the install. */
  check?(copy: InstalledVersion & { readonly name: string }): void | Promise<void>;
  readonly signal?: AbortSignal;
}

const SCRATCH_PREFIX = "scratch-";
/** No install takes this long, so an older scratch folder is a killed process's. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;
/** Short enough for Windows paths. `verify` compares the whole hash. */
const FOLDER_DIGITS = 32;

const folderOf = ({ hash }: { hash: string }): string => hash.slice(0, FOLDER_DIGITS);
const deleteTree = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 2 });

/** The extensions that `pi-host ext install` and `install_extension` put in `<home>/store/`. */
export class ExtensionStore {
  readonly #home: string;
  readonly #root: string;
  readonly #limits: StoreLimits;
  readonly #index: IndexFile;

  constructor(home: string, limits?: Partial<StoreLimits>) {
    this.#home = resolve(home);
    this.#root = join(this.#home, "store");
    this.#limits = { ...STORE_LIMITS, ...limits };
    this.#index = new IndexFile(join(this.#root, "index.json"), this.#limits.lockMs);
  }

  /** Changes whenever `list` would. It costs one stat. */
  revision(): string {
    return this.#index.revision();
  }

  /** In the order of their first install. */
  list(): InstalledExtension[] {
    return this.#index.read().map((record) => this.#describe(record));
  }

  /** Installs a folder, a tarball or an npm name. When it fails, the old version stays. */
  async install(spec: string, options: InstallOptions = {}): Promise<InstallResult> {
    const { sandboxedOnly, signal } = options;
    const { stage } = await import("./stage.ts");
    await mkdir(this.#root, { recursive: true, mode: 0o700 });
    const scratch = await mkdtemp(join(this.#root, SCRATCH_PREFIX));
    try {
      const staged = await stage(spec, { scratch, limits: this.#limits, sandboxedOnly, signal });
      const { name, version, dir, hash, permissions } = staged;
      await options.check?.({ name, version, dir, hash, permissions });
      return await this.#index.locked(() => this.#admit(staged, options));
    } catch (error) {
      signal?.throwIfAborted();
      return refuse(`Cannot install ${oneLine(spec, 200)}: ${errorMessage(error)}`);
    } finally {
      await deleteTree(scratch);
    }
  }

  /** Rejects when the copy no longer matches its hash. */
  async verify({ dir, hash }: InstalledVersion): Promise<void> {
    if (await this.#isIntact(dir, hash)) return;
    throw new StoreError("copy_changed", `Its files in ${dir} have changed since it was installed. Install it again`);
  }

  /** Makes the pending version the active one, if it is still the version with this hash. */
  approve(name: string, hash: string): Promise<void> {
    return this.#index.locked(async () => {
      const { active, pending } = this.#find(name);
      // Another session may have asked the same question.
      if (active?.hash === hash) return;
      if (pending?.hash !== hash) {
        throw new StoreError("stale_approval", `That version of ${name} no longer waits for approval`);
      }
      await this.verify(this.#locate(pending));
      await this.#save({ name, active: pending });
    });
  }

  /** Drops the pending version with this hash, so that the user is not asked again. The active one stays. */
  decline(name: string, hash: string): Promise<void> {
    return this.#index.locked(async () => {
      const record = this.#index.read().find((each) => each.name === name);
      if (record?.pending?.hash === hash) await this.#save({ name, active: record.active });
    });
  }

  /** Removes both versions. The extension's settings and `dataDir` stay. */
  remove(name: string): Promise<void> {
    return this.#index.locked(async () => {
      this.#find(name);
      await this.#save({ name });
      await this.#sweep(this.#index.read());
    });
  }

  async #admit(staged: Staged, { approve, signal }: InstallOptions): Promise<InstallResult> {
    const { whatItAsks, whatItTakesOver } = await import("./approval.ts");
    const { name, hash, version, permissions } = staged;
    const { active } = this.#index.read().find((each) => each.name === name) ?? {};
    const asks = whatItAsks(staged);
    const questions = approve || active?.hash === hash ? [] : [...asks, ...whatItTakesOver(name, active, this.#home)];
    const record: ExtensionRecord =
      questions.length > 0
        ? { name, active, pending: { hash, version, permissions, asks: questions } }
        : { name, active: { hash, version, permissions, asks } };

    signal?.throwIfAborted();
    const { dir } = this.#locate({ hash });
    if (!(await this.#isIntact(dir, hash))) {
      await deleteTree(dir);
      await rename(staged.dir, dir);
    }
    await this.#save(record);
    return { ...this.#describe(record), status: record.pending ? "pending" : "active" };
  }

  async #save(record: ExtensionRecord): Promise<void> {
    const before = this.#index.read();
    const byName = new Map([...before, record].map((each) => [each.name, each]));
    const after = [...byName.values()].filter(({ active, pending }) => active ?? pending);
    await this.#index.write(after);
    // A replaced copy stays until the next change, because a session runs it until its next turn.
    await this.#sweep([...before, ...after]);
  }

  /** Deletes the copies that `kept` does not name. What cannot be deleted now is tried at the next change. */
  async #sweep(kept: readonly ExtensionRecord[]): Promise<void> {
    const used = kept.flatMap(({ active, pending }) =>
      [active, pending].flatMap((each) => (each ? folderOf(each) : [])),
    );
    const sweep = async (name: string): Promise<void> => {
      const path = join(this.#root, name);
      const unused = name.startsWith(SCRATCH_PREFIX)
        ? Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS
        : /^[\da-f]+$/.test(name) && !used.includes(name);
      if (unused) await deleteTree(path);
    };
    await Promise.allSettled((await readdir(this.#root)).map(sweep));
  }

  async #isIntact(dir: string, hash: string): Promise<boolean> {
    return (await hashTree(dir, this.#limits).catch(() => undefined)) === hash;
  }

  #find(name: string): ExtensionRecord {
    const records = this.#index.read();
    const record = records.find((each) => each.name === name);
    if (record) return record;
    const installed = records.map((each) => each.name).join(", ") || "none";
    throw new StoreError("not_installed", `No extension named ${oneLine(name)} is installed. Installed: ${installed}`);
  }

  #locate(version: VersionRecord): InstalledVersion {
    return { ...version, dir: join(this.#root, folderOf(version)) };
  }

  #describe({ name, active, pending }: ExtensionRecord): InstalledExtension {
    return {
      name,
      ...(active && { active: this.#locate(active) }),
      ...(pending && { pending: this.#locate(pending) }),
    };
  }
}
