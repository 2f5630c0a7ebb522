import { EventEmitter, once } from "node:events";
import { vi } from "vitest";

/** Shorter than a test's own timeout, so that a failure says what was being waited for. */
const PATIENCE_MS = 40_000;

/** Retries `check` until it stops throwing. For what sends no event, such as files and processes. */
export function eventually<Value>(check: () => Value | Promise<Value>, timeout = PATIENCE_MS): Promise<Value> {
  return vi.waitFor(check, { timeout, interval: 20 });
}

/** A list that grows, with a way to wait for an item. */
export class Recording<Item> {
  readonly items: Item[] = [];
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #endedBecause?: string;

  add(item: Item) {
    this.items.push(item);
    this.#changes.emit("change");
  }

  /** Fails every wait that the present items cannot satisfy. */
  end(reason: string) {
    this.#endedBecause = reason;
    this.#changes.emit("change");
  }

  /** The first item from position `from` on that passes `test`, whether it is here already or still to come. */
  async find(test: (item: Item, index: number) => unknown, from = 0, what = String(test)): Promise<Item> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let index = from; ; index++) {
      while (index >= this.items.length) {
        if (this.#endedBecause) throw new Error(`Waited for ${what}, but ${this.#endedBecause}`);
        await once(this.#changes, "change", { signal }).catch(() => {
          const last = JSON.stringify(this.items.slice(-4), null, 1).slice(-3000);
          throw new Error(`Waited in vain for ${what}. The last items were ${last}`);
        });
      }
      if (test(this.items[index], index)) return this.items[index];
    }
  }
}
