import { register } from "../link.ts";
import { expectFunction } from "../support.ts";

type Task = (...args: unknown[]) => unknown;

/** Shaped like Node's, so that `setInterval(…).unref()` runs in both places. A sandbox's timers end with it. */
class Timer {
  readonly #id = ++lastId;
  readonly #fire: () => void;
  readonly #delay: number;
  #cancel?: () => void;

  constructor(task: Task, delay: unknown, args: unknown[], repeats: boolean) {
    expectFunction(task, "A timer takes a function");
    this.#delay = Number(delay);
    this.#fire = () => {
      if (repeats) this.refresh();
      else this.close();
      task(...args);
    };
    this.refresh();
  }

  refresh(): this {
    this.#cancel?.();
    this.#cancel = register("sandbox.timer", [this.#delay], this.#fire);
    running.set(this.#id, this);
    return this;
  }

  close(): void {
    this.#cancel?.();
    running.delete(this.#id);
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

const running = new Map<number, Timer>();
let lastId = 0;

const clear = (timer: unknown): void => running.get(Number(timer))?.close();

export const timers: Readonly<Record<string, unknown>> = {
  setTimeout: (task: Task, delay: unknown, ...args: unknown[]) => new Timer(task, delay, args, false),
  setInterval: (task: Task, delay: unknown, ...args: unknown[]) => new Timer(task, delay, args, true),
  clearTimeout: clear,
  clearInterval: clear,
};
