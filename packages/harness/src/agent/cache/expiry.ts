import type { ChatModel } from "../../models/model.ts";
import type { AgentParts } from "../parts.ts";

/** For a model whose entry does not say. */
const USUAL_SECONDS = { short: 300, long: 3_600 } as const;

/** Whether the provider has had time to drop this conversation from its cache. */
export function hasCacheExpired({ log, settings }: AgentParts, model: ChatModel): boolean {
  const { compaction, items } = log.conversation;
  const answer = items.findLast(({ message }) => message.role === "assistant")?.message;
  if (!answer) return false;
  const usedAt = Math.max(answer.timestamp, compaction ? Date.parse(compaction.timestamp) : 0);
  const seconds = model.native.promptCache?.[settings.cacheRetention] ?? USUAL_SECONDS[settings.cacheRetention];
  return Date.now() - usedAt > seconds * 1000;
}
