import type { PromptResponse } from "@agentclientprotocol/sdk";
import type { PromptResult } from "@pi-host/harness";

/** ACP has fewer reasons than the harness. */
export function toPromptResponse({ stopReason, usage }: PromptResult): PromptResponse {
  if (stopReason === "handled" || stopReason === "command_failed") {
    return { stopReason: "end_turn", _meta: { piAcp: { disposition: "handled" } } };
  }
  const isLimit = stopReason === "max_turns" || stopReason === "max_cost";
  return { stopReason: isLimit ? "max_turn_requests" : stopReason, _meta: { piAcp: { usage } } };
}
