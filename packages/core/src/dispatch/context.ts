import type { CommandContext, ExtensionContext } from "../api/context.ts";
import type { ChildAgent, SessionUsage } from "../api/models.ts";
import type { ExtensionUI } from "../api/ui.ts";
import type { HarnessBridge } from "../bridge/harness-bridge.ts";
import type { ChildConversation } from "../bridge/model-bridge.ts";
import type { ModelInfo } from "../data/messages.ts";
import type { ContextUsage, SessionManager } from "../data/session.ts";
import { runIn } from "../host/attribution.ts";
import { createUI } from "../host/dialogs.ts";
import type { Extension } from "../host/extension.ts";
import type { Invocation } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import { oneLine } from "../support/text.ts";
import type { HookRegistry } from "./registry.ts";
import { emptyLog, navigateTree } from "./session-tree.ts";

const NO_USAGE: SessionUsage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost: 0 };
const MAX_LABEL_LENGTH = 200;

/** The `ctx` of one call. A class with getters, because one is made for every handler and most are never read. */
export class CallContext implements ExtensionContext {
  readonly cwd: string;
  readonly hasUI: boolean;
  readonly #extension: Extension;
  readonly #bridge: HarnessBridge;
  readonly #invocation: Invocation;
  #ui?: ExtensionUI;

  constructor(extension: Extension, invocation: Invocation) {
    this.#extension = extension;
    this.#bridge = extension.session.bridge;
    this.#invocation = invocation;
    this.cwd = invocation.origin.child?.cwd ?? this.#bridge.cwd;
    this.hasUI = this.#bridge.dialogs !== undefined;
  }

  get signal(): AbortSignal {
    return this.#invocation.signal;
  }

  get ui(): ExtensionUI {
    this.#ui ??= createUI(this.#extension, this.#invocation);
    return this.#ui;
  }

  get sessionManager(): SessionManager {
    return this.#bridge.conversation?.sessionManager ?? emptyLog(this.#bridge);
  }

  get model(): ModelInfo | undefined {
    return this.#child?.model ?? this.#bridge.models?.getModel();
  }

  get agent(): ChildAgent | undefined {
    return this.#invocation.origin.child?.agent;
  }

  get complete(): ExtensionContext["complete"] {
    return (options) => this.#askModel(async (call) => (await import("../models/complete.ts")).complete(call, options));
  }

  get runAgent(): ExtensionContext["runAgent"] {
    return (options) =>
      this.#askModel(async (call) => (await import("../models/run-agent.ts")).runAgent(call, options));
  }

  get getUsage(): () => SessionUsage {
    return () => ({ ...NO_USAGE, ...this.#bridge.models?.getUsage() });
  }

  readonly isIdle = (): boolean => this.#bridge.conversation?.isIdle() ?? true;

  readonly getContextUsage = (): ContextUsage | undefined =>
    this.#child ? this.#child.contextUsage : this.#bridge.conversation?.getContextUsage();

  get setTraceLabel(): (label: string) => void {
    return (label) => {
      this.#invocation.label = oneLine(this.#extension.session.forUser(String(label)), MAX_LABEL_LENGTH);
    };
  }

  readonly abort = (): void => {
    if (!this.#extension.lifetime.ended) (this.#child ?? this.#bridge.conversation)?.abort();
  };

  get #child(): ChildConversation | undefined {
    return this.#invocation.origin.child?.conversation;
  }

  #askModel<Answer>(work: (call: Invocation) => Promise<unknown>): Promise<Answer> {
    const call = this.#invocation;
    // A request from a sandbox's thread comes in another async context.
    return runIn(call, () => call.offTheClock(() => work(call))) as Promise<Answer>;
  }
}

export function createCommandContext(
  extension: Extension,
  invocation: Invocation,
  hooks: HookRegistry,
  executeTool: CommandContext["executeTool"],
): CommandContext {
  const { session } = extension;
  const { bridge } = session;
  return Object.assign(new CallContext(extension, invocation), {
    executeTool,
    reply(markdown: string) {
      const text = session.forUser(String(markdown));
      if (text === "" || invocation.signal.aborted || extension.lifetime.ended) return;
      if (bridge.conversation) bridge.conversation.reply(text);
      else session.notify(text, "info", extension.name);
    },
    compact: async (options?: { customInstructions?: string }) =>
      offering(bridge, "conversation").compact({
        customInstructions: options?.customInstructions,
        signal: invocation.signal,
      }),
    navigateTree: async (entryId: string) =>
      navigateTree(offering(bridge, "conversation"), hooks, entryId, invocation.signal),
    reload: () => offering(bridge, "conversation").reload(),
  });
}
