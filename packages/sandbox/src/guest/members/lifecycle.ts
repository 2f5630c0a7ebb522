import type { Cleanup, Disposer, LifecycleAPI, SharedScope } from "@pi-host/core";
import { fromWire } from "../../protocol.ts";
import { lifetime, query, register, reportStray } from "../link.ts";
import { expectFunction, finite } from "../support.ts";
import { AbortController } from "../web/abort.ts";
import { userMembers } from "./user.ts";

function registerCleanup(cleanup: Cleanup): Disposer {
  expectFunction(cleanup, "registerCleanup takes a function");
  return register("registerCleanup", [], async () => void (await cleanup()));
}

interface Resource {
  readonly value: unknown;
  holders: number;
  dispose(): Promise<void>;
}

/** Each session has its own sandbox, so a shared resource is shared within that one. */
const resources = new Map<string, Resource>();

function createResource(key: string, create: (scope: SharedScope) => unknown): Resource {
  const controller = new AbortController();
  const cleanups = new Set<Cleanup>();
  const dispose = async (): Promise<void> => {
    if (controller.signal.aborted) return;
    resources.delete(key);
    controller.abort();
    for (const cleanup of [...cleanups].reverse()) await (async () => cleanup())().catch(reportStray);
  };
  const addCleanup = (cleanup: Cleanup): Disposer => {
    const entry = (): unknown => cleanup();
    if (controller.signal.aborted) entry();
    else cleanups.add(entry);
    return () => void cleanups.delete(entry);
  };
  try {
    const value = create({ signal: controller.signal, log: userMembers.log, registerCleanup: addCleanup });
    if (value instanceof Promise) value.catch(dispose);
    return { value, holders: 0, dispose };
  } catch (error) {
    void dispose();
    throw error;
  }
}

export const lifecycleMembers: Omit<LifecycleAPI, "getExtensions"> = {
  signal: lifetime.signal,
  registerCleanup,

  addTurnBarrier(wait, options) {
    expectFunction(wait, "addTurnBarrier takes a function, such as () => ready");
    const timeoutMs = finite(options?.timeoutMs);
    return register(
      "addTurnBarrier",
      [{ ...options, timeoutMs }],
      async (_, { signal }) => void (await wait({ signal })),
    );
  },

  shared(key, create, { signal } = {}) {
    lifetime.signal.throwIfAborted();
    signal?.throwIfAborted();
    const resource = resources.get(key) ?? createResource(key, create);
    resources.set(key, resource);
    resource.holders++;
    let released: Promise<void> | undefined;
    const release = (): Promise<void> => {
      released ??= --resource.holders === 0 ? resource.dispose() : Promise.resolve();
      return released;
    };
    const withdraw = registerCleanup(release);
    signal?.addEventListener("abort", () => void release().then(withdraw));
    return resource.value as ReturnType<typeof create>;
  },

  startDeadline(timeoutMs) {
    const controller = new AbortController();
    const clear = register("startDeadline", [finite(timeoutMs)], (reason) => {
      clear();
      controller.abort(fromWire(reason));
    });
    return { signal: controller.signal, clear, restart: () => query("sandbox.restartDeadline", [clear.handle]) };
  },
};
