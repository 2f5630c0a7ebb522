import type { ExtensionAPI } from "@pi-host/core";

/**
 * Keeps a session's servers running while it is reopened or reloaded. The old session lets go of them once the new one
 * is active, which is before that has read its files or learnt whether the project is trusted.
 */
export class Handover {
  /** The keys of this session's shared servers, by name, for its successor. */
  readonly #keys = new Map<string, string>();
  readonly #inherited = new Map<string, AbortController>();

  constructor(pi: ExtensionAPI) {
    const record = pi.shared(`servers of ${pi.sessionId}`, () => ({ keys: new Map<string, string>() }));
    for (const [name, key] of record.keys) {
      const release = new AbortController();
      try {
        pi.shared(key, hasEnded, { signal: release.signal });
        this.#inherited.set(name, release);
        this.#keys.set(name, key);
      } catch {
        // There is nothing left to keep.
      }
    }
    record.keys = this.#keys;
  }

  /** Says which server the session now holds under `name`. Only one that was found late needs a `key`. */
  settle(name: string, key?: string): void {
    if (key) this.#keys.set(name, key);
    else this.#keys.delete(name);
    this.#inherited.get(name)?.abort();
    this.#inherited.delete(name);
  }

  /** Lets go of the predecessor's servers that no source has named. */
  finish(): void {
    for (const name of this.#inherited.keys()) this.settle(name);
  }
}

function hasEnded(): never {
  throw new Error("The server has ended");
}
