import type * as z from "zod";
import type { VoteResult } from "../../data/permissions.ts";
import type { GateResult, HookContract } from "../contract.ts";
import { gateResultSchema, type HostRules, voteResultSchema } from "../host-rules.ts";

/** One hook of the table. Its doc comment gives the API reference its search words and an example. */
export type Row<Kind extends HookContract["kind"], Event, Result> = Omit<HookContract<Kind, Event, Result>, "name"> & {
  readonly host?: HostRules;
};

export function observe<Event = object>(
  description: string,
  options?: Pick<Row<"observe", Event, void>, "streaming" | "timeoutMs" | "children" | "host">,
): Row<"observe", Event, void> {
  return { kind: "observe", description, ...options };
}

export function gate<Event>(description: string, host: HostRules): Row<"gate", Event, GateResult> {
  return { kind: "gate", description, result: gateResultSchema, host };
}

export function vote<Event>(description: string): Row<"vote", Event, VoteResult> {
  return { kind: "vote", description, result: voteResultSchema, host: { aboutTool: true } };
}

type TransformRow<Event> = <Result>(
  result: z.ZodType<unknown, Result>,
  rules?: Pick<Row<"transform", Event, Result>, "fold" | "stops" | "timeoutMs" | "children" | "host">,
) => Row<"transform", Event, Result>;

/** Two calls, so that the event is named and the result is inferred from its schema. */
export function transform<Event>(description: string): TransformRow<Event> {
  return (result, rules) => ({ kind: "transform", description, result, ...rules });
}
