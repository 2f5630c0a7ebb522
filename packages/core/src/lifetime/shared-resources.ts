import type { SharedScope } from "../api/lifecycle.ts";
import type { ExtensionIdentity, Logger } from "../data/extension.ts";
import { type Author, runAs } from "../host/attribution.ts";
import { isThenable } from "../support/plain-data.ts";
import { Lifetime } from "./lifetime.ts";

interface Entry {
  readonly id: string;
  readonly lifetime: Lifetime;
  value?: unknown;
  users: number;
  /** The extensions that use it now, who hear of its stray errors. */
  readonly holders: Set<{ readonly author: Author }>;
}

/** One session's use of a shared resource. */
export interface Lease<Resource> {
  readonly value: Resource;
  /** Call it once. When this was the last use, it resolves after the resource's cleanups. */
  release(): Promise<void>;
}

/** The resources that the sessions of one process share, counted by reference. */
export class SharedResources {
  readonly #entries = new Map<string, Entry>();
  readonly #loggerFor: (source: string) => Logger;

  constructor(loggerFor: (source: string) => Logger) {
    this.#loggerFor = loggerFor;
  }

  acquire<Resource>(
    author: Author & { identity: ExtensionIdentity },
    key: string,
    create: (scope: SharedScope) => Resource,
  ): Lease<Resource> {
    const owner = author.identity;
    const id = JSON.stringify([owner.name, owner.source, owner.codeVersion, key]);
    const entry = this.#entries.get(id) ?? this.#create(id, owner.name, create);
    entry.users++;
    const holder = { author };
    entry.holders.add(holder);
    const release = (): Promise<void> => {
      entry.holders.delete(holder);
      return this.#release(entry);
    };
    return { value: entry.value as Resource, release };
  }

  /** Keeps every present resource alive until the returned function is called. */
  hold(): () => Promise<void> {
    const held = [...this.#entries.values()];
    for (const entry of held) entry.users++;
    return async () => void (await Promise.all(held.splice(0).map((entry) => this.#release(entry))));
  }

  #create(id: string, name: string, create: (scope: SharedScope) => unknown): Entry {
    const log = this.#loggerFor(name);
    const lifetime = new Lifetime((error) => log.error("A shared resource's cleanup failed", error));
    const entry: Entry = { id, lifetime, users: 0, holders: new Set() };
    const scope: SharedScope = { signal: lifetime.signal, log, registerCleanup: (fn) => lifetime.addCleanup(fn) };
    // Its timers outlive the creating session, so they must not be tied to that session or keep it in memory.
    const reportStray = (error: unknown): void => {
      if (entry.holders.size === 0) log.error("Uncaught error in a shared resource", error);
      for (const { author } of entry.holders) author.reportStray(error);
    };
    try {
      entry.value = runAs({ name, reportStray }, () => create(Object.freeze(scope)));
    } catch (error) {
      void lifetime.end();
      throw error;
    }
    this.#entries.set(id, entry);
    if (isThenable(entry.value)) entry.value.then(undefined, () => this.#dispose(entry));
    return entry;
  }

  async #release(entry: Entry): Promise<void> {
    if (--entry.users === 0) await this.#dispose(entry);
  }

  #dispose(entry: Entry): Promise<void> {
    if (this.#entries.get(entry.id) === entry) this.#entries.delete(entry.id);
    return entry.lifetime.end();
  }
}
