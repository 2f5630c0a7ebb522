import { type ExtensionHost, errorMessage, type HookPayload, untilAborted } from "@pi-host/core";
import { expandHome } from "@pi-host/support/paths";
import { Agent } from "../agent/agent.ts";
import { announceUsage } from "../agent/context-usage.ts";
import type { ClientInstructions } from "../agent/system-prompt.ts";
import { Children } from "../children/children.ts";
import { readSettings, type Settings } from "../config/settings.ts";
import type { Folders, Setup } from "../config/setup.ts";
import { useProxy } from "../config/use-proxy.ts";
import type { HarnessClient, SessionConfig } from "../contract.ts";
import { SessionExtensions } from "../extensions/session-extensions.ts";
import type { ExtensionWatch } from "../extensions/watch.ts";
import type { Lifecycle } from "../lifecycle.ts";
import { DEFAULT_HARNESS_LIMITS, type HarnessLimits } from "../limits.ts";
import type { SessionLog } from "../log/session-log.ts";
import { ModelChoice } from "../models/model-choice.ts";
import { ModelRegistry } from "../models/registry.ts";
import { Modes } from "../permissions/modes.ts";
import { Permissions } from "../permissions/permissions.ts";
import { RuleBook } from "../permissions/rules/rule-book.ts";
import { unknownToolNotices } from "../permissions/rules/unknown-tools.ts";
import { Screen, type ScreenParts } from "../screen/screen.ts";
import { MissingGuards } from "../trust/missing-guards.ts";
import { ProjectTrust } from "../trust/project-trust.ts";
import { createBridge } from "./bridge.ts";
import { Commands } from "./commands.ts";
import { SessionLifecycle } from "./lifecycle.ts";
import { mainAgentParts } from "./main-agent.ts";
import { Prompts } from "./prompts.ts";

export interface SessionRequest {
  readonly setup: Setup;
  readonly id: string;
  readonly cwd: string;
  readonly additionalDirectories: readonly string[];
  readonly client: HarnessClient;
  readonly clientServers: Parameters<ExtensionHost["setClientMcpServers"]>[0];
  readonly events: ScreenParts["events"];
  readonly startingMode?: string;
  readonly instructions: ClientInstructions;
  readonly isNew: boolean;
  /** Called once the configuration has been read, so that a fault there leaves no file behind. */
  openLog(): SessionLog;
}

type ShutdownReason = HookPayload<"session_shutdown">["reason"];

/** Builds a session's parts, gives each what it uses, and starts and ends them in order. No part knows this class. */
export class Session {
  readonly id: string;
  readonly setup: Setup;
  readonly folders: Folders;
  readonly limits: HarnessLimits;
  readonly log: SessionLog;
  readonly screen: Screen;
  readonly models: ModelRegistry;
  readonly model: ModelChoice;
  readonly modes: Modes;
  readonly missingGuards: MissingGuards;
  readonly rules: RuleBook;
  readonly permissions: Permissions;
  readonly trust: ProjectTrust;
  readonly agent: Agent;
  readonly children: Children;
  readonly commands: Commands;
  readonly prompts: Prompts;
  /** A reload replaces these two. */
  settings: Settings;
  extensions: SessionExtensions;
  /** How many programs of `pi.exec` are running. A background job is one. */
  runningPrograms = 0;

  readonly #request: SessionRequest;
  readonly #lifecycle = new SessionLifecycle();
  /** The start or the reload that a prompt must wait for. */
  #starting?: Promise<void>;
  /** Lets go of the shared resources of the harness that this one replaces. */
  #releaseInherited?: () => Promise<void>;
  #watch?: ExtensionWatch;
  #closed?: Promise<void>;
  #commandsDue = false;
  #isReloading = false;

