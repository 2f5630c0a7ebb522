import type { Disposer } from "@pi-host/core";

/** Something to register. It is registered again only when its `version` has changed. */
export interface Wanted {
  /** Compared item by item, by identity. */
  readonly version: readonly unknown[];
  register(): Disposer;
}

/** A set of registrations that follows a changing list, and leaves alone what has not changed. */
export class Registrations {
  readonly #present = new Map<string, { version: readonly unknown[]; dispose: Disposer }>();

  get size(): number {
    return this.#present.size;
  }

  replace(wanted: ReadonlyMap<string, Wanted>): void {
    for (const [key, { version, dispose }] of this.#present) {
      if (wanted.get(key)?.version.every((item, index) => item === version[index])) continue;
      this.#present.delete(key);
      dispose();
    }
    for (const [key, { version, register }] of wanted) {
      if (!this.#present.has(key)) this.#present.set(key, { version, dispose: register() });
    }
  }
}
