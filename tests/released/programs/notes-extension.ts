import { defineHook, type ExtensionAPI, type GateResult, type HookEvent, type ToolDefinition } from "@pi-host/core";
import * as z from "zod";

export const beforeNote = defineHook({ name: "notes:before", kind: "gate", event: z.object({ text: z.string() }) });

const parameters = z.object({ text: z.string(), times: z.number().default(1) });

function guard(event: HookEvent<"tool_call">): GateResult | undefined {
  if (event.toolName !== "bash") return undefined;
  if (String(event.input.command).includes("--no-verify")) return { block: true, reason: "The checks must run" };
  event.input.command = `${event.input.command} && echo checked`;
}

export function activate(pi: ExtensionAPI): void {
  const { prefix } = pi.settings(z.object({ prefix: z.string().default("Noted") }));
  const notes = pi.shared("notes", (): string[] => []);

  // It replaces the built-in tool of this name.
  const todo: ToolDefinition<typeof parameters> = {
    name: "todo",
    description: "Keeps a note",
    parameters,
    annotations: { readOnlyHint: true },
    card: ({ text }) => ({ kind: "think", title: text }),
    async execute(_id, { text, times }, _signal, _onUpdate, ctx) {
      const verdict = await pi.callHook(beforeNote, { text }, { signal: ctx.signal });
      if (verdict.blocked) throw new Error(verdict.reason);
      notes.push(verdict.event.text.repeat(times));
      pi.appendEntry("note", { text });
      return { content: [{ type: "text", text: `${prefix}: ${notes.join()}` }] };
    },
  };
  pi.registerTool(todo);
  pi.registerCommand("plan", { handler: (args, ctx) => ctx.reply(`Plan of ${args}`) });

  pi.on("tool_call", guard);
  pi.on("tool_call", async (event) => ({ block: event.input.path === "locked.txt" }), { order: "last" });
  pi.on(beforeNote, ({ text }) => ({ block: text === "", reason: "An empty note" }));
  pi.on("input", ({ text }) => (text === "ping" ? { action: "transform", text: "/plan ping" } : undefined));
  pi.on(
    "tool_result",
    ({ content }) => ({
      content: content.map((part) =>
        part.type === "text" ? { ...part, text: part.text.replace("s3cret", "***") } : part,
      ),
    }),
    { onError: "block", timeoutMs: 20_000 },
  );
  pi.addPromptSection("notes", () => `There are ${notes.length} notes.`);
  pi.addTurnBarrier(async ({ signal }) => signal.throwIfAborted(), { label: "notes" });
  pi.registerCleanup(() => pi.log.info("The notes are closed"));
}
