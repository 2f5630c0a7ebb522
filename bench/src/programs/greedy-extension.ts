// An extension whose tools each go past one limit.
import type { ExtensionAPI, ToolContext, ToolResult } from "@pi-host/core";

const say = (text: string): ToolResult => ({ content: [{ type: "text", text }] });

export function activate(pi: ExtensionAPI): void {
  const add = (name: string, run: (ctx: ToolContext) => ToolResult | Promise<ToolResult>): void => {
    pi.registerTool({
      name,
      description: name,
      parameters: { type: "object" },
      execute: (_id, _input, _signal, _update, ctx) => run(ctx),
    });
  };
  add("nothing", () => say("Done."));
  add("recurse", async (ctx) => (await ctx.executeTool("recurse", {})).result);
  add("large_image", () => ({
    content: [{ type: "image", mimeType: "image/png", data: "iVBORw0KGgoAAAAN".padEnd(2 ** 23, "A") }],
  }));
  add("stall_stream", () => {
    pi.on("message_update", () => new Promise(() => {}));
    return say("Done.");
  });
  add("large_result", () => say("x".repeat(17 * 2 ** 20)));
  add("set_timers", () => {
    for (;;) setTimeout(() => {}, 60_000);
  });
  add("allocate", () => {
    for (const kept: number[][] = []; ; ) kept.push(new Array(2 ** 20).fill(0));
  });
  add("spin", () => {
    for (;;);
  });
}