  constructor(request: SessionRequest) {
    const { setup, cwd, additionalDirectories, client, events } = request;
    const { home, scope } = setup;
    const { lifecycle } = this;
    const changed = (): Promise<void> => this.#announceConfig();
    this.#request = request;
    this.id = request.id;
    this.setup = setup;
    this.folders = { cwd, additionalDirectories, home };
    this.settings = readSettings(home);
    this.limits = { ...DEFAULT_HARNESS_LIMITS, ...this.settings.limits, ...setup.limits };
    this.models = new ModelRegistry(setup);
    this.screen = new Screen({
      client,
      events,
      lifecycle,
      scope,
      userWaits: (question) => void this.extensions.host.observe("user_waiting", question),
    });
    const warn = (text: string): void => this.screen.notify(text, "warning");
    const places = { ...this.folders, piHome: setup.piHome, userHome: expandHome("~", setup.env.HOME || undefined) };
    this.missingGuards = new MissingGuards(this.screen);
    this.rules = new RuleBook({ places, warn, missingGuards: this.missingGuards, log: () => this.log });
    this.rules.setUsersRules(this.settings.permissions, setup.permissions);
    this.log = request.openLog();

    const { folders, limits, log, models, screen } = this;
    this.model = new ModelChoice({
      models,
      log,
      changed,
      flagModel: setup.model,
      closing: lifecycle.closing,
      settings: () => this.settings,
      hooks: () => this.extensions.host,
      warn,
    });
    this.modes = new Modes({
      log,
      changed,
      warn,
      host: () => this.extensions.host,
      defaultMode: () => request.startingMode ?? this.settings.mode,
    });
    this.permissions = new Permissions({
      places,
      screen,
      scope,
      rules: this.rules,
      modes: this.modes,
      host: () => this.extensions.host,
      extensionCode: () => this.extensions.code,
    });
    this.trust = new ProjectTrust({
      folders,
      limits,
      screen,
      closing: lifecycle.closing,
      trustsAll: setup.trustProject === true,
      offTheClock: (wait) => this.extensions.host.offTheClock(wait),
    });
    this.agent = new Agent(mainAgentParts(this, request.instructions));
    this.children = new Children({
      closing: lifecycle.closing,
      main: { agent: this.agent, spend: () => announceUsage(this.agent.parts) },
      budget: () => this.prompts.budget,
      findModel: (id) => this.model.find(id),
    });
    this.commands = new Commands({
      log,
      output: screen,
      host: () => this.extensions.host,
      reload: () => this.reload(),
    });
    this.prompts = new Prompts({
      agent: this.agent,
      children: this.children,
      commands: this.commands,
      scope,
      extensions: () => this.extensions,
      // A prompt that follows a save at once must get the new code.
      started: () => this.start().then(() => this.#watch?.catchUp()),
    });
    this.extensions = this.#findExtensions();
  }

  get lifecycle(): Lifecycle {
    return this.#lifecycle;
  }

  async open(): Promise<void> {
    const { log, models, screen } = this;
    // The project's extensions and servers can take them over only in `start`, when the other harness has closed.
    this.#releaseInherited = this.setup.scope.holdSharedResources(this.id);
    await useProxy(this.setup);
    if (this.setup.watchExtensions) this.#watch = await this.#createWatch();
    await this.extensions.load();
    await this.#resolveModel();
    if (models.warning) screen.notify(models.warning, "warning");
    if (log.damagedLines > 0)
      screen.notify(`Skipped ${log.damagedLines} damaged line(s) of ${log.paths.log}.`, "warning");
    this.#lifecycle.open();
  }

  /** The deferred part of the setup. It runs once and never rejects. */
  start(): Promise<void> {
    this.#lifecycle.show();
    this.#starting ??= Promise.resolve()
      .then(async () => {
        if (this.lifecycle.closing.aborted) return;
        await this.extensions.start(this.#request.isNew ? "new" : "resume");
        this.#warnOfUnknownTools();
        this.modes.warnIfGone();
      })
      .catch((error: unknown) => this.screen.notify(errorMessage(error), "error"))
      .finally(() => {
        void this.#releaseInherited?.();
        this.#watch?.begin();
      });
    return this.#starting;
  }

  /** Replaces every extension, and resolves to how many failed. Until then `start`, and so every prompt, waits. */
  reload(): Promise<number> {
    this.#isReloading = true;
    this.#watch?.noteReload();
    const reloading = this.#reload().finally(() => {
      this.#isReloading = false;
    });
    this.#starting = Promise.allSettled([reloading]).then(() => {});
    return reloading;
  }

