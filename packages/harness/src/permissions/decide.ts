import type { PermissionDecision, PermissionMode } from "@pi-host/core";

/** What a rule or a vote says of a call. */
export interface Opinion {
  readonly decision: PermissionDecision;
  /** A sentence for the user and the model. */
  readonly reason: string;
}

/** Everything that a decision depends on. */
export interface Situation {
  readonly mode: PermissionMode;
  readonly opinions: readonly Opinion[];
  /** A sentence about a protected file that the call touches. */
  readonly protection?: string;
  /** A sentence about a guarded file in a folder that a tool with no effects is given. */
  readonly heldFile?: string;
  /** The call only reads, or acts only through other tools. */
  readonly changesNothing: boolean;
  /** It reaches beyond the session's folders, or beyond the machine. */
  readonly reachesOut: boolean;
  /** It does nothing but edit the project's files, and no sandboxed code has a part in it. */
  readonly isProjectEdit: boolean;
  /** The user has allowed this tool for the session. */
  readonly isAllowedForSession: boolean;
  /** Sandboxed code led to the call. */
  readonly hasSandboxedCaller: boolean;
}

export interface Decision extends Opinion {
  /** The row of the table that decided. */
  readonly by: "deny" | "read-only" | "ask" | "protection" | "allow" | "mode";
}

/** The table in docs/permissions.md. The first row that applies decides. */
export function decide(situation: Situation): Decision {
  const { mode, opinions, protection, changesNothing } = situation;
  const said = (decision: PermissionDecision): Decision | undefined => {
    const reasons = opinions.filter((each) => each.decision === decision).map(({ reason }) => reason);
    return reasons.length > 0 ? { decision, by: decision, reason: [...new Set(reasons)].join(" ") } : undefined;
  };

  const denied = said("deny");
  if (denied) return denied;
  if (mode === "read-only" && !changesNothing) {
    return { decision: "deny", by: "read-only", reason: "The session is in read-only mode." };
  }
  const asked = said("ask");
  if (asked) return asked;
  if (protection && mode !== "allow-all") return { decision: "ask", by: "protection", reason: protection };
  if (situation.heldFile) return { decision: "ask", by: "protection", reason: situation.heldFile };
  const allowed = situation.hasSandboxedCaller ? undefined : said("allow");
  return allowed ?? byMode(situation);
}

function byMode({ mode, changesNothing, reachesOut, isAllowedForSession, isProjectEdit }: Situation): Decision {
  const allow = (reason: string): Decision => ({ decision: "allow", by: "mode", reason });
  if (mode === "allow-all") return allow("The mode allows everything.");
  if (changesNothing && !reachesOut) return allow("The call changes nothing.");
  if (isAllowedForSession) return allow("You have allowed this tool for the session.");
  if (mode === "accept-edits" && isProjectEdit) return allow("The mode accepts edits of the project's files.");
  return { decision: "ask", by: "mode", reason: "No rule allows it, and the mode asks." };
}
