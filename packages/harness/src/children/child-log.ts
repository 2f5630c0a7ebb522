import { type Usage, usageOf } from "@pi-host/core";
import type { AgentLog } from "../agent/parts.ts";
import type { Conversation } from "../log/conversation.ts";
import type { Entry, EntryBody } from "../log/entries.ts";

/** A child is never resumed, so what only its next request needs does not have to outlast a crash. */
const NOT_STORED: readonly string[] = ["queued_message", "dropped_message", "briefing", "briefing_change"];

/** A child's conversation. Its entries go into the session's log, where the parent's context passes over them. */
export function createChildLog(
  session: AgentLog,
  childId: string,
  conversation: Conversation,
  spend: (usage: Usage) => void,
): AgentLog {
  const branch: Entry[] = [];
  return {
    conversation,
    branch,
    paths: session.paths,
    append<Body extends EntryBody>(body: Body) {
      const stored = NOT_STORED.includes(body.type)
        ? { ...body, id: crypto.randomUUID(), parentId: null, timestamp: new Date().toISOString() }
        : session.append({ ...(body as object), type: "child", childId, step: body.type });
      const entry = Object.freeze({ ...stored, type: body.type }) as Body & Entry;
      branch.push(entry);
      conversation.apply(entry);
      const usage = usageOf(entry);
      if (usage) spend(usage);
      return entry;
    },
  };
}
