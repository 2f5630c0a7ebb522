import { type CommandContext, type ExtensionContext, PiHostError, type ToolContext } from "@pi-host/core";
import { startOf } from "@pi-host/support/text";
import * as z from "zod";
import { entriesForGuest } from "../entries.ts";
import type { GuestExtension, Operations, Request } from "../operation.ts";
import { throttle } from "../throttle.ts";

type FullContext = CommandContext & ToolContext;

const readerMethod = z.enum([
  "getSessionId",
  "getSessionFile",
  "getSessionName",
  "getHeader",
  "getEntries",
  "getBranch",
  "getLeafId",
]);
const compactOptions = z.object({ customInstructions: z.string().optional() }).optional();

/** Every `ctx` has the same common members, so one that the guest kept past its call can use the latest. */
export function common({ callScope, latestContext }: Request): ExtensionContext {
  const ctx = callScope?.ctx ?? latestContext;
  if (!ctx) throw new PiHostError("invalid_argument", "Only a handler, a tool or a command has a ctx");
  return ctx;
}

/** A member that only a running tool or command has. */
export function lent<Member extends keyof FullContext>({ callScope }: Request, member: Member): FullContext[Member] {
  const value = (callScope?.ctx as Partial<FullContext> | undefined)?.[member];
  if (!value) throw new PiHostError("too_late", `ctx.${member} ended with the call that it belonged to`);
  return value as FullContext[Member];
}

export function contextOperations({ limits }: GuestExtension): Operations {
  const mayReply = throttle(limits.outputsPerSecond);

  return {
    "ctx.cwd": { query: (request) => common(request).cwd },
    "ctx.hasUI": { query: (request) => common(request).hasUI },
    "ctx.callerId": { query: ({ callScope }) => callScope?.ctx?.callerId },
    "ctx.model": { query: (request) => common(request).model },
    "ctx.isIdle": { query: (request) => common(request).isIdle() },
    "ctx.getContextUsage": { query: (request) => common(request).getContextUsage() },
    "ctx.setTraceLabel": {
      query: ({ callScope, args }) => callScope?.ctx?.setTraceLabel(startOf(String(args[0]), limits.lineLength)),
    },
    "ctx.abort": { query: (request) => common(request).abort() },
    "ctx.sessionManager": {
      query(request) {
        const session = common(request).sessionManager;
        const method = readerMethod.parse(request.args[0]);
        if (method === "getEntries") return entriesForGuest(session.getEntries(), request.args[1]);
        if (method !== "getBranch") return session[method]();
        // Only the ids: the guest picks those entries from all.
        return session.getBranch(z.string().nullish().parse(request.args[1]) ?? undefined).map(({ id }) => id);
      },
    },

    "ctx.reply": {
      query: (request) => request.callScope && mayReply() && lent(request, "reply")(String(request.args[0])),
    },
    "ctx.reload": { query: (request) => lent(request, "reload")() },
    "ctx.navigateTree": { task: (request) => lent(request, "navigateTree")(String(request.args[0])) },
    "ctx.compact": { task: (request) => lent(request, "compact")(compactOptions.parse(request.args[0])) },

    "ctx.executeTool": {
      task(request) {
        const { args, signal, emit } = request;
        const [name, input, wantsUpdates] = args;
        return lent(request, "executeTool")(String(name), input, { signal, onUpdate: wantsUpdates ? emit : undefined });
      },
    },
  };
}
