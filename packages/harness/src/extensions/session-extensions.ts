import { existsSync } from "node:fs";
import { join } from "node:path";
import { builtinExtensions } from "@pi-host/builtins";
import {
  type Disposer,
  ExtensionHost,
  errorMessage,
  type HarnessBridge,
  type HookPayload,
  oneLine,
  type Resources,
  untilAborted,
} from "@pi-host/core";
import type { ExtensionSource, ToolPolicy, ToolSelection } from "@pi-host/core/host";
import { MCP_COMPANION } from "@pi-host/support/companions";
import { foldersUpToProject } from "@pi-host/support/project";
import { sentence } from "@pi-host/support/text";
import { toolMatcher } from "@pi-host/support/tool-names";
import { type Settings, settingsPath, unusedKeys } from "../config/settings.ts";
import type { Setup } from "../config/setup.ts";
import type { ClientServerReport } from "../contract.ts";
import { type Candidate, extensionsIn } from "../discovery/candidates.ts";
import { discover } from "../discovery/discovery.ts";
import { expandPaths } from "../discovery/paths.ts";
import { isRequired, missingRequired } from "../discovery/required.ts";
import type { HarnessLimits } from "../limits.ts";
import type { PiHost, PiParts } from "../pi-compat/host.ts";
import type { Screen } from "../screen/screen.ts";
import type { MissingGuards } from "../trust/missing-guards.ts";
import type { ProjectTrust } from "../trust/project-trust.ts";
import { codeOf } from "./code-paths.ts";
import { type InstalledCandidate, InstalledExtensions } from "./installed.ts";
import { projectSettingsNotices } from "./project-settings.ts";
import { reachableFiles } from "./reachable-files.ts";
import { type CompanionState, serverNotices, unclaimedReason } from "./server-notices.ts";
import { toSource } from "./source.ts";

export interface ExtensionsParts {
  readonly setup: Setup;
  readonly settings: Settings;
  readonly limits: HarnessLimits;
  readonly cwd: string;
  readonly closing: AbortSignal;
  readonly screen: Screen;
  readonly trust: ProjectTrust;
  readonly missingGuards: MissingGuards;
  readonly clientServers: Parameters<ExtensionHost["setClientMcpServers"]>[0];
  readonly toolSelection?: ToolSelection;
  readonly piParts: PiParts;
  createBridge(extensions: SessionExtensions): HarnessBridge;
  /** Puts the project's permission rules in force, and asks for trust in those that allow. */
  readProjectRules(): Promise<void>;
}

function toolPolicy({ settings, setup }: ExtensionsParts): ToolPolicy {
  const isDistrusted = toolMatcher(settings.tools.distrustAnnotations);
  return {
    isRemoved: toolMatcher([...settings.tools.remove, ...(setup.removeTools ?? [])]),
    believes: ({ owner, namespace }) =>
      ![owner, namespace, namespace?.replace(/^mcp__/, "")].some((name) => name && isDistrusted(name)),
  };
}

/** A sandboxed extension sees other tools' calls only with this permission. */
function couldBeGuard({ manifest }: Candidate): boolean {
  return manifest?.permissions?.includes("conversation") ?? true;
}

function remedyFor(candidate: Candidate | InstalledCandidate): string {
  if ("verify" in candidate) return `Mend it and /reload, or run: pi-host ext disable ${candidate.name}`;
  return `Mend ${candidate.path} or stop loading it, then /reload.`;
}

/** One generation of a session's extensions, from loading to close. A reload makes a new one. */
export class SessionExtensions {
  readonly host: ExtensionHost;
  readonly #piHost: PiHost;
  readonly #parts: ExtensionsParts;
  readonly #installed: InstalledExtensions;
  /** What was found, by name. Of two with one name, the first. */
  readonly #candidates = new Map<string, Candidate>();
  #fromStore: readonly InstalledCandidate[];
  readonly #toLoad: readonly Candidate[];
  /** The failures that the user has not been told of yet. */
  readonly #failures: string[] = [];
  /** Takes back the report of each extension that may be a guard and is not running, by name. */
  readonly #missing = new Map<string, Disposer[]>();
  #code?: readonly string[];

