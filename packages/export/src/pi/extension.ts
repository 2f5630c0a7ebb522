import {
  type AssistantMessage,
  type HookPayload,
  type ImageContent,
  type ModelInfo,
  type SessionManager,
  type ThinkingLevel,
  type ToolResult,
  textOf,
} from "@pi-host/core";
import type { ConversationBridge, Dialogs, ModelBridge } from "@pi-host/core/host";
import type { Json } from "@pi-host/support/json";
import type { Agent } from "../runtime/agent.ts";
import type { Exported } from "../runtime/exported.ts";
import type { OpenCall } from "../runtime/open-call.ts";
import { ExportedSession } from "../runtime/session.ts";
import { asItIs, type Use } from "../runtime/uses.ts";
import { PASSED_ON } from "./support.ts";

/** The part of Pi's `ctx` that is used here. */
interface Context extends Pick<ConversationBridge, "isIdle" | "abort" | "getContextUsage"> {
  readonly cwd: string;
  readonly hasUI: boolean;
  readonly signal?: AbortSignal;
  readonly model?: ModelInfo;
  readonly sessionManager: SessionManager;
  readonly ui: {
    notify(text: string, level: string): void;
    confirm(title: string, message: string, options: object): Promise<boolean>;
    select(title: string, choices: string[], options: object): Promise<string | undefined>;
    input(title: string, placeholder: string | undefined, options: object): Promise<string | undefined>;
  };
  readonly modelRegistry: {
    getAvailable(): ModelInfo[];
    complete(model: ModelInfo, context: object, options: object): Promise<AssistantMessage>;
  };
}

/** The part of Pi's `pi` that is used here. */
interface Pi extends Pick<ConversationBridge, "appendEntry" | "setSessionName"> {
  on<Event>(name: string, handler: (event: Event, ctx: Context) => unknown): void;
  registerTool(tool: object): void;
  registerCommand(name: string, command: object): void;
  getActiveTools(): string[];
  sendMessage(message: object, options: object): void;
  sendUserMessage(content: unknown, options: object): void;
  setModel(model: ModelInfo): Promise<boolean>;
  getThinkingLevel(): ThinkingLevel;
  setThinkingLevel(level: ThinkingLevel): void;
}

interface CallEvent {
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: Json;
}

function dialogsOf({ ui }: Context): Dialogs {
  return {
    confirm: ({ title, message = "" }, signal) => ui.confirm(title, message, { signal }),
    select: ({ title, choices }, signal) => ui.select(title, [...choices], { signal }),
    input: ({ title, placeholder }, signal) => ui.input(title, placeholder, { signal }),
  };
}

function modelsOf(pi: Pi, ctx: Context): Partial<ModelBridge> {
  const find = (name: string): ModelInfo | undefined =>
    ctx.modelRegistry.getAvailable().find(({ provider, id }) => `${provider}/${id}` === name);
  // Pi's own record of a model may hold its headers.
  const infoOf = ({ provider, id, name, reasoning, input, contextWindow, maxTokens }: ModelInfo): ModelInfo => {
    return { provider, id, name, reasoning, input, contextWindow, maxTokens };
  };
  return {
    getModel: () => ctx.model && infoOf(ctx.model),
    getModels: async () => ctx.modelRegistry.getAvailable().map(infoOf),
    async setModel(name) {
      const model = find(name);
      return model !== undefined && pi.setModel(model);
    },
    getThinkingLevel: () => pi.getThinkingLevel(),
    setThinkingLevel: (level) => pi.setThinkingLevel(level),
    async complete({ model: name, system, messages, maxTokens, signal }) {
      const model = name ? find(name) : ctx.model;
      if (!model) throw new Error(`Pi has no model ${name ?? "selected"}, or no key for it`);
      const answer = await ctx.modelRegistry.complete(model, { systemPrompt: system, messages }, { maxTokens, signal });
      if (answer.stopReason === "error" || answer.stopReason === "aborted") throw new Error(answer.errorMessage);
      return answer;
    },
  };
}

function agentOf(pi: Pi, ctx: Context): Agent {
  const log = ctx.sessionManager;
  return {
    id: "pi",
    sessionId: log.getSessionId(),
    cwd: ctx.cwd,
    notify: ({ text, level }) => (ctx.hasUI ? ctx.ui.notify(text, level) : console.error(text)),
    dialogs: ctx.hasUI ? dialogsOf(ctx) : undefined,
    models: modelsOf(pi, ctx),
    conversation: {
      sessionManager: log,
      appendEntry: (customType, data) => pi.appendEntry(customType, data),
      setSessionName: (name) => pi.setSessionName(name),
      isIdle: () => ctx.isIdle(),
      abort: () => ctx.abort(),
      getContextUsage: () => ctx.getContextUsage(),
      send({ message, deliverAs, triggerTurn }) {
        if (message.role === "custom") pi.sendMessage(message, { deliverAs, triggerTurn });
        else pi.sendUserMessage(message.content, { deliverAs: deliverAs === "steer" ? "steer" : "followUp" });
      },
    },
  };
}

