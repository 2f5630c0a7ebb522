import type { Disposer, ExtensionContext, HookContract, HookEvent, HookOptions } from "@pi-host/core";
import { createPiContext, type PiLayer, promptOptions } from "./context.ts";
import { DrawnQuestions } from "./drawn-questions.ts";
import { serversChangeHook } from "./mcp-servers.ts";
import { SILENT_EVENTS } from "./no-ops.ts";

type Handler<Event = object> = (event: Event, ctx: ExtensionContext) => unknown;
type On = (hook: string | HookContract, handler: Handler, options?: HookOptions) => Disposer;

/** Calls the extension's handler with an event. */
type Call = (event: object) => unknown;

/** Where Pi's events hold more than ours, or let a handler change them in place. */
function adapters(layer: PiLayer): Record<string, (event: never, call: Call, ctx: ExtensionContext) => unknown> {
  return {
    async context(event: HookEvent<"context">, call: Call) {
      return (await call(event)) ?? { messages: event.messages };
    },
    async before_provider_request(event: HookEvent<"before_provider_request">, call: Call) {
      return (await call(event)) ?? event.payload;
    },
    async before_provider_headers(event: HookEvent<"before_provider_headers">, call: Call) {
      await call(event);
      return { headers: event.headers };
    },
    async before_agent_start(event: HookEvent<"before_agent_start">, call: Call) {
      const options = promptOptions(layer);
      if (layer.piHost) layer.piHost.agent.systemPrompt = event.systemPrompt;
      const result = (await call({ ...event, messageType: "user", systemPromptOptions: options })) ?? {};
      const { systemPrompt = event.systemPrompt } = result as { systemPrompt?: string };
      const added = [options.appendSystemPrompt, ...options.promptGuidelines, ...Object.values(options.sections)];
      return {
        ...result,
        systemPrompt: options.forceSystemPrompt ?? [systemPrompt, ...added].filter(Boolean).join("\n\n"),
      };
    },
    session_before_compact(event: HookEvent<"session_before_compact">, call: Call, ctx: ExtensionContext) {
      const fileOps = { read: new Set(), written: new Set(), edited: new Set() };
      return call({
        ...event,
        preparation: { ...event.preparation, turnPrefixMessages: [], isSplitTurn: false, fileOps },
        branchEntries: ctx.sessionManager.getBranch(),
        willRetry: event.reason === "overflow",
        signal: ctx.signal,
      });
    },
    session_before_tree(event: HookEvent<"session_before_tree">, call: Call, ctx: ExtensionContext) {
      const branch = ctx.sessionManager.getBranch();
      const shared = branch.findIndex(({ id }) => id === event.preparation.commonAncestorId);
      const preparation = {
        ...event.preparation,
        entriesToSummarize: branch.slice(shared + 1),
        userWantsSummary: false,
      };
      return call({ ...event, preparation, signal: ctx.signal });
    },
    session_before_fork: (event: object, call: Call) => call({ ...event, position: "at" }),
    async agent_before_settle(event: HookEvent<"agent_before_settle">, call: Call) {
      const { inbox, parts } = layer.piHost?.agent ?? {};
      const contextMessages = structuredClone(parts?.log.conversation.messages ?? []);
      const pendingMessages = inbox?.waiting().map(({ message }) => message) ?? [];
      const canContinue =
        contextMessages.at(-1)?.role !== "assistant" || event.entries.some(({ type }) => type === "custom_message");
      const context = {
        contextEntries: [],
        contextMessages,
        llmMessages: contextMessages,
        pendingMessages,
        canContinue,
      };
      const result = (await call({ ...event, outcome: "completed", context })) as
        | { entries?: { type: string }[] }
        | undefined;
      if (!Array.isArray(result?.entries)) return result;
      const entries = result.entries.filter(({ type }) => type !== "context_edit" && type !== "compaction");
      if (entries.length < result.entries.length) layer.note("agent_before_settle's edits and compactions");
      return { ...result, entries };
    },
    resources_discover: (event: object, call: Call) => call({ ...event, reason: "startup" }),
    async turn_end(event: object, call: Call) {
      if (await call(event)) layer.note("the result of turn_end");
    },
  };
}

/** Pi's `on`. A name that neither Pi nor we know still throws, so a typo is not swallowed. */
export function createPiOn(layer: PiLayer): On {
  const { pi, note } = layer;
  const on = pi.on as On;
  const adapt = adapters(layer);
  const drawnQuestions = new DrawnQuestions(layer);

  return (hook, handler, options) => {
    if (typeof hook !== "string" || typeof handler !== "function") return on(hook, handler, options);
    if (SILENT_EVENTS.includes(hook)) {
      note(`on("${hook}")`);
      return () => {};
    }
    const asPi: Handler = (event, ctx) => {
      const call: Call = (given) => handler(given, createPiContext(ctx, layer) as ExtensionContext);
      return Object.hasOwn(adapt, hook) ? adapt[hook]?.(event as never, call, ctx) : call(event);
    };
    const asPiGate: Handler = (event, ctx) =>
      drawnQuestions.watch((event as HookEvent<"tool_call">).toolCallId, (watched) => {
        const piContext = createPiContext(ctx, layer) as ExtensionContext;
        return handler(event, Object.assign(piContext, { ui: watched(piContext.ui) }));
      });
    if (hook === "tool_call") return on(hook, asPiGate, options);
    // In Pi, a result passes when its handler fails.
    if (hook === "tool_result") return on(hook, asPi, { onError: "skip", ...options });
    return on(hook === "mcp_servers_change" ? serversChangeHook : hook, asPi, options);
  };
}
