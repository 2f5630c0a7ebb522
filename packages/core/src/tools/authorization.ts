import type { PreparedToolCall, Verdict } from "../bridge/harness-bridge.ts";
import type { PermissionQuestion, Vote } from "../data/permissions.ts";
import type { ToolPermissionEvent } from "../hooks/events.ts";
import { currentInvocation } from "../host/invocation.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { untilAborted } from "../support/signals.ts";
import { eventOf, stepsOf, type ToolPathParts } from "./tool-request.ts";

function eventFor({ modes }: ToolPathParts, call: PreparedToolCall): ToolPermissionEvent {
  const { id: mode, permissions } = modes.current;
  const { input, card, annotations, owner } = call;
  return { ...eventOf(call, call.effects), input, card, annotations, owner: owner.name, mode, permissions };
}

/** Collects the votes on a call, and gets the host's verdict. */
export async function authorize(parts: ToolPathParts, call: PreparedToolCall, signal: AbortSignal): Promise<Verdict> {
  const { hooks, session } = parts;
  const caller = currentInvocation();
  const votes = hooks.has("tool_permission")
    ? await hooks.fire("tool_permission", eventFor(parts, call), { signal })
    : [];

  let isReviewing = false;
  const review = async (question: PermissionQuestion): Promise<Vote[]> => {
    if (!hooks.has("permission_request")) return [];
    isReviewing = true;
    session.clock.review();
    try {
      return await hooks.fire("permission_request", { ...eventFor(parts, call), ...question }, { signal });
    } finally {
      isReviewing = false;
      session.clock.review();
    }
  };
  const decide = async (): Promise<Verdict> =>
    stepsOf(parts)?.authorize?.(call, { signal, votes, review }) ?? byVotesAlone(session, call, votes, signal);

  // The caller's deadline stands still while the user thinks, but not while a handler does, which may be its own.
  return session.clock.stoppedDuring(
    () => untilAborted(decide(), signal),
    (owners) => {
      if (!isReviewing) caller?.addWaiting(owners);
    },
  );
}

/** The verdict in a host that has no permission step. */
async function byVotesAlone(
  session: SessionScope,
  { toolName, card }: PreparedToolCall,
  votes: readonly Vote[],
  signal: AbortSignal,
): Promise<Verdict> {
  const reasonsTo = (decision: Vote["decision"]): string[] =>
    votes
      .filter((vote) => vote.decision === decision)
      .map(({ by, reason }) => reason || `The extension ${by} says ${decision}.`);
  const [denial] = reasonsTo("deny");
  if (denial) return { outcome: "denied", reason: `${toolName} was not run. ${denial}` };

  const message = session.forUser(reasonsTo("ask").join(" "));
  const question = { title: session.forUser(card.title ?? toolName), message };
  if (!message || (await session.bridge.dialogs?.confirm?.(question, signal))) return { outcome: "allowed" };
  return { outcome: "denied", reason: `${toolName} was not run: the user did not allow it. ${message}` };
}