/** Pi's tools have our names and arguments. Its second shell counts as `bash`, so that no guard of that misses it. */
function useOf({ toolName, input }: CallEvent, isOwn: boolean): Use {
  const use = asItIs(toolName, input, isOwn);
  if (isOwn || toolName !== "powershell") return use;
  return { ...use, calls: [{ toolName: "bash", input, shell: "powershell" }] };
}

/** Pi's extension for an exported one. */
export function adapt(exported: Exported): (pi: Pi) => void {
  return (pi) => {
    const calls = new Map<string, OpenCall>();
    const [ownTools, commands] = [new Set<string>(), new Set<string>()];
    let opening: Promise<ExportedSession> | undefined;

    async function runOwn(toolCallId: string): Promise<ToolResult> {
      const call = calls.get(toolCallId);
      if (!call) throw new Error("This call has not passed its gates.");
      const result = await call.run();
      if (result.isError) throw new Error(textOf(result.content));
      return result;
    }

    function list(session: ExportedSession): ExportedSession {
      const { offer } = session;
      for (const { name, label = name, description, parameters, annotations, executionMode } of offer.tools) {
        if (ownTools.has(name)) continue;
        ownTools.add(name);
        pi.registerTool({ name, label, description, parameters, annotations, executionMode, execute: runOwn });
      }
      for (const { name, description } of offer.commands) {
        if (commands.has(name)) continue;
        commands.add(name);
        const handler = async (args: string, ctx: Context): Promise<void> => {
          const text = await (await sessionOf(ctx)).runCommand(name, args, ctx.signal);
          if (text) agentOf(pi, ctx).notify({ text, level: "info" });
        };
        pi.registerCommand(name, { description, handler });
      }
      return session;
    }

    function sessionOf(ctx: Context, reason?: string): Promise<ExportedSession> {
      if (opening) return opening;
      const isResumed = ctx.sessionManager.getEntries().some(({ type }) => type === "message");
      const start = reason === "reload" ? reason : isResumed ? "resume" : "new";
      opening = new ExportedSession(exported, agentOf(pi, ctx)).open(start).then(list);
      return opening;
    }

    pi.on<{ reason: string }>("session_start", async ({ reason }, ctx) => {
      await sessionOf(ctx, reason);
    });
    pi.on<{ reason: string }>("session_shutdown", async ({ reason }) => {
      const session = opening;
      opening = undefined;
      await (await session)?.close(reason === "reload" || reason === "resume" ? reason : "quit");
    });

    pi.on<{ text: string; images?: ImageContent[]; source: string }>("input", async ({ text, images, source }, ctx) => {
      if (source === "extension") return undefined;
      const session = await sessionOf(ctx);
      const routed = await session.route(text, images);
      list(session);
      if (!("stopped" in routed)) return { action: "transform", ...routed };
      agentOf(pi, ctx).notify({ text: routed.stopped, level: "info" });
      return { action: "handled" };
    });
    pi.on<{ systemPrompt: string }>("before_agent_start", async ({ systemPrompt }, ctx) => {
      const sections = await (await sessionOf(ctx)).host.promptSections(undefined, { tools: pi.getActiveTools() });
      return sections.length > 0 ? { systemPrompt: [systemPrompt, ...sections].join("\n\n") } : undefined;
    });
    for (const hook of PASSED_ON) {
      pi.on<HookPayload<typeof hook>>(hook, async (event, ctx) =>
        (await opening)?.host.observe(hook, event, ctx.signal),
      );
    }

    // Pi blocks a call when this handler throws.
    pi.on<CallEvent>("tool_call", async (event, ctx) => {
      const session = await sessionOf(ctx);
      const use = useOf(event, ownTools.has(event.toolName));
      const admission = await session.admit(event.toolCallId, use, ctx.signal ?? new AbortController().signal);
      if ("refusal" in admission) return { block: true, reason: admission.refusal, terminate: admission.terminate };
      const { call, changed } = admission;
      if (changed) {
        for (const key of Object.keys(event.input)) delete event.input[key];
        Object.assign(event.input, changed);
      }
      calls.set(event.toolCallId, call);
      if (!call.isOwn) await call.start();
      return undefined;
    });
    pi.on<CallEvent & ToolResult>(
      "tool_result",
      async ({ toolCallId, content, details, structuredContent, isError }) => {
        const call = calls.get(toolCallId);
        calls.delete(toolCallId);
        if (!call || call.isOwn) return undefined;
        const passed = await call.finish({ content, details, structuredContent, isError });
        // Pi keeps the old details where it gets none.
        const cleared = details === undefined ? undefined : {};
        const { structuredContent: structured } = passed;
        return {
          content: passed.content,
          details: passed.details ?? cleared,
          structuredContent: structured,
          isError: passed.isError,
        };
      },
    );
    // A call that is still open here was blocked by a later extension, or cancelled.
    pi.on<CallEvent>("tool_execution_end", async ({ toolCallId }) => {
      await calls.get(toolCallId)?.refuse({ outcome: "blocked", reason: "Pi did not run it." });
      calls.delete(toolCallId);
    });
  };
}
