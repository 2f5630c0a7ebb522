import type { Disposer, ToolContext, ToolDefinition, ToolNamespace, ToolResult } from "@pi-host/core";
import { effectsOfPiTool } from "@pi-host/support/pi-effects";
import { createPiContext, type PiLayer } from "./context.ts";

interface PiTool extends ToolDefinition {
  defaultActive?: boolean;
  renderCall?: unknown;
  renderResult?: unknown;
  prepareLoadout?: unknown;
}

/** How long a turn waits for tools that an extension has announced. */
const PENDING_TOOLS_MS = 10_000;

/** Pi's members for tools. */
export function createPiTools(layer: PiLayer): object {
  const { pi, note } = layer;
  const registered = new Map<string, Disposer>();

  return {
    /** In Pi, registering a name again replaces the tool. */
    registerTool(tool: PiTool): Disposer {
      for (const field of ["renderCall", "renderResult", "prepareLoadout"] as const)
        if (tool[field]) note(`a tool's ${field}`);
      const execute: ToolDefinition["execute"] = async (id, params, signal, onUpdate, ctx) => {
        const result = await tool.execute(id, params, signal, onUpdate, createPiContext(ctx, layer) as ToolContext);
        return { ...result, content: (result as Partial<ToolResult> | undefined)?.content ?? [] };
      };
      const isNew = !registered.has(tool.name);
      registered.get(tool.name)?.();
      const dispose = pi.registerTool({
        effects: effectsOfPiTool(tool.name, tool.parameters),
        ...tool,
        ...(typeof tool.execute === "function" && { execute }),
      });
      registered.set(tool.name, dispose);
      if (isNew && tool.defaultActive === false)
        pi.setActiveTools(pi.getActiveTools().filter((name) => name !== tool.name));
      return dispose;
    },

    getAllTools: () => pi.getAllTools().map((tool) => ({ ...tool, sourceInfo: sourceInfoOf(layer, tool.owner) })),

    registerPendingNamespace(namespace: ToolNamespace, ready: Promise<unknown>): void {
      const dispose = pi.addTurnBarrier(() => ready, { timeoutMs: PENDING_TOOLS_MS, label: namespace.name });
      void Promise.allSettled([ready]).then(dispose);
    },
  };
}

export function sourceInfoOf({ piHost }: PiLayer, owner: string): object {
  const identity = piHost?.host.identityOf(owner);
  const source = identity?.builtin ? "builtin" : owner;
  return { path: identity?.source ?? owner, source, scope: "user", origin: "top-level" };
}
