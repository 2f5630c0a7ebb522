import { formatDuration } from "@pi-host/support/text";
import type { LifecycleAPI } from "../api/lifecycle.ts";
import type { UserAPI } from "../api/ui.ts";
import { PiHostError } from "../errors.ts";
import { runAs } from "../host/attribution.ts";
import { createUI } from "../host/dialogs.ts";
import type { Extension } from "../host/extension.ts";
import { currentInvocation } from "../host/invocation.ts";
import { describeExtension, type Registries } from "../registries/registries.ts";
import { expectArgument } from "../support/schema.ts";

/** The members that last, wait or end with the extension. */
export function lifecycleMembers(extension: Extension, registries: Registries): LifecycleAPI & UserAPI {
  const { lifetime, session } = extension;
  const ui = createUI(extension);

  return {
    ui,
    notify: ui.notify,
    signal: lifetime.signal,

    registerCleanup(cleanup) {
      expectArgument(typeof cleanup === "function", "registerCleanup takes a function");
      return lifetime.addCleanup(() => runAs(extension, cleanup));
    },

    addTurnBarrier: (wait, options) => lifetime.own(() => registries.barriers.add(extension, wait, options)),

    shared(key, create, { signal, slot = key } = {}) {
      lifetime.signal.throwIfAborted();
      signal?.throwIfAborted();
      const lease = session.process.resources.acquire(extension.asRequester, { key, slot }, create);
      let released: Promise<void> | undefined;
      const release = (): Promise<void> => {
        signal?.removeEventListener("abort", releaseEarly);
        released ??= lease.release();
        return released;
      };
      // It stays a cleanup until the release is over, so that a close in the meantime awaits it.
      const releaseEarly = (): void => void release().then(withdraw);
      const withdraw = lifetime.addCleanup(release);
      signal?.addEventListener("abort", releaseEarly);
      return lease.value;
    },

    startDeadline(timeoutMs) {
      expectArgument(timeoutMs > 0, "startDeadline takes a positive number of milliseconds");
      const controller = new AbortController();
      const countdown = session.clock.start(timeoutMs, [extension, currentInvocation()], () => {
        clear();
        controller.abort(new PiHostError("timeout", `Timed out after ${formatDuration(timeoutMs)}`));
      });
      // A cleanup may start one too; only those of the running extension are dropped at its end.
      const clear = lifetime.ended ? countdown.clear : lifetime.own(() => countdown.clear);
      return { signal: controller.signal, restart: countdown.restart, clear };
    },

    getTrace: () => session.trace.lastRun,
    getExtensions: () => session.extensions.map((each) => describeExtension(each, registries)),
  };
}
