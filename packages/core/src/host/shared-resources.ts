import { settlesWithin } from "@pi-host/support/waiting";
import type { SharedScope } from "../api/lifecycle.ts";
import type { ExtensionIdentity, Logger } from "../data/extension.ts";
import { Lifetime } from "../lifetime/lifetime.ts";
import { isThenable } from "../support/plain-data.ts";
import { type Author, runAs } from "./attribution.ts";

/** An extension in one session. */
export interface Requester {
  readonly author: Author & { readonly identity: ExtensionIdentity };
  readonly sessionId: string;
  /** How long it waits for a resource that it replaces. */
  readonly waitMs: number;
}

/** A reason to keep a resource: an extension uses it or, without an `author`, a reload holds it. */
interface Use {
  readonly sessionId?: string;
  readonly author?: Author;
}

interface Entry {
  readonly owner: ExtensionIdentity;
  readonly key: string;
  readonly slot: string;
  readonly lifetime: Lifetime;
  /** It is made and ended as this author. Its timers and promises outlive a session, and must not keep one in memory. */
  readonly author: Author;
  readonly uses: Set<Use>;
  /** Resolves after its cleanups. */
  readonly ended: PromiseWithResolvers<void>;
  value?: unknown;
}

/** One session's use of a shared resource. */
export interface Lease<Resource> {
  readonly value: Resource;
  /** When this was the last use, it resolves after the resource's cleanups. */
  release(): Promise<void>;
}

const isSameCode = (a: ExtensionIdentity, b: ExtensionIdentity): boolean =>
  a.name === b.name && a.source === b.source && a.codeVersion === b.codeVersion;

/** A shared resource's stray errors go to the sessions that use it at the time. */
function authorFor(name: string, uses: ReadonlySet<Use>, log: Logger): Author {
  return {
    name,
    reportStray(error) {
      const authors = [...uses].flatMap(({ author }) => author ?? []);
      if (authors.length === 0) log.error("Uncaught error in a shared resource", error);
      for (const author of authors) author.reportStray(error);
    },
  };
}

/** The resources that the sessions of one process share. Each lives until its last use is released. */
export class SharedResources {
  /** An entry stays until its cleanups have finished, so that its successor can wait for them. */
  readonly #entries = new Set<Entry>();
  readonly #loggerFor: (source: string) => Logger;

  constructor(loggerFor: (source: string) => Logger) {
    this.#loggerFor = loggerFor;
  }

  acquire<Resource>(
    requester: Requester,
    { key, slot }: Pick<Entry, "key" | "slot">,
    create: (scope: SharedScope) => Resource,
  ): Lease<Resource> {
    const { author, sessionId } = requester;
    const existing = this.#living.find((each) => each.key === key && isSameCode(each.owner, author.identity));
    const entry = existing ?? this.#create(requester, key, slot, create);
    const use: Use = { sessionId, author };
    entry.uses.add(use);
    return { value: entry.value as Resource, release: () => this.#release(entry, use) };
  }

  /** Keeps the present resources of one session, or of all, alive until the returned function is called. */
  hold(sessionId?: string): () => Promise<void> {
    const isHeld = ({ uses }: Entry): boolean => !sessionId || [...uses].some((use) => use.sessionId === sessionId);
    const held = this.#living.filter(isHeld);
    const use: Use = { sessionId };
    for (const { uses } of held) uses.add(use);
    let released: Promise<void> | undefined;
    return () => {
      released ??= Promise.all(held.splice(0).map((entry) => this.#release(entry, use))).then(() => {});
      return released;
    };
  }

  /** Ends what earlier code of an extension has left and only a reload holds. Returns the wait for that, if any. */
  endOutdated(requester: Requester): Promise<void> | undefined {
    const { identity } = requester.author;
    const outdated = this.#retire(requester, ({ owner }) => !isSameCode(owner, identity));
    const ending = outdated.filter(({ lifetime }) => lifetime.ended);
    return ending.length > 0 ? this.#waitFor(ending, requester.waitMs) : undefined;
  }

  get #living(): Entry[] {
    return [...this.#entries].filter(({ lifetime }) => !lifetime.ended);
  }

  /** Finds the extension's resources that are replaced and that no other session uses, and stops holding them. */
  #retire({ author, sessionId }: Requester, isReplaced: (entry: Entry) => boolean): Entry[] {
    const replaced = [...this.#entries]
      .filter((entry) => entry.owner.name === author.identity.name && isReplaced(entry))
      .filter(({ uses }) => [...uses].every((use) => (use.sessionId ?? sessionId) === sessionId));
    for (const entry of replaced) {
      for (const use of entry.uses) if (!use.author) void this.#release(entry, use);
    }
    return replaced;
  }

  /** `waiter` ends the wait by ending itself. A cleanup that hangs is waited for only once. */
  async #waitFor(entries: readonly Entry[], waitMs: number, waiter?: Promise<void>): Promise<void> {
    if (entries.length === 0) return;
    const allEnded = Promise.all(entries.map(({ ended }) => ended.promise));
    if (await settlesWithin(waiter ? Promise.race([allEnded, waiter]) : allEnded, waitMs)) return;
    for (const entry of entries) if (entry.lifetime.ended) this.#entries.delete(entry);
  }

  #create(requester: Requester, key: string, slot: string, create: (scope: SharedScope) => unknown): Entry {
    const { name } = requester.author.identity;
    const uses = new Set<Use>();
    const author = authorFor(name, uses, this.#loggerFor(name));
    return runAs(author, () => this.#start(requester, { key, slot, uses, author }, create));
  }

  #start(
    requester: Requester,
    { key, slot, uses, author }: Pick<Entry, "key" | "slot" | "uses" | "author">,
    create: (scope: SharedScope) => unknown,
  ): Entry {
    const owner = requester.author.identity;
    const log = this.#loggerFor(owner.name);
    const lifetime = new Lifetime((error) => log.error("A shared resource's cleanup failed", error));
    const entry: Entry = { owner, key, slot, lifetime, uses, author, ended: Promise.withResolvers() };
    const replaced = this.#retire(requester, (other) => other.slot === slot);
    const aborted = new Promise<void>((resolve) => lifetime.signal.addEventListener("abort", () => resolve()));
    const scope: SharedScope = {
      signal: lifetime.signal,
      log,
      previousEnded: this.#waitFor(replaced, requester.waitMs, aborted),
      registerCleanup: (cleanup) => lifetime.addCleanup(cleanup),
    };
    try {
      entry.value = create(Object.freeze(scope));
    } catch (error) {
      void this.#dispose(entry);
      throw error;
    } finally {
      this.#entries.add(entry);
    }
    if (isThenable(entry.value)) entry.value.then(undefined, () => this.#dispose(entry));
    return entry;
  }

  async #release(entry: Entry, use: Use): Promise<void> {
    entry.uses.delete(use);
    if (entry.uses.size === 0) await this.#dispose(entry);
  }

  async #dispose(entry: Entry): Promise<void> {
    await runAs(entry.author, () => entry.lifetime.end());
    this.#entries.delete(entry);
    entry.ended.resolve();
  }
}
