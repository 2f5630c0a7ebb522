import { join } from "node:path";
import { builtinExtensions } from "@pi-host/builtins";
import {
  ExtensionHost,
  type ExtensionSource,
  type HookPayload,
  oneLine,
  type Resources,
  type ToolPolicy,
} from "@pi-host/core";
import picomatch from "picomatch";
import { settingsPath, unusedKeys } from "../config/settings.ts";
import type { ClientServerReport } from "../contract.ts";
import { PiHost } from "../pi-compat/host.ts";
import { createBridge } from "../session/bridge.ts";
import type { Session } from "../session/session.ts";
import { type Candidate, expandPaths, extensionsIn } from "./candidates.ts";
import { discover } from "./discovery.ts";
import { type InstalledCandidate, InstalledExtensions } from "./installed.ts";
import { reachableFiles } from "./reachable-files.ts";
import { serverNotices, unclaimedReason } from "./server-notices.ts";
import { toSource } from "./source.ts";

function toolPolicy({ settings, setup }: Session): ToolPolicy {
  const matcher = (patterns: readonly string[]) => picomatch([...patterns], { nocase: true });
  const isRemoved = matcher([...settings.tools.remove, ...(setup.removeTools ?? [])]);
  const isDistrusted = matcher(settings.tools.distrustAnnotations);
  return {
    isRemoved: (name) => isRemoved(name),
    believes: ({ owner, namespace }) =>
      ![owner, namespace, namespace?.replace(/^mcp__/, "")].some((name) => name && isDistrusted(name)),
  };
}

/** One generation of a session's extensions, from loading to close. A reload makes a new one. */
export class SessionExtensions {
  readonly host: ExtensionHost;
  readonly piHost: PiHost;
  readonly #session: Session;
  readonly #installed: InstalledExtensions;
  /** What was found, by name. Of two with one name, the first. */
  readonly #candidates = new Map<string, Candidate>();
  #fromStore: readonly InstalledCandidate[];
  readonly #toLoad: readonly Candidate[];
  /** Not told yet. */
  readonly #failures: string[] = [];

  /** Finds the extensions and runs none, so that a fault here leaves the previous generation untouched. */
  constructor(session: Session) {
    this.#session = session;
    this.#installed = new InstalledExtensions(session);
    this.#fromStore = this.#installed.current();
    this.#toLoad = discover(session.setup, session.settings, this.#fromStore);
    this.host = new ExtensionHost(createBridge(session, this), {
      scope: session.setup.scope,
      limits: session.limits,
      toolPolicy: toolPolicy(session),
      toolSelection: session.log.conversation.state.toolSelection,
    });
    this.host.setClientMcpServers(session.clientServers);
    this.piHost = new PiHost(session, this.host);
  }

