import type { HookContract, HookOutcome } from "./contract.ts";
import type { HostRules } from "./host-rules.ts";
import { historyRows } from "./rows/history.ts";
import { messageRows } from "./rows/message.ts";
import { runRows } from "./rows/run.ts";
import { sessionRows } from "./rows/session.ts";
import { toolRows } from "./rows/tool.ts";

type Table = typeof sessionRows & typeof runRows & typeof messageRows & typeof toolRows & typeof historyRows;

const table: Table = { ...sessionRows, ...runRows, ...messageRows, ...toolRows, ...historyRows };

/** The name of one of the host's hooks. */
export type HookName = keyof Table;

export type HookKindOf<Name extends HookName> = Table[Name]["kind"];

/** The host's hooks of one kind. */
export type HookNameOfKind<Kind> = { [Name in HookName]: HookKindOf<Name> extends Kind ? Name : never }[HookName];

/** A hook's event, as a host gives it. */
export type HookPayload<Name extends HookName> = Parameters<NonNullable<Table[Name]["stops"]>>[0];

/** A hook's event, as a handler gets it. */
export type HookEvent<Name extends HookName> = HookPayload<Name> & { readonly type: Name };

/** What a hook's handler may return. */
export type HookResult<Name extends HookName> = Parameters<NonNullable<Table[Name]["fold"]>>[1];

/** What calling one of the host's hooks gives. */
export type FiredHook<Name extends HookName> = HookOutcome<HookKindOf<Name>, HookPayload<Name>>;

/** The host's hooks. Types, run-time checks and the reference all derive from this table. */
export const HOOKS: Readonly<Record<HookName, HookContract>> = Object.freeze(
  Object.fromEntries(
    Object.entries(table).map(([name, { host, ...row }]) => [
      name,
      // Policy follows the work.
      Object.freeze({ name, ...row, ...(host?.aboutTool && { children: "always" }) }),
    ]),
  ),
) as Record<string, object> as Record<HookName, HookContract>;

export function hostRulesOf(name: HookName): HostRules {
  return table[name].host ?? {};
}

export function isHookName(name: string): name is HookName {
  return Object.hasOwn(table, name);
}
