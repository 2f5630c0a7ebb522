import { formatBytes } from "@pi-host/support/text";
import type { SandboxLimits } from "../limits.ts";
import { SandboxError } from "./errors.ts";

/** The tasks and registrations that a guest holds in the host. Bounded, because they take the host's memory. */
export class Handles {
  readonly #open = new Map<number, { readonly controller: AbortController; readonly bytes: number }>();
  readonly #limits: SandboxLimits;
  #bytes = 0;

  constructor(limits: SandboxLimits) {
    this.#limits = limits;
  }

  /** Returns a signal that aborts with `abort`. The handle counts until `close`. */
  open(handle: number, bytes: number): AbortSignal {
    const { handles, memoryBytes } = this.#limits;
    if (this.#open.has(handle)) throw new TypeError("That handle is in use");
    if (this.#open.size >= handles || this.#bytes + bytes > memoryBytes) {
      const most = `${handles} registrations, timers and calls in flight, of ${formatBytes(memoryBytes)} in all`;
      throw new SandboxError("limit_exceeded", `A sandboxed extension may have at most ${most}`);
    }
    const controller = new AbortController();
    this.#open.set(handle, { controller, bytes });
    this.#bytes += bytes;
    return controller.signal;
  }

  abort(handle: number): void {
    this.#open.get(handle)?.controller.abort();
  }

  abortAll(): void {
    for (const handle of this.#open.keys()) this.abort(handle);
  }

  close(handle: number): void {
    this.#bytes -= this.#open.get(handle)?.bytes ?? 0;
    this.#open.delete(handle);
  }
}
