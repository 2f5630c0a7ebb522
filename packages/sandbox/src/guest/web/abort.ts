type Listener = ((event: object) => void) | { handleEvent(event: object): void };

let abort: (signal: AbortSignal, reason: unknown) => void;

/** The standard's `AbortSignal`. It has one event, which fires once, so it needs no `EventTarget`. */
export class AbortSignal {
  onabort: ((event: object) => void) | null = null;
  readonly #listeners = new Set<Listener>();
  #aborted = false;
  #reason: unknown;

  static {
    abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (signal.#aborted) return;
      signal.#aborted = true;
      signal.#reason = reason;
      const event = { type: "abort", target: signal, currentTarget: signal };
      if (signal.onabort) signal.#listeners.add(signal.onabort);
      for (const listener of signal.#listeners) {
        try {
          if (typeof listener === "function") listener.call(signal, event);
          else listener.handleEvent(event);
        } catch (error) {
          // Reported like any error that nothing awaits, and the other listeners still run.
          void Promise.reject(error);
        }
      }
      signal.#listeners.clear();
    };
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    abort(signal, reason);
    return signal;
  }

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    setTimeout(() => abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError")), ms);
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const each of signals) {
      if (each.aborted) abort(signal, each.reason);
      else each.addEventListener("abort", () => abort(signal, each.reason), { signal });
    }
    return signal;
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }

  addEventListener(type: string, listener: Listener, options?: { signal?: AbortSignal }): void {
    if (type !== "abort" || this.#aborted || options?.signal?.aborted) return;
    this.#listeners.add(listener);
    options?.signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    if (type === "abort") this.#listeners.delete(listener);
  }
}

export class AbortController {
  /** Typed as Node's, which is how `pi` declares its signals. */
  readonly signal = new AbortSignal() as AbortSignal & globalThis.AbortSignal;

  abort(reason?: unknown): void {
    abort(this.signal, reason);
  }
}
