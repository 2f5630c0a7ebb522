import type { Writable } from "node:stream";
import { textOf } from "@pi-host/core";
import type { PromptResult } from "@pi-host/harness";
import { Answer, isHandled, type Reporter } from "./reporter.ts";

const FORMAT_VERSION = 1;

/** The endings that the format spells with other fields. */
const ENDINGS: Partial<Record<PromptResult["stopReason"], object>> = {
  handled: { stopReason: "end_turn" },
  command_failed: { stopReason: "end_turn" },
  refusal: { stopReason: "end_turn", refused: true },
  max_turns: { stopReason: "max_turn_requests", limit: "max_turns" },
  max_cost: { stopReason: "max_turn_requests", limit: "max_cost" },
};

/** `--json`: one event a line, between a `start` and a `result` or `error`. */
export function createJsonReporter(stdout: Writable): Reporter {
  const answer = new Answer();
  const print = (event: object): void => void stdout.write(`${JSON.stringify(event)}\n`);
  const openCalls = new Map<string, { toolName: string; input: unknown }>();
  const refusedCalls: object[] = [];
  print({ type: "start", version: FORMAT_VERSION });
  return {
    update(update) {
      answer.take(update);
      if (update.type === "tool_call")
        openCalls.set(update.toolCallId, { toolName: update.toolName, input: update.input });
      if (update.type === "tool_ended") {
        const { toolCallId, refused, result } = update;
        if (refused) refusedCalls.push({ toolCallId, ...openCalls.get(toolCallId), reason: textOf(result.content) });
        openCalls.delete(toolCallId);
      }
      print(update);
    },
    notice: (notice) => print({ type: "notice", ...notice }),
    finished(result, sessionId) {
      const ending = { ...result, ...ENDINGS[result.stopReason], handled: isHandled(result) };
      print({ type: "result", sessionId, ...ending, answer: answer.text, refusedCalls });
    },
    failed: (error, sessionId) => print({ type: "error", sessionId, ...error }),
  };
}
