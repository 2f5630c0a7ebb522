import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorMessage, oneLine } from "@pi-host/core";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { manifestOfNamed } from "../discovery/candidates.ts";
import { isFolder } from "../discovery/paths.ts";
import { checkName, whatItAsks, whatItTakesOver } from "./approval.ts";
import { Copies } from "./copies.ts";
import { refuse, StoreError } from "./errors.ts";
import { type ExtensionRecord, IndexFile, type LinkRecord, type VersionRecord } from "./index-file.ts";
import { STORE_LIMITS, type StoreLimits } from "./limits.ts";
import { type Rights, rightsOf } from "./rights.ts";
import type { Staged } from "./stage.ts";
import { hashTree } from "./tree.ts";

/** One copy of an extension's code. */
export interface InstalledVersion extends VersionRecord {
  readonly dir: string;
}

export interface InstalledExtension {
  readonly name: string;
  /** The folder that runs in place of a copy. */
  readonly link?: LinkRecord;
  /** It stays installed and does not run. Only `setEnabled` changes that. */
  readonly disabled?: boolean;
  /** The version that runs. */
  readonly active?: InstalledVersion;
  /** A version that waits for the user's approval. */
  readonly pending?: InstalledVersion;
}

export interface InstallResult extends InstalledExtension {
  /** Which of the two the installed version became. */
  readonly status: "active" | "pending";
  /** The `.env` files that were not copied. */
  readonly leftOut: readonly string[];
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

/** The extensions that `pi-host ext install` and `install_extension` put in `<home>/store/`. */
export class ExtensionStore {
  readonly #home: string;
  readonly #limits: StoreLimits;
  readonly #index: IndexFile;
  readonly #copies: Copies;

