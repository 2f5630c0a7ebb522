import { defineHook, hasErrorCode, oneLine } from "@pi-host/core";
import { IS_WINDOWS } from "@pi-host/support/programs";
import { shellArguments } from "@pi-host/support/shell";
import * as z from "zod";
import { findShell } from "../programs.ts";
import { LiveOutput } from "../support/live-output.ts";
import { terminalText } from "../support/terminal-text.ts";
import { textResult } from "../support/text.ts";
import { withKnownArguments } from "./arguments.ts";
import { commandRuns } from "./command-hook.ts";
import { UNATTENDED } from "./unattended.ts";
import type { Workspace } from "./workspace.ts";

const MAX_TITLE_LENGTH = 400;
/** What fits into a variable there. */
const MAX_WINDOWS_SCRIPT = 32_700;
const TOO_LONG = "The command is longer than the system allows. Put its text into a file with write.";

const parameters = z.object({
  command: z.string().min(1),
  timeout: z.number().positive().optional().describe("Seconds"),
});

const setup = z.object({ commands: z.array(z.string()) });
/** Shell commands that run first in each call's shell, such as an `export`. No rule or question is about them. */
const shellSetup = defineHook({ name: "builtin-tools:shell-setup", kind: "transform", event: setup, result: setup });

/** The shell quotes our opening in a syntax error. */
function readable(output: string, opening: string): string {
  return terminalText(output).replaceAll(opening, "");
}

export function registerBash({ pi, limits }: Workspace, shellPath: string | undefined): void {
  let shell = shellPath;
  pi.registerTool({
    name: "bash",
    executionMode: "sequential",
    description:
      "Runs a command in a new shell in the working folder, and returns stdout and stderr together. It gets no " +
      `input, and is ended with everything that it started after \`timeout\` (default ${limits.commandSeconds}).`,
    parameters,
    annotations: { destructiveHint: true, openWorldHint: true },
    prepareArguments: (input) => withKnownArguments(parameters, input),
    effects: ({ command }) => ({ runs: [command], shell: shellPath }),
    card: ({ command }) => ({
      kind: "execute",
      title: oneLine(command.trim().replaceAll("\n", " ⏎ "), MAX_TITLE_LENGTH),
    }),
    async execute(toolCallId, { command, timeout = limits.commandSeconds }, signal, onUpdate, ctx) {
      shell ??= findShell(pi.env);
      const { commands } = await pi.callHook(shellSetup, { commands: [] }, { signal });
      const opening = UNATTENDED + commands.map((each) => `${each}; `).join("");
      const live = new LiveOutput((text) => onUpdate(textResult(readable(text, opening))), limits);
      const { args, env } = shellArguments(opening + command);
      if (IS_WINDOWS && opening.length + command.length > MAX_WINDOWS_SCRIPT) throw new Error(TOO_LONG);
      await pi.callHook(commandRuns, { toolCallId, isRunning: true });
      const { stdout, stderr, code, killed, truncated } = await pi
        .exec(shell, args, {
          env,
          signal,
          timeout: timeout * 1000,
          terminalFor: toolCallId,
          onOutput: (chunk) => live.append(chunk),
        })
        .catch((error: unknown) => {
          if (!hasErrorCode(error, "E2BIG")) throw error;
          throw new Error(TOO_LONG);
        })
        .finally(() => {
          live.stop();
          // It rejects once the session has closed.
          void pi.callHook(commandRuns, { toolCallId, isRunning: false }).catch(() => {});
        });

      if (truncated && ctx.callerId) throw new Error("The command ran, but its output is too long to give whole.");
      const output = `${truncated ? "[The start of the output was dropped.]\n" : ""}${readable(stdout + stderr, opening)}`;
      const details = { exitCode: code };
      if (!killed && code === 0) return { ...textResult(output || "(no output)"), details };
      const ending = killed ? `Timed out after ${timeout} s` : `Exit code ${code}`;
      return { ...textResult(`${output.trimEnd()}\n\n[${ending}]`.trimStart()), details, isError: true };
    },
  });
}
