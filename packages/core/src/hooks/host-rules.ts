import * as z from "zod";
import type { VoteResult } from "../data/permissions.ts";
import type { GateResult } from "./contract.ts";

/** Which side of a change may hold secrets that the host does not know, and is given by its size alone. */
export type Concealed = "before" | "both";

/** What only the host's own hooks can have. */
export interface HostRules {
  /** It is about one tool call, so its handlers may take the option `tool`. */
  readonly aboutTool?: true;
  /** A transform whose handlers fail closed, unless they say `onError: "skip"`. */
  readonly failsClosed?: true;
  /** It opens or closes a span, so its observers hear of it even after a cancel. */
  readonly span?: "start" | "end";
  /** The one field that a gate may change in place. It is frozen before the last gates run. */
  readonly changeable?: string;
  /** Handlers use it to remove secrets, or it carries some, so the trace gives only the size of this text. */
  readonly conceals?: Concealed;
}

/** Strict, so that a slip such as `{ blocked: true }` blocks instead of letting the call through. */
export const gateResultSchema: z.ZodType<GateResult, GateResult> = z.strictObject({
  block: z.boolean().optional(),
  reason: z.string().optional(),
  terminate: z.boolean().optional(),
});

/** Strict, so that a slip such as `{ block: true }` leads to a question instead of passing for no opinion. */
export const voteResultSchema: z.ZodType<VoteResult, VoteResult> = z.strictObject({
  decision: z.enum(["allow", "ask", "deny"]),
  reason: z.string().optional(),
});