  /** Activates the extensions that need no trust. */
  async load(): Promise<void> {
    for (const source of builtinExtensions) await this.#activate(source);
    for (const candidate of this.#toLoad) await this.#activateFound(candidate);
  }

  /** The part of the setup that may ask or tell the user. Resolves to how many extensions failed. */
  async start(reason: HookPayload<"session_start">["reason"]): Promise<number> {
    const { cwd, setup, signal, trust } = this.#session;
    const folder = join(cwd, ".pi", "extensions");
    // Code that the extensions import from elsewhere in the project runs too, so it is part of what is trusted.
    const alsoCovers = (): string[] => reachableFiles(extensionsIn(folder).flatMap((each) => each.entries));
    const trusted = trust.request(setup.noExtensions ? [] : [{ path: folder, alsoCovers }]);
    await trust.ask();
    this.piHost.projectTrusted = setup.trustProject === true || (await trusted).length > 0;
    for (const candidate of (await trusted).flatMap(extensionsIn)) {
      const namesake = this.#candidates.get(candidate.name);
      if (namesake?.path === candidate.path) continue;
      if (namesake && "verify" in namesake) await this.#deactivate(candidate.name);
      await this.#activateFound(candidate);
    }
    await this.#followStore(signal);
    await this.host.observe("session_start", { reason }, signal);

    const failed = this.#tellFailures();
    const unused = unusedKeys(
      this.#session.settings,
      [...this.#candidates.keys()].map((name) => this.settingsKeyOf(name)),
    );
    if (unused.length > 0 && !setup.noExtensions) {
      this.#session.notify(
        `Nothing reads these keys of ${settingsPath(setup.home)}: ${oneLine(unused.join(", "), 200)}.`,
        "warning",
      );
    }
    for (const text of serverNotices(this.host.clientServers, this.#hasPiMcp)) this.#session.notify(text, "warning");
    return failed;
  }

  /** Before a turn: starts, replaces and stops extensions as the store has changed. */
  async refresh(signal: AbortSignal): Promise<void> {
    for (const name of await this.#followStore(signal)) await this.host.startLate(name, signal);
    this.#tellFailures();
  }

  get clientServers(): ClientServerReport {
    const { claimed, unclaimed, skipped } = this.host.clientServers;
    const reason = unclaimedReason(this.#hasPiMcp);
    return { registered: claimed, skipped: [...skipped, ...unclaimed.map((name) => ({ name, reason }))] };
  }

  /** The skills and prompt templates that the running packages declare. */
  get resources(): Resources {
    const running = new Set(this.host.extensions.filter(({ state }) => state === "running").map(({ name }) => name));
    const packages = [...this.#candidates.values()].filter(({ name }) => running.has(name));
    const pathsOf = (kind: "skills" | "prompts"): string[] =>
      packages.flatMap(({ path, manifest }) => expandPaths(path, manifest?.[kind] ?? []));
    return { skillPaths: pathsOf("skills"), promptPaths: pathsOf("prompts") };
  }

  /** The top-level key of the settings that an extension may read. A sandboxed one could name another's, so it has none. */
  settingsKeyOf(name: string): string | undefined {
    const manifest = this.#candidates.get(name)?.manifest;
    return manifest?.permissions ? undefined : manifest?.settings;
  }

  get #hasPiMcp(): boolean {
    return this.#candidates.has("pi-mcp");
  }

  /** Resolves to the names of the extensions that it started. */
  async #followStore(signal: AbortSignal): Promise<string[]> {
    const before = this.#fromStore;
    this.#fromStore = (await this.#installed.changes(signal)) ?? before;
    const without = (list: typeof before, others: typeof before) =>
      list.filter(({ path }) => !others.some((other) => other.path === path));
    for (const { name, path } of without(before, this.#fromStore)) {
      if (this.#candidates.get(name)?.path === path) await this.#deactivate(name);
    }
    const started: string[] = [];
    for (const candidate of without(this.#fromStore, before)) {
      if (await this.#activateFound(candidate)) started.push(candidate.name);
    }
    return started;
  }

  async #deactivate(name: string): Promise<void> {
    await this.host.deactivate(name);
    this.#candidates.delete(name);
  }

  #activateFound(candidate: Candidate | InstalledCandidate): Promise<boolean> {
    if (!this.#candidates.has(candidate.name)) this.#candidates.set(candidate.name, candidate);
    const verify = "verify" in candidate ? candidate.verify : undefined;
    const { limits, setup } = this.#session;
    const offTheClock = this.host.offTheClock.bind(this.host);
    return this.#activate(toSource(candidate, { home: setup.home, limits, piHost: this.piHost, offTheClock, verify }));
  }

  async #activate(source: ExtensionSource): Promise<boolean> {
    const activation = await this.host.activate(source);
    const consequence = source.required ? ". It is required, so tool calls are blocked until it runs." : "";
    if (!activation.ok) this.#failures.push(activation.message + consequence);
    return activation.ok;
  }

  #tellFailures(): number {
    const failures = this.#failures.splice(0);
    for (const text of failures) this.#session.notify(text, "error");
    return failures.length;
  }
}
