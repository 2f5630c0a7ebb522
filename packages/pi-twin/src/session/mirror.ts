import type { Disposer } from "@pi-host/core";

/** Keeps a session's registrations equal to a list that changes, and leaves the unchanged ones alone. */
export class Mirror<Item> {
  readonly #registered = new Map<string, { item: Item; dispose: Disposer }>();
  readonly #register: (item: Item, name: string) => Disposer;

  constructor(register: (item: Item, name: string) => Disposer) {
    this.#register = register;
  }

  get items(): Item[] {
    return [...this.#registered.values()].map(({ item }) => item);
  }

  get(name: string): Item | undefined {
    return this.#registered.get(name)?.item;
  }

  update(wanted: ReadonlyMap<string, Item>): void {
    for (const [name, { item, dispose }] of this.#registered) {
      if (wanted.get(name) === item) continue;
      dispose();
      this.#registered.delete(name);
    }
    for (const [name, item] of wanted) {
      if (!this.#registered.has(name)) this.#registered.set(name, { item, dispose: this.#register(item, name) });
    }
  }
}