  /** Ends the prompts, then the extensions. The log is its opener's to close, since it may be handed on. */
  close(reason: ShutdownReason): Promise<void> {
    this.#closed ??= (async () => {
      this.#lifecycle.close();
      await this.prompts.drain(AbortSignal.timeout(this.limits.cleanupMs));
      await this.extensions.end(reason);
      await untilAborted(this.#releaseInherited?.(), AbortSignal.timeout(this.limits.cleanupMs)).catch(() => {});
    })();
    return this.#closed;
  }

  async config(): Promise<SessionConfig> {
    return { ...(await this.model.selectors()), ...this.modes.selector };
  }

  setTitle(title: string): void {
    this.log.append({ type: "session_info", name: title });
    this.screen.update({ type: "title", title });
    void this.extensions.host.observe("session_info_changed", { name: title });
  }

  /** Changes that come together make one event. */
  announceCommands(): void {
    if (this.lifecycle.phase === "loading" || this.#commandsDue) return;
    this.#commandsDue = true;
    queueMicrotask(() => {
      this.#commandsDue = false;
      if (!this.lifecycle.closing.aborted) this.screen.announce("commands", this.extensions.host.commands);
    });
  }

  /** Not during a reload, when the session's mode may be gone for a moment. That announces the selectors at its end. */
  announceModes(): void {
    if (!this.#isReloading) void this.#announceConfig();
  }

  /** Never rejects, because the change that it announces has been made. */
  async #announceConfig(): Promise<void> {
    if (this.lifecycle.phase === "loading") return;
    await this.config().then(
      (config) => this.screen.announce("config", config),
      (error: unknown) => this.screen.notify(errorMessage(error), "error"),
    );
  }

  async #createWatch(): Promise<ExtensionWatch> {
    const { ExtensionWatch } = await import("../extensions/watch.ts");
    return new ExtensionWatch({
      setup: this.setup,
      screen: this.screen,
      closing: this.lifecycle.closing,
      isIdle: () => this.prompts.isIdle,
      started: () => this.start(),
      reload: () => this.reload(),
    });
  }

  #findExtensions(): SessionExtensions {
    const { agent, folders, lifecycle, limits, log, model, models, screen, settings, setup, trust } = this;
    return new SessionExtensions({
      setup,
      settings,
      limits,
      screen,
      trust,
      missingGuards: this.missingGuards,
      cwd: folders.cwd,
      closing: lifecycle.closing,
      clientServers: this.#request.clientServers,
      toolSelection: log.conversation.state.toolSelection,
      piParts: { agent, log, model, models, settings, flags: setup.flags },
      createBridge: (extensions) => createBridge(this, extensions),
      readProjectRules: () => this.rules.loadProjectRules((paths) => trust.request(paths.map((path) => ({ path })))),
    });
  }

  #warnOfUnknownTools(): void {
    const removed = [...this.settings.tools.remove, ...(this.setup.removeTools ?? [])];
    const { host } = this.extensions;
    const notices = (): string[] => unknownToolNotices(host, this.rules.written, removed);
    if (notices().length === 0) return;
    // An extension that is still starting may bring the tool.
    void host.waitForBarriers(this.lifecycle.closing).then(() => {
      if (this.lifecycle.closing.aborted || host !== this.extensions.host) return;
      for (const text of notices()) this.screen.notify(text, "warning");
    });
  }

  /** The first prompt fails with the same message. The session must open all the same, to offer a way out. */
  async #resolveModel(): Promise<void> {
    await this.model.resolve().catch((error: unknown) => this.screen.notify(errorMessage(error), "error"));
  }

  /** Shared resources are held meanwhile, so that unchanged servers keep running. */
  async #reload(): Promise<number> {
    const settings = readSettings(this.setup.home);
    this.rules.setUsersRules(settings.permissions, this.setup.permissions);
    this.settings = settings;
    this.models.reload();
    const next = this.#findExtensions();
    const release = this.setup.scope.holdSharedResources(this.id);
    try {
      await this.extensions.end("reload");
      this.lifecycle.closing.throwIfAborted();
      this.extensions = next;
      await next.load();
      const failed = await next.start("reload");
      this.#warnOfUnknownTools();
      await this.#resolveModel();
      await this.#announceConfig();
      this.modes.warnIfGone();
      return failed;
    } finally {
      this.announceCommands();
      await untilAborted(release(), AbortSignal.timeout(this.limits.cleanupMs)).catch(() => {});
    }
  }
}