  constructor(home: string, limits?: Partial<StoreLimits>) {
    this.#home = resolve(home);
    this.#limits = { ...STORE_LIMITS, ...limits };
    const root = join(this.#home, "store");
    this.#index = new IndexFile(join(root, "index.json"), this.#home);
    this.#copies = new Copies(root, this.#limits);
  }

  /** Changes whenever `list` would. It costs one stat. */
  revision(): string {
    return this.#index.revision();
  }

  /** In the order of their first install. Throws when the index is broken. */
  list(): InstalledExtension[] {
    return this.#index.read().map((record) => this.#describe(record));
  }

  /** Throws when there is none of that name. */
  get(name: string): InstalledExtension {
    return this.list().find((each) => each.name === name) ?? this.#notInstalled(name);
  }

  /** Installs a folder, a tarball, a Git URL or an npm name. When it fails, the old version stays. */
  async install(spec: string, options: InstallOptions = {}): Promise<InstallResult> {
    const { sandboxedOnly, signal } = options;
    const { stage } = await import("./stage.ts");
    try {
      return await this.#copies.withScratch(async (scratch) => {
        const staged = await stage(spec, { scratch, limits: this.#limits, sandboxedOnly, signal });
        checkName(staged.name, this.#home);
        await options.check?.(staged);
        if (options.check && (await hashTree(staged.dir, this.#limits)) !== staged.hash) {
          refuse("it changes its own files as it starts, so it would fail its hash. Keep such files in pi.dataDir");
        }
        const record = await this.#admit(staged, options);
        return { ...this.#describe(record), status: record.pending ? "pending" : "active", leftOut: staged.leftOut };
      });
    } catch (error) {
      signal?.throwIfAborted();
      return refuse(`Cannot install ${oneLine(withoutCredentials(spec), 200)}: ${errorMessage(error)}`);
    }
  }

  /** Makes a package's folder run where it is, in place of whatever has its name. None of its code runs now. */
  async link(
    folder: string,
    check?: (found: Rights & { name: string; version?: string; path: string }) => Promise<void>,
  ): Promise<InstalledExtension & { link: LinkRecord; replaced: boolean }> {
    const { readPackage } = await import("./package.ts");
    try {
      if (!isFolder(folder)) refuse("it is not a folder. Load a single file with -e");
      const path = realpathSync(folder);
      const manifest = readPackage(path);
      const { name, version, required } = manifest;
      checkName(name, this.#home);
      await check?.({ name, version, path, ...rightsOf(manifest) });
      const link = { path, required };
      let replaced = false;
      const record = await this.#change(name, async (old) => {
        // Its package was renamed, and would otherwise run twice.
        const twin = this.list().find((each) => each.link?.path === path && each.name !== name);
        if (twin) refuse(`it is linked as ${twin.name}. First run: pi-host ext remove ${twin.name}`);
        replaced = old !== undefined && old.link?.path !== path;
        return { name, link };
      });
      return { ...this.#describe(record), link, replaced };
    } catch (error) {
      return refuse(`Cannot link ${oneLine(folder, 200)}: ${errorMessage(error)}`);
    }
  }

  async setEnabled(name: string, enabled: boolean): Promise<InstalledExtension> {
    const disabled = enabled ? undefined : true;
    return this.#describe(
      await this.#change(name, async (old) => ({ ...(old ?? this.#notInstalled(name)), disabled })),
    );
  }

  /** Rejects when the copy no longer matches its hash. */
  async verify({ hash }: VersionRecord): Promise<void> {
    if (await this.#copies.isIntact(hash)) return;
    const dir = this.#copies.dirOf(hash);
    throw new StoreError(
      "copy_changed",
      `The files in ${dir} have changed since they were installed. Install it again`,
    );
  }

  /** Makes the pending version the active one, if it is still the version with this hash. */
  async approve(name: string, hash: string): Promise<void> {
    await this.#change(name, async (record) => {
      const { active, pending } = record ?? this.#notInstalled(name);
      // Another session may have asked the same question.
      if (active?.hash === hash) return { name, active, pending };
      if (pending?.hash !== hash) {
        throw new StoreError("stale_approval", `That version of ${name} no longer waits for approval`);
      }
      await this.verify(pending);
      // What it took over is settled now, so only what it asks for itself makes the next version wait.
      const manifest = manifestOfNamed(this.#copies.dirOf(hash));
      return { name, active: { ...pending, asks: manifest ? whatItAsks(manifest) : pending.asks } };
    });
  }

  /** Removes both versions, or the link. The extension's settings and `dataDir` stay, and so does a linked folder. */
  async remove(name: string): Promise<void> {
    await this.#change(name, async (record) => (record ? { name } : this.#notInstalled(name)));
    await this.#index.update((records) => this.#copies.sweep(records));
  }

  async #admit(staged: Staged, { approve, signal }: InstallOptions): Promise<ExtensionRecord> {
    const { name, version, hash, permissions, asks, source } = staged;
    return this.#change(name, async (old = { name }) => {
      const { active, link } = old;
      const questions = approve || active?.hash === hash ? [] : [...asks, ...whatItTakesOver(old, this.#home)];
      signal?.throwIfAborted();
      await this.#copies.add(staged.dir, hash);
      const admitted = { version, hash, permissions, asks, source };
      if (questions.length > 0) return { name, active, link, pending: { ...admitted, asks: questions } };
      if (active?.hash !== hash) return { name, active: admitted };
      // Only the user moves the source of a copy, since their next update takes code from there.
      return { name, active: approve ? { ...active, source } : active };
    });
  }

  /** Replaces one extension's record under the lock. It stays disabled, and is dropped when nothing is left of it. */
  async #change(name: string, change: (old?: ExtensionRecord) => Promise<ExtensionRecord>): Promise<ExtensionRecord> {
    let record: ExtensionRecord = { name };
    await this.#index.update(async (before) => {
      const old = before.find((each) => each.name === name);
      record = { disabled: old?.disabled, ...(await change(old)) };
      const byName = new Map([...before, record].map((each) => [each.name, each]));
      // A replaced copy stays until the next change, because a session runs it until its next turn.
      await this.#copies.sweep([...before, record]);
      return [...byName.values()].filter(({ active, pending, link }) => active ?? pending ?? link);
    });
    return record;
  }

  #notInstalled(name: string): never {
    const installed = this.list().map((each) => each.name);
    const message = `No extension named ${oneLine(name)} is installed. Installed: ${installed.join(", ") || "none"}`;
    throw new StoreError("not_installed", message);
  }

  #describe({ name, active, pending, link, disabled }: ExtensionRecord): InstalledExtension {
    const locate = (version: VersionRecord): InstalledVersion => ({
      ...version,
      dir: this.#copies.dirOf(version.hash),
    });
    return {
      name,
      ...(link && { link }),
      ...(disabled && { disabled }),
      ...(active && { active: locate(active) }),
      ...(pending && { pending: locate(pending) }),
    };
  }
}
