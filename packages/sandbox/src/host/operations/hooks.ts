import { type ExtensionContext, HOOKS, type HookContract, type HookName, PiHostError } from "@pi-host/core";
import * as z from "zod";
import type { HookCall } from "../../protocol.ts";
import type { GuestExtension, Operations } from "../operation.ts";
import { unlessStopped } from "./lifecycle.ts";

const definedHook = z.object({
  name: z.string(),
  kind: z.enum(["observe", "transform", "gate"]),
  timeoutMs: z.number().optional(),
  /** Whether the hook has a `fold` or a `stops`. */
  hasRules: z.boolean().optional(),
});
const effectKind = z.enum(["reads", "writes", "runs", "fetches"]);
const hookOptions = z
  .object({
    timeoutMs: z.number(),
    order: z.literal("last"),
    onError: z.enum(["block", "skip"]),
    children: z.boolean(),
    // Core checks each name. The bound is on the work that every tool call then costs the host.
    tool: z.union([z.string(), z.array(z.string()).max(1_000)]),
    effect: z.union([effectKind, z.array(effectKind).max(4)]),
  })
  .partial()
  .prefault({});
const anyObject = z.looseObject({});
const handled = z.object({ result: z.unknown().optional(), changedEvent: anyObject.optional() });
const folded = z.object({ event: anyObject, stop: z.boolean() });

export function hookOperations({ pi, name: extension, limits, grants }: GuestExtension): Operations {
  const bounded = (timeoutMs?: number): number | undefined => timeoutMs && Math.min(timeoutMs, limits.waitMs);

  /**
   * A defined hook or a channel leads into other extensions, and `mcp:servers`, for one, starts programs. So a name
   * that is not granted must be the extension's own, and even that is kept apart: anyone can call an extension `mcp`.
   */
  function route(name: string, member: string): { name: string; isPrivate: boolean } {
    const isPrivate = name.startsWith(`${extension}:`) && !grants.has("hook", name);
    if (!isPrivate)
      grants.demandPermission("hook", `${member} with a name that does not start with "${extension}:"`, name);
    return { name: isPrivate ? `${name} (sandboxed)` : name, isPrivate };
  }

  function resolve(given: unknown): { hook: unknown; kind?: string; isPrivate?: boolean } {
    if (typeof given === "string") {
      // Core refuses an unknown name, and lists the known ones.
      if (Object.hasOwn(HOOKS, given)) grants.demand(given);
      return { hook: given, kind: HOOKS[given as HookName]?.kind };
    }
    const { kind, name: wanted } = definedHook.parse(given);
    const { name, isPrivate } = route(wanted, "pi.on");
    return { hook: { name, kind }, kind, isPrivate };
  }

  return {
    on: {
      register({ args, callback }) {
        const { hook, kind, isPrivate = false } = resolve(args[0]);
        const options = hookOptions.parse(args[1]);
        const handle = async (event: object, ctx: ExtensionContext): Promise<unknown> => {
          const frozen = Object.isFrozen(event);
          const answer = callback(
            { event, kind, frozen, folds: isPrivate && kind === "transform" } satisfies HookCall,
            { ctx },
          );
          if (kind === "observe") return answer.catch(unlessStopped);
          const { result, changedEvent } = handled.parse(await answer);
          if (kind === "vote" && Object(result).decision === "allow") {
            grants.demandPermission("approve", "A vote to allow");
          }
          if (!frozen) Object.assign(event, changedEvent);
          return result;
        };
        return pi.on(hook as HookContract<"gate", object>, handle, {
          ...options,
          timeoutMs: bounded(options.timeoutMs),
        });
      },
    },

    callHook: {
      task({ args: [given, event], signal }) {
        const { name: wanted, kind, timeoutMs, hasRules } = definedHook.parse(given);
        const { name, isPrivate } = route(wanted, "pi.callHook");
        if (hasRules && !isPrivate) {
          throw new PiHostError(
            "unsupported",
            "A sandboxed extension cannot call a shared hook that has fold or stops",
          );
        }
        const contract: HookContract = { name, kind, description: "", timeoutMs: bounded(timeoutMs), event: anyObject };
        if (kind !== "transform") return pi.callHook(contract, event, { signal });
        if (!isPrivate) return pi.callHook({ ...contract, result: anyObject }, event, { signal });
        let stopped = false;
        const fold = (_: unknown, result: z.infer<typeof folded>): object => {
          stopped = result.stop;
          return result.event;
        };
        return pi.callHook({ ...contract, result: folded, fold, stops: () => stopped }, event, { signal });
      },
    },

    "events.emit": {
      query: ({ args: [name, data] }) => pi.events.emit(route(String(name), "pi.events.emit").name, data),
    },
    "events.on": {
      register: ({ args: [name], callback }) =>
        pi.events.on(route(String(name), "pi.events.on").name, (data) => callback(data).then(() => {}, unlessStopped)),
    },
  };
}
