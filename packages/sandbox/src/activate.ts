import { realpath } from "node:fs/promises";
import { relative, resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { loadEngine } from "./assets.ts";
import { Grants } from "./host/grants.ts";
import { createOperations } from "./host/operations/index.ts";
import { Sandbox } from "./host/sandbox.ts";
import { SANDBOX_LIMITS, type SandboxLimits } from "./limits.ts";
import { ACTIVATE, type Activation } from "./protocol.ts";

/** An extension whose manifest has a `permissions` list. */
export interface SandboxedExtension {
  readonly name: string;
  /** The package's folder. It can import nothing outside it. */
  readonly dir: string;
  /** Absolute, or relative to `dir`. */
  readonly entries: readonly string[];
  readonly permissions: readonly string[];
}

/** Activates an extension in QuickJS, on a thread of its own, with as much of `pi` as its permissions allow. */
export async function activateSandboxed(
  pi: ExtensionAPI,
  extension: SandboxedExtension,
  overrides?: Partial<SandboxLimits>,
): Promise<void> {
  const { name } = extension;
  const dir = await realpath(extension.dir);
  const entries = await Promise.all(extension.entries.map((entry) => realpath(resolve(dir, entry))));
  const limits = { ...SANDBOX_LIMITS, ...overrides };
  const grants = new Grants(extension.permissions);
  const engine = await loadEngine();
  pi.signal.throwIfAborted();

  const sandbox = new Sandbox({ pi, name, dir, limits, grants }, engine, createOperations);
  // The first cleanup runs last, so the extension's own still find their sandbox.
  pi.registerCleanup(() => sandbox.close());

  // From descriptors, because reading `dataDir` would create it.
  const members = Object.entries(Object.getOwnPropertyDescriptors(pi));
  await sandbox.call(ACTIVATE, {
    entries: entries.map((entry) => `./${relative(dir, entry)}`),
    members: Object.fromEntries(members.map(([member, { value }]) => [member, typeof value === "function"])),
  } satisfies Activation);
  sandbox.markRunning();
}
