import type { CommandContext, ExtensionContext, SessionManager, ToolContext } from "@pi-host/core";
import { type Call, query, task } from "../link.ts";
import { masked } from "../secrets.ts";
import { deepFreeze } from "../support.ts";
import { getEntries } from "./entries.ts";
import { agentOf, createModelContext } from "./models.ts";
import { createUI } from "./user.ts";

export function createContext(call: Call): ExtensionContext {
  const read =
    <Method extends keyof SessionManager>(method: Method) =>
    (): ReturnType<SessionManager[Method]> =>
      deepFreeze(query("ctx.sessionManager", [method], call));

  return {
    ...createModelContext(call),
    get agent() {
      return agentOf(call);
    },
    signal: call.signal,
    ui: createUI(call),
    get cwd() {
      return query<string>("ctx.cwd", [], call);
    },
    get hasUI() {
      return query<boolean>("ctx.hasUI", [], call);
    },
    get callerId() {
      return query<string | undefined>("ctx.callerId", [], call);
    },
    get model() {
      return query<ExtensionContext["model"]>("ctx.model", [], call);
    },
    sessionManager: {
      getSessionId: read("getSessionId"),
      getSessionFile: read("getSessionFile"),
      getSessionName: read("getSessionName"),
      getHeader: read("getHeader"),
      getEntries: () => getEntries(call),
      getLeafId: read("getLeafId"),
      getBranch(fromId) {
        const ids = new Set(query<string[]>("ctx.sessionManager", ["getBranch", fromId], call));
        return Object.freeze(getEntries(call).filter(({ id }) => ids.has(id)));
      },
    },
    isIdle: () => query("ctx.isIdle", [], call),
    setTraceLabel: (label) => query("ctx.setTraceLabel", [masked(String(label))], call),
    abort: () => query("ctx.abort", [], call),
    getContextUsage: () => query("ctx.getContextUsage", [], call),
  };
}

export const callOf: WeakMap<ToolContext, Call> = new WeakMap();

export function createToolContext(call: Call): ToolContext {
  const ctx = Object.assign(createContext(call), {
    executeTool: (name, input, { signal, onUpdate } = {}) =>
      task("ctx.executeTool", [name, input, onUpdate !== undefined], {
        call,
        signal,
        callback: (partial) => void onUpdate?.(partial),
      }),
  } satisfies Pick<ToolContext, "executeTool">);
  callOf.set(ctx, call);
  return ctx;
}

export function createCommandContext(call: Call): CommandContext {
  return Object.assign(createToolContext(call), {
    reply: (markdown) => void query("ctx.reply", [masked(String(markdown))], call),
    compact: (options) => task("ctx.compact", [options], { call }),
    navigateTree: (entryId) => task("ctx.navigateTree", [entryId], { call }),
    reload: () => query("ctx.reload", [], call),
  } satisfies Omit<CommandContext, keyof ToolContext>);
}
