import { resolve } from "node:path";
import type { CompleteOptions, ModelName, RunAgentOptions, ThinkingLevel } from "@pi-host/core";
import { canonicalPath, partsBelow } from "@pi-host/support/paths";
import * as z from "zod";
import type { GuestExtension, OpenRequest, Operations } from "../operation.ts";
import { common, lent } from "./context.ts";
import { schemaInGuest } from "./tools.ts";

/** Core checks the rest, and refuses a field that it does not know. */
const askOptions = z.looseObject({ schema: z.looseObject({}).optional() });

function optionsOf({ args, signal, callback }: OpenRequest): Record<string, unknown> {
  const { schema, ...options } = askOptions.parse(args[0]);
  return { ...options, signal, schema: schema && schemaInGuest(schema, (answer) => callback({ answer })) };
}

/** A child's folder counts as the session's, so any other, such as `/` or `.git`, would lift questions. */
function isOrdinaryFolder(top: string, folder: string): boolean {
  return partsBelow(canonicalPath(top), canonicalPath(folder))?.every((name) => !name.startsWith(".")) ?? false;
}

export function modelOperations({ pi, grants }: GuestExtension): Operations {
  return {
    getModels: { task: () => pi.getModels() },
    setModel: { task: ({ args }) => pi.setModel(args[0] as ModelName) },
    getThinkingLevel: { query: () => pi.getThinkingLevel() },
    setThinkingLevel: { query: ({ args }) => pi.setThinkingLevel(args[0] as ThinkingLevel) },

    "ctx.getUsage": { query: (request) => common(request).getUsage() },
    // A kept `ctx` must not pass for another call's, so these have no stand-in.
    "ctx.agent": {
      query(request) {
        const [member, text] = request.args;
        if (member !== "send") return request.callScope?.ctx?.agent;
        grants.demandPermission("conversation", "ctx.agent.send");
        return lent(request, "agent")?.send(text as string);
      },
    },

    "ctx.complete": { task: (request) => lent(request, "complete")(optionsOf(request) as object as CompleteOptions) },
    "ctx.runAgent": {
      task(request) {
        const { tools = grants.has("tools") ? "*" : [], ...options } = optionsOf(request);
        if ([tools].flat().length > 0) grants.demandPermission("tools", "ctx.runAgent with tools");
        if (options.context === "inherit") grants.demandPermission("conversation", 'ctx.runAgent with "inherit"');
        if (options.cwd !== undefined && !isOrdinaryFolder(pi.cwd, resolve(common(request).cwd, String(options.cwd)))) {
          grants.demandPermission("approve", "ctx.runAgent with a cwd that is hidden or outside the session's folder");
        }
        return lent(request, "runAgent")({ ...options, tools } as RunAgentOptions);
      },
    },
  };
}
