import type { ExtensionAPI } from "@pi-host/core";
import { code } from "@pi-host/support/text";
import { LIMITS } from "../limits.ts";
import type { Screen } from "./screen.ts";
import { clean } from "./style.ts";

/** `!command`: the user's own, so nobody is asked. The model gets its output with the next request. */
export async function runOwnCommand(
  command: string,
  { pi, screen, isIdle }: { pi: ExtensionAPI; screen: Screen; isIdle(): boolean },
  signal: AbortSignal,
): Promise<void> {
  const { findShell } = await import("@pi-host/builtins/programs");
  const shell = process.env.SHELL || findShell((name) => process.env[name]);
  const toolCallId = crypto.randomUUID();
  const card = { kind: "execute", title: command } as const;
  const { transcript } = screen;
  let output = "";
  let isCut = false;
  const content = () => [{ type: "text" as const, text: output }];

  transcript.take({ type: "tool_call", toolCallId, toolName: "shell", input: {} });
  transcript.take({ type: "tool_started", toolCallId, input: {}, card });
  const running = pi.exec(shell, ["-c", command], {
    signal,
    maxBuffer: 1,
    onOutput(chunk) {
      isCut ||= output.length + chunk.length > LIMITS.ownOutputLength;
      output = (output + chunk).slice(-LIMITS.ownOutputLength);
      transcript.take({ type: "tool_progress", toolCallId, content: content() });
      screen.draw();
    },
  });
  const ending = await running.catch((error: unknown) => {
    transcript.dropCall(toolCallId);
    throw error;
  });
  const shown = clean(`${isCut ? "…" : ""}${output}`).trimEnd();
  const how = ending.killed ? "\n(cancelled)" : ending.code === 0 ? "" : `\n(exit code ${ending.code})`;
  const text = `The user ran:\n${code(`$ ${command}${shown && `\n${shown}`}${how}`, "block")}`;
  // During a run the message waits for the next request, so its card stays to show the output now.
  const display = isIdle();
  const isError = ending.code !== 0;
  if (display) transcript.dropCall(toolCallId);
  else transcript.take({ type: "tool_ended", toolCallId, result: { content: content() }, isError, card });
  pi.sendMessage({ customType: "own-command", content: text, display });
}
