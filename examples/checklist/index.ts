import type { ExtensionAPI, ExtensionContext } from "@pi-host/core";
import * as z from "zod";

const items = z.array(z.object({ task: z.string(), done: z.boolean() }));

/** The list lives in the session's log, so it outlasts a reload, a restart and compaction, and goes back with /undo. */
function show(ctx: ExtensionContext): string {
  const saved = ctx.sessionManager.getBranch().filter((entry) => entry.type === "custom");
  const list = items.parse(saved.findLast((entry) => entry.customType === "checklist")?.data ?? []);
  return list.map(({ task, done }) => `- [${done ? "x" : " "}] ${task}`).join("\n") || "There are no tasks.";
}

export function activate(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "checklist",
    description: "Shows your task list. Pass the whole list to replace it.",
    parameters: z.object({ items: items.optional() }),
    // It changes nothing outside the session, so the user need not be asked.
    annotations: { readOnlyHint: true },
    execute(_toolCallId, params, _signal, _onUpdate, ctx) {
      if (params.items) pi.appendEntry("checklist", params.items);
      return { content: [{ type: "text", text: show(ctx) }] };
    },
  });
  pi.registerCommand("checklist", { description: "Show the task list", handler: (_args, ctx) => ctx.reply(show(ctx)) });
  pi.addPromptSection(
    "checklist",
    "Plan work of three steps or more with the checklist tool, and tick off each finished step.",
  );
}
