import { isBrokenOff } from "@pi-host/support/answers";
import type { ConversationBridge, HarnessBridge } from "../bridge/harness-bridge.ts";
import type { SessionEntry, SessionManager } from "../data/session.ts";
import { PiHostError } from "../errors.ts";
import { oneLine } from "../support/text.ts";
import type { HookRegistry } from "./registry.ts";

/** The log of a host that keeps no conversation. */
export function emptyLog({ sessionId, cwd }: HarnessBridge): SessionManager {
  return {
    getSessionId: () => sessionId,
    getSessionFile: () => undefined,
    getSessionName: () => undefined,
    getHeader: () => ({ type: "session", version: 0, id: sessionId, timestamp: new Date(0).toISOString(), cwd }),
    getEntries: () => [],
    getBranch: () => [],
    getLeafId: () => null,
  };
}

const roleOf = (entry: SessionEntry): string | undefined => (entry.type === "message" ? entry.message.role : undefined);

/** The ids of the last answer's calls that have no result in `path`. */
function openCallsOf(path: readonly SessionEntry[]): Set<string> {
  const open = new Set<string>();
  const lastAnswer = path.findLastIndex((entry) => roleOf(entry) === "assistant");
  for (const entry of lastAnswer === -1 ? [] : path.slice(lastAnswer)) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role === "toolResult") open.delete(message.toolCallId);
    if (message.role !== "assistant" || isBrokenOff(message)) continue;
    for (const part of message.content) if (part.type === "toolCall") open.add(part.id);
  }
  return open;
}

/** The branch that a move to `targetId` leads to. */
function branchFor(log: SessionManager, targetId: string): SessionEntry[] {
  const entries = log.getEntries();
  const target = entries.find(({ id }) => id === targetId);
  if (!target) throw new PiHostError("invalid_argument", `The session has no entry "${oneLine(String(targetId), 80)}"`);
  const path = [...log.getBranch(targetId)];
  if (roleOf(target) === "user" || target.type === "custom_message" || target.type === "command") path.pop();

  // A point between a call and its result moves on to the last result. After a crash there may be none.
  const open = openCallsOf(path);
  for (const entry of entries.slice(entries.findIndex(({ id }) => id === path.at(-1)?.id) + 1)) {
    const isNextTurn = roleOf(entry) === "user" || roleOf(entry) === "assistant";
    if (open.size === 0 || isNextTurn || entry.parentId !== path.at(-1)?.id) break;
    if (entry.type === "message" && entry.message.role === "toolResult") open.delete(entry.message.toolCallId);
    path.push(entry);
  }
  return path;
}

/** A command's `ctx.navigateTree`. The host only moves the leaf. */
export async function navigateTree(
  conversation: ConversationBridge,
  hooks: HookRegistry,
  targetId: string,
  signal: AbortSignal,
): Promise<{ cancelled: boolean }> {
  const expectIdle = (): void => {
    signal.throwIfAborted();
    if (!conversation.isIdle()) throw new PiHostError("too_late", "The conversation cannot be moved during a run");
  };
  expectIdle();
  const log = conversation.sessionManager;
  const path = branchFor(log, targetId);
  const [oldLeafId, newLeafId] = [log.getLeafId(), path.at(-1)?.id ?? null];
  if (newLeafId === oldLeafId) return { cancelled: false };

  const current = new Set(log.getBranch().map(({ id }) => id));
  const commonAncestorId = path.findLast(({ id }) => current.has(id))?.id ?? null;
  const preparation = { targetId, oldLeafId, commonAncestorId };
  if ((await hooks.fire("session_before_tree", { preparation }, { signal })).cancel) return { cancelled: true };
  expectIdle();
  conversation.setLeaf(newLeafId);
  // Without the signal: the move is made, so every extension must hear of it.
  await hooks.fire("session_tree", { newLeafId, oldLeafId });
  return { cancelled: false };
}
