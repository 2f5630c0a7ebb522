import { formatDuration } from "@pi-host/support/text";
import { timerMs } from "@pi-host/support/waiting";
import type { PromptAudience } from "./api/conversation.ts";
import type { ExtensionSource } from "./api/extension-api.ts";
import type { ModeInfo } from "./api/modes.ts";
import type { AdmittedCall, AgentHost, ForeignTool, ToolRefusal } from "./bridge/agent-host.ts";
import type { HarnessBridge, ToolCall, ToolSelection } from "./bridge/harness-bridge.ts";
import type { McpServerDefinition } from "./client-servers/client-mcp-server.ts";
import { ClientServers, type UnusableServer } from "./client-servers/client-servers.ts";
import type { CommandInfo, ExtensionIdentity, ExtensionInfo } from "./data/extension.ts";
import type { ToolInfo, ToolOutcome } from "./data/tool.ts";
import type { TraceRecord } from "./data/trace.ts";
import { Channels } from "./dispatch/event-bus.ts";
import { HookRegistry } from "./dispatch/registry.ts";
import { errorMessage, PiHostError } from "./errors.ts";
import type { FiredHook, HookName, HookNameOfKind, HookPayload } from "./hooks/table.ts";
import { runAs } from "./host/attribution.ts";
import { Extension } from "./host/extension.ts";
import { invoke } from "./host/invoke.ts";
import { MAIN_CONVERSATION, type Origin } from "./host/origin.ts";
import { ProcessScope } from "./host/process-scope.ts";
import { SessionScope } from "./host/session-scope.ts";
import { BACKLOG_DRAIN_MS, DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { createExtensionAPI } from "./members/create-api.ts";
import { agentHostFor } from "./registries/agent-host-for.ts";
import { Barriers } from "./registries/barriers.ts";
import { type CommandStatus, Commands } from "./registries/commands.ts";
import { PromptSections } from "./registries/prompt-sections.ts";
import { describeExtension, type Registries } from "./registries/registries.ts";
import { Modes } from "./tools/modes.ts";
import type { ToolPolicy } from "./tools/registered-tool.ts";
import { ToolRegistry } from "./tools/registry.ts";
import { ToolPath } from "./tools/tool-path.ts";

export interface ExtensionHostOptions {
  /** Give all the hosts of a process the same one, so that `pi.shared` spans their sessions. */
  readonly scope?: ProcessScope;
  readonly limits?: Partial<Limits>;
  readonly toolPolicy?: ToolPolicy;
  /** What the bridge's `toolSelectionChanged` last reported for this session. */
  readonly toolSelection?: ToolSelection;
  /** Receives every call of a hook's handler, without secrets. It must not throw. */
  readonly trace?: (record: TraceRecord) => void;
}

/** How an activation ended. The `message` names the extension and the cause; showing it is the host program's job. */
export type Activation = { readonly ok: true } | { readonly ok: false; readonly message: string };

/** What became of the client's servers. */
export interface ClientServerStatus {
  readonly claimed: string[];
  readonly unclaimed: string[];
  readonly skipped: readonly UnusableServer[];
}

const LATE_ACTIVATION_HINT = "Start slow work in activate without awaiting it, and wait for it in pi.addTurnBarrier";

/** Hosts the extensions of one session. With a `HarnessBridge`, it is all that a program needs to run them. */
export class ExtensionHost implements AgentHost {
  readonly #session: SessionScope;
  readonly #registries: Registries;
  readonly #toolPath: ToolPath;
  #activations = 0;
  #closing?: Promise<void>;

  constructor(bridge: HarnessBridge, options: ExtensionHostOptions = {}) {
    const limits = { ...DEFAULT_LIMITS, ...options.limits };
    const hostFor = (origin: Origin): AgentHost => agentHostFor(this.#session, this.#registries, origin);
    this.#session = new SessionScope(bridge, options.scope ?? new ProcessScope(), limits, hostFor, options.trace);
    const hooks = new HookRegistry();
    const modes = new Modes(this.#session, hooks);
    this.#registries = {
      barriers: new Barriers(),
      channels: new Channels(),
      commands: new Commands(),
      hooks,
      modes,
      sections: new PromptSections(),
      servers: new ClientServers([], limits.clientServers),
      tools: new ToolRegistry(this.#session, options.toolPolicy, options.toolSelection),
    };
    this.#toolPath = new ToolPath({
      session: this.#session,
      tools: this.#registries.tools,
      hooks,
      modes,
      origin: MAIN_CONVERSATION,
    });
  }

  /** Sets the servers that extensions see. It throws once one has been activated. */
  setClientMcpServers(entries: readonly (McpServerDefinition | UnusableServer)[]): void {
    if (this.#activations > 0) throw new PiHostError("too_late", "Set the client's servers before extensions load");
    this.#registries.servers = new ClientServers(entries, this.#session.limits.clientServers);
  }

  get clientServers(): ClientServerStatus {
    const { servers } = this.#registries;
    const names = servers.list.map((server) => server.name);
    return {
      claimed: names.filter((name) => servers.isClaimed(name)),
      unclaimed: names.filter((name) => !servers.isClaimed(name)),
      skipped: servers.skipped,
    };
  }

  /** Activates an extension, all or nothing: when it fails, its registrations and claims are undone. */
  async activate(source: ExtensionSource): Promise<Activation> {
    const session = this.#session;
    if (this.#closing) return { ok: false, message: `Extension ${source.name} did not start: the session is closed` };
    const namesake = this.#find(source.name);
    const extension = new Extension(source, session, this.#activations++);
    session.extensions.push(extension);
    const outdatedEnded = session.process.resources.endOutdated(extension.asRequester);
    if (outdatedEnded) await outdatedEnded;

    const outcome = await invoke(extension, { timeoutMs: session.limits.activationMs }, () => {
      if (namesake) throw new Error(`the extension from ${namesake.identity.source ?? "elsewhere"} has that name`);
      return source.activate(createExtensionAPI(extension, this.#registries));
    });
    const succeeded = outcome.status === "done" && !extension.lifetime.ended;
    extension.finishActivation(succeeded);
    if (succeeded) return { ok: true };
    if (outcome.status !== "failed")
      return { ok: false, message: `Extension ${source.name} was stopped as it started` };

    const cause = outcome.late ? `${errorMessage(outcome.error)}. ${LATE_ACTIVATION_HINT}` : outcome.error;
    const message = extension.forAuthor(extension.record("did not start", cause), cause);
    await this.#end([extension]);
    extension.state = "failed";
    return { ok: false, message };
  }

  /** Fires `session_start` for one extension that was activated after the others had theirs. */
  async startLate(name: string, signal?: AbortSignal): Promise<void> {
    const only = this.#find(name);
    if (only) await this.#registries.hooks.fire("session_start", { reason: "reload" }, { signal, only });
  }

  /** Stops every extension's clocks during a wait that is not their doing, such as the host program's own question. */
  offTheClock<Value>(wait: () => Promise<Value>): Promise<Value> {
    return this.#session.clock.stoppedDuring(wait);
  }

  /** Ends one extension and forgets it, so that another can take its name. */
  async deactivate(name: string): Promise<void> {
    const { extensions } = this.#session;
    const leaving = extensions.filter((extension) => extension.name === name);
    await this.#end(leaving);
    extensions.splice(0, extensions.length, ...extensions.filter((extension) => !leaving.includes(extension)));
  }

  /** Makes `pi.getTrace` begin anew, as for a prompt. Call the returned function when its run is over. */
  startTrace(): () => void {
    return this.#session.trace.startRun();
  }

  /** The names that gates, votes and handlers of results have given as the option `tool`. */
  get guardedTools(): { extension: ExtensionIdentity; toolName: string }[] {
    const picked = this.#registries.hooks.toolsPickedIn(["tool_call", "tool_permission", "tool_result"]);
    return picked.map(({ extension, toolName }) => ({ extension: extension.identity, toolName }));
  }

  hasHandlers(hook: HookName): boolean {
    return this.#registries.hooks.has(hook);
  }

  /** Whether a handler of this transform has `onError: "block"`, which is how a redactor declares itself. */
  hasRedactor(hook: HookName): boolean {
    return this.#registries.hooks.hasRedactor(hook);
  }

  /** Calls a hook of any kind, and resolves to the transformed event, the gate's verdict or the votes. */
  fire<Name extends HookName>(hook: Name, event: HookPayload<Name>, signal?: AbortSignal): Promise<FiredHook<Name>> {
    return this.#registries.hooks.fire(hook, event, { signal });
  }

  observe<Name extends HookNameOfKind<"observe">>(
    hook: Name,
    event: HookPayload<Name>,
    signal?: AbortSignal,
  ): Promise<void> {
    return this.#registries.hooks.fire(hook, event, { signal }) as Promise<void>;
  }

  transform<Name extends HookNameOfKind<"transform">>(
    hook: Name,
    event: HookPayload<Name>,
    signal?: AbortSignal,
    onChange?: (extension: string, event: object) => void,
  ): Promise<HookPayload<Name>> {
    return this.#registries.hooks.fire(hook, event, { signal, onChange }) as Promise<HookPayload<Name>>;
  }

  waitForBarriers(signal?: AbortSignal): Promise<void> {
    return this.#registries.barriers.wait(signal);
  }

  /** The extensions' sections of the system prompt. The default audience is offered every declared tool. */
  promptSections(signal?: AbortSignal, audience?: PromptAudience): Promise<string[]> {
    return this.#registries.sections.render(audience ?? { tools: this.declaredTools.map(({ name }) => name) }, signal);
  }

  get tools(): readonly ToolInfo[] {
    return this.#registries.tools.all;
  }

  get declaredTools(): readonly ToolInfo[] {
    return this.#registries.tools.declared;
  }

  callTool(call: ToolCall, signal: AbortSignal = new AbortController().signal): Promise<ToolOutcome> {
    return this.#toolPath.run({ call, signal, callers: [] });
  }

  admitTool(call: ToolCall, signal: AbortSignal, foreign?: ForeignTool): Promise<AdmittedCall | ToolOutcome> {
    return this.#toolPath.begin({ call, signal, callers: [] }, foreign);
  }

  refuseTool(call: ToolCall, refusal: ToolRefusal, signal: AbortSignal): Promise<ToolOutcome> {
    return this.#toolPath.run({ call, signal, callers: [] }, refusal);
  }

  /** The standard modes, then those of extensions. */
  get modes(): ModeInfo[] {
    return this.#registries.modes.all;
  }

  /** The mode in force: the bridge's `getMode`, or less when that one has been widened or is gone. */
  get mode(): ModeInfo {
    return this.#registries.modes.current;
  }

  /** Switches the mode as the user does, with no question. An unknown id rejects. */
  async setMode(id: string): Promise<void> {
    const { modes } = this.#registries;
    await modes.select(modes.require(id));
  }

  get commands(): CommandInfo[] {
    return this.#registries.commands.list();
  }

  runCommand(name: string, args: string, signal?: AbortSignal): Promise<CommandStatus> {
    const { commands, hooks } = this.#registries;
    return commands.run(name, args, { hooks, toolPath: this.#toolPath }, signal);
  }

  get extensions(): ExtensionInfo[] {
    return this.#session.extensions.map((extension) => describeExtension(extension, this.#registries));
  }

  /** Who a running extension is. */
  identityOf(name: string): ExtensionIdentity | undefined {
    return this.#find(name)?.identity;
  }

  /** For a compatibility layer: notes that an extension made a call that does nothing here. */
  recordIgnoredCall(extension: string, call: string): void {
    this.#find(extension)?.ignoredCalls.add(call);
  }

  /** Ends every extension, the last loaded first. Calling it again awaits the same close. */
  close(): Promise<void> {
    this.#closing ??= Promise.resolve().then(() => {
      this.#session.closed = true;
      return this.#end(this.#session.extensions.toReversed());
    });
    return this.#closing;
  }

  #find(name: string): Extension | undefined {
    return this.#session.extensions.find((extension) => extension.name === name && !extension.lifetime.ended);
  }

  /** One deadline covers them all. It is not on the session's clock, which an open dialog could stop for ever. */
  async #end(extensions: readonly Extension[]): Promise<void> {
    const behind = extensions.filter(({ backlog }) => backlog.holdsUp);
    if (behind.length > 0) await Promise.all(behind.map(({ backlog }) => backlog.catchUp(BACKLOG_DRAIN_MS)));
    const { cleanupMs } = this.#session.limits;
    const deadline = new AbortController();
    const expire = (): void =>
      deadline.abort(new PiHostError("timeout", `it did not finish within ${formatDuration(cleanupMs)}`));
    const timer = setTimeout(expire, timerMs(cleanupMs));
    for (const extension of extensions) {
      if (extension.state !== "failed") extension.state = "stopped";
      await runAs(extension, () => extension.lifetime.end(deadline.signal));
    }
    clearTimeout(timer);
  }
}
