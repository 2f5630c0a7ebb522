import { oneLine } from "@pi-host/core";
import type { PromptResult, SessionUpdate } from "@pi-host/harness";
import { describeCompaction } from "../compaction-text.ts";
import { inert, tell } from "../terminal/text.ts";
import { CommandOutput } from "./command-output.ts";
import { Answer, isHandled, type Reporter } from "./reporter.ts";

const MAX_PROGRESS_LENGTH = 200;

const MARKS = { pending: "[ ]", in_progress: "[>]", completed: "[x]" } as const;

export const ENDINGS: Partial<Record<PromptResult["stopReason"], string>> = {
  max_turns: "The run was stopped at --max-turns. Go on with --continue.",
  max_cost: "The run was stopped at --max-cost. Go on with --continue.",
  max_tokens: "The answer was cut off at the model's output limit.",
  max_turn_requests: "The run was stopped at its limit of turns.",
  cancelled: "Cancelled.",
};

/** The answer on stdout, the rest on stderr. A terminal gets text as it comes; a pipe gets the answer alone. */
export function createTextReporter(stdout: NodeJS.WriteStream): Reporter {
  const answer = new Answer();
  const commandOutput = new CommandOutput(progress);
  const toolNames = new Map<string, string>();
  let isMidLine = false;
  let lastNotice: string | undefined;

  function print(text: string): void {
    if (!text) return;
    stdout.write(stdout.isTTY ? inert(text) : text);
    isMidLine = !text.endsWith("\n");
  }

  function endLine(): void {
    if (isMidLine) print("\n");
  }

  function progress(line: string | undefined): void {
    if (!line) return;
    endLine();
    tell(line);
  }

  function describe(update: SessionUpdate): string | undefined {
    if (update.type === "compaction") return describeCompaction(update);
    if (update.type === "plan")
      return update.items.map(({ status, content }) => `  ${MARKS[status]} ${content}`).join("\n");
    if (update.type === "tool_call") toolNames.set(update.toolCallId, update.toolName);
    if (update.type !== "tool_started" && update.type !== "tool_ended") return undefined;
    const name = toolNames.get(update.toolCallId);
    if (update.type === "tool_started") return oneLine(`→ ${update.card.title ?? name}`, MAX_PROGRESS_LENGTH);
    const cause = update.result.content.find((part) => part.type === "text")?.text ?? "";
    const failure = cause.startsWith(`${name} `) ? cause : `${name}: ${cause}`;
    return update.isError ? oneLine(`✗ ${failure}`, MAX_PROGRESS_LENGTH) : undefined;
  }

  return {
    update(update) {
      const remark = answer.take(update);
      if (!stdout.isTTY) progress(remark.trim());
      else if (remark || update.type === "reply") endLine();
      if (stdout.isTTY && update.type === "text") print(update.delta);
      if (stdout.isTTY && update.type === "reply") print(update.text);
      commandOutput.take(update);
      progress(describe(update));
    },
    notice({ level, text }) {
      lastNotice = text;
      progress(level === "info" ? text : `${level}: ${text}`);
    },
    finished(result, sessionId) {
      if (!stdout.isTTY) print(answer.text);
      endLine();
      progress(ENDINGS[result.stopReason]);
      if (!isHandled(result)) progress(`session ${sessionId}`);
    },
    failed({ message }) {
      if (!stdout.isTTY) progress(answer.text.trim());
      if (message !== lastNotice) progress(`pi-host: ${message}`);
    },
  };
}