  /** Finds the extensions and runs none, so that a fault here leaves the previous generation untouched. */
  constructor(parts: ExtensionsParts) {
    this.#parts = parts;
    this.#installed = new InstalledExtensions({ ...parts, offTheClock: (wait) => this.host.offTheClock(wait) });
    this.#fromStore = this.#installed.current();
    this.#toLoad = discover(parts.setup, parts.settings, this.#fromStore);
    const bridge = parts.createBridge(this);
    const { trace } = parts.setup;
    this.host = new ExtensionHost(bridge, {
      trace: trace && ((record) => trace({ sessionId: bridge.sessionId, ...record })),
      scope: parts.setup.scope,
      limits: parts.limits,
      toolPolicy: toolPolicy(parts),
      toolSelection: parts.toolSelection,
    });
    this.host.setClientMcpServers(parts.clientServers);
    this.#piHost = {
      ...parts.piParts,
      host: this.host,
      mcpServers: new Map(),
      statuses: new Map(),
      projectTrusted: false,
    };
  }

  /** Activates the extensions that need no trust. */
  async load(): Promise<void> {
    this.#parts.trust.hold();
    for (const source of [...builtinExtensions, ...(this.#parts.setup.extensions ?? [])]) await this.#activate(source);
    for (const candidate of this.#toLoad) await this.#activateFound(candidate);
  }

  /** The part of the setup that may ask or tell the user. Resolves to how many extensions failed. */
  async start(reason: HookPayload<"session_start">["reason"]): Promise<number> {
    const { closing: signal, cwd, screen, setup, trust } = this.#parts;
    const folders = setup.noExtensions ? [] : foldersUpToProject(cwd).map((each) => join(each, ".pi", "extensions"));
    // Code that the extensions import from elsewhere in the project runs too, so it is part of what is trusted.
    const codeIn = (folder: string): string[] => reachableFiles(extensionsIn(folder).flatMap((each) => each.entries));
    const trusted = trust.request(folders.map((path) => ({ path, alsoCovers: () => codeIn(path) })));
    await Promise.all([this.#parts.readProjectRules(), trust.ask()]);
    this.#piHost.projectTrusted = setup.trustProject === true || (await trusted).length > 0;
    for (const candidate of this.#projectExtensions(await trusted)) {
      const namesake = this.#candidates.get(candidate.name);
      if (namesake?.path === candidate.path) continue;
      if (namesake && "verify" in namesake) await this.#deactivate(candidate.name);
      await this.#activateFound(candidate);
    }
    await this.#followStore(signal);
    if (!setup.noExtensions) {
      for (const missing of missingRequired(this.#parts.settings, [...this.#candidates.values()])) {
        await this.#activateFound(missing);
      }
    }
    await this.host.observe("session_start", { reason }, signal);

    const failed = this.#tellFailures();
    const unused = unusedKeys(
      this.#parts.settings,
      [...this.#candidates.keys()].map((name) => this.settingsKeyOf(name)),
    );
    if (unused.length > 0 && !setup.noExtensions) {
      screen.notify(
        `Nothing reads these keys of ${settingsPath(setup.home)}: ${oneLine(unused.join(", "), 200)}.`,
        "warning",
      );
    }
    for (const text of serverNotices(this.host.clientServers, this.#mcpCompanion)) screen.notify(text, "warning");
    for (const text of projectSettingsNotices(cwd)) screen.notify(text, "warning");
    this.#parts.missingGuards.reconsider();
    return failed;
  }

  /** Before a turn: starts, replaces and stops extensions as the store has changed. */
  async refresh(signal: AbortSignal): Promise<void> {
    for (const name of await this.#followStore(signal)) await this.host.startLate(name, signal);
    this.#tellFailures();
  }

  async end(reason: HookPayload<"session_shutdown">["reason"]): Promise<void> {
    // A dialog stops the handlers' clocks, and a close must not wait for an answer.
    const deadline = AbortSignal.timeout(this.#parts.limits.cleanupMs + 500);
    await untilAborted(this.host.observe("session_shutdown", { reason }, deadline), deadline).catch(() => {});
    await this.host.close();
    for (const takeBack of [...this.#missing.values()].flat()) takeBack();
  }

  get clientServers(): ClientServerReport {
    const { claimed, unclaimed, skipped } = this.host.clientServers;
    const reason = unclaimedReason(this.#mcpCompanion);
    return { registered: claimed, skipped: [...skipped, ...unclaimed.map((name) => ({ name, reason }))] };
  }

  /** The skills, prompt templates and agents of the running packages. */
  get resources(): Resources {
    const running = new Set(this.host.extensions.filter(({ state }) => state === "running").map(({ name }) => name));
    const packages = [...this.#candidates.values()].filter(({ name }) => running.has(name));
    const pathsOf = (kind: "skills" | "prompts"): string[] =>
      packages.flatMap(({ path, manifest }) => expandPaths(path, manifest?.[kind] ?? []));
    const agentPaths = packages.flatMap(({ path, manifest }) => (manifest ? join(path, "agents") : []));
    return {
      skillPaths: pathsOf("skills"),
      promptPaths: pathsOf("prompts"),
      agentPaths: agentPaths.filter(existsSync),
    };
  }

  /** The files and folders that extensions are loaded from, whether or not they started. */
  get code(): readonly string[] {
    this.#code ??= codeOf([...this.#candidates.values()], this.#parts);
    return this.#code;
  }

  /** The top-level key of the settings that an extension may read. A sandboxed one could name another's, so it has none. */
  settingsKeyOf(name: string): string | undefined {
    const manifest = this.#candidates.get(name)?.manifest;
    return manifest?.permissions ? undefined : manifest?.settings;
  }

  get #mcpCompanion(): CompanionState {
    if (this.#candidates.has(MCP_COMPANION)) return "loaded";
    return this.#parts.setup.noExtensions ? "left out" : "missing";
  }

  #projectExtensions(folders: readonly string[]): Candidate[] {
    return folders.flatMap((path) => {
      try {
        return extensionsIn(path);
      } catch (error) {
        return { name: path, path, entries: [], problem: errorMessage(error) };
      }
    });
  }

  /** Resolves to the names of the extensions that it started. */
  async #followStore(signal: AbortSignal): Promise<string[]> {
    const before = this.#fromStore;
    this.#fromStore = (await this.#installed.changes(signal)) ?? before;
    const without = (list: typeof before, others: typeof before) =>
      list.filter(({ path }) => !others.some((other) => other.path === path));
    for (const { name, path } of without(before, this.#fromStore)) {
      const running = this.#candidates.get(name);
      if (running?.path === path && "verify" in running) await this.#deactivate(name);
    }
    const started: string[] = [];
    for (const candidate of without(this.#fromStore, before)) {
      // A folder that was linked may be running already, through `-e`.
      if (this.#candidates.get(candidate.name)?.path === candidate.path) continue;
      if (await this.#activateFound(candidate)) started.push(candidate.name);
    }
    return started;
  }

  async #deactivate(name: string): Promise<void> {
    await this.host.deactivate(name);
    this.#candidates.delete(name);
    for (const takeBack of this.#missing.get(name)?.splice(0) ?? []) takeBack();
  }

  async #activateFound(candidate: Candidate | InstalledCandidate): Promise<boolean> {
    if (!this.#candidates.has(candidate.name)) this.#candidates.set(candidate.name, candidate);
    this.#code = undefined;
    const verify = "verify" in candidate ? candidate.verify : undefined;
    const { limits, settings, setup } = this.#parts;
    if (setup.leftOut?.includes(candidate.name)) return false;
    const found = isRequired(settings, candidate) ? { ...candidate, required: true } : candidate;
    const offTheClock = this.host.offTheClock.bind(this.host);
    const source = toSource(found, { home: setup.home, limits, piHost: this.#piHost, offTheClock, verify });
    return this.#activate(source, found);
  }

  async #activate(source: ExtensionSource, candidate?: Candidate): Promise<boolean> {
    const activation = await this.host.activate(source);
    if (activation.ok) return true;
    const consequence = source.required ? ". It is required, so tool calls are blocked until it runs." : "";
    this.#failures.push(activation.message + consequence);
    if (source.required || (candidate && !couldBeGuard(candidate))) return false;
    const remedy = candidate ? remedyFor(candidate) : "Mend it, then /reload.";
    const takeBack = this.#parts.missingGuards.report(`${sentence(oneLine(activation.message, 400))} ${remedy}`);
    this.#missing.set(source.name, [...(this.#missing.get(source.name) ?? []), takeBack]);
    return false;
  }

  #tellFailures(): number {
    const failures = this.#failures.splice(0);
    for (const text of failures) this.#parts.screen.notify(text, "error");
    return failures.length;
  }
}
