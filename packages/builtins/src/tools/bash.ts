import { type ExecResult, oneLine, type ToolDefinition, type ToolResult } from "@pi-host/core";
import { SHELL_CONFINED } from "@pi-host/support/confining";
import { IS_WINDOWS } from "@pi-host/support/programs";
import * as z from "zod";
import { findShell } from "../programs.ts";
import { activateJobs } from "../shell/job-controls.ts";
import { logJobStart } from "../shell/job-log.ts";
import { type Command, createShell } from "../shell/shell.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { LiveOutput } from "../support/live-output.ts";
import { textResult } from "../support/text.ts";
import { commandRuns } from "./command-hook.ts";
import type { Workspace } from "./workspace.ts";

const MAX_TITLE_LENGTH = 400;
const MAX_JOB_TITLE_LENGTH = 100;

const PARAMETERS = z.object({
  command: z.string().min(1),
  timeout: z.number().positive().optional().describe("Seconds"),
  background: z.boolean().optional().describe("Start it as a job and go on, as for a server or a long test"),
});

type Parameters = z.ZodType<z.infer<typeof PARAMETERS> & { unconfined?: boolean }>;

/** One call that waits for its command. */
interface Foreground {
  readonly toolCallId: string;
  readonly seconds: number;
  readonly signal: AbortSignal;
  readonly isForScript: boolean;
  onUpdate(partial: ToolResult): void;
}

async function runToEnd({ pi, limits }: Workspace, command: Command, call: Foreground): Promise<ToolResult> {
  const { toolCallId, seconds, signal } = call;
  const { readable } = command;
  const live = new LiveOutput(
    ({ tail, appended }) => call.onUpdate({ ...textResult(readable(tail)), appended: readable(appended) }),
    limits,
  );
  const timedOut = `[Timed out after ${seconds} s]`;
  await pi.callHook(commandRuns, { toolCallId, isRunning: true });
  let ended: ExecResult | undefined;
  try {
    ended = await command.run({ signal, timeout: seconds * 1000, onOutput: (chunk) => live.append(chunk) });
  } finally {
    live.stop(ended?.killed ? timedOut : "");
    // It rejects once the session has closed.
    void pi.callHook(commandRuns, { toolCallId, isRunning: false }).catch(() => {});
  }

  const { stdout, stderr, code, killed, truncated } = ended;
  if (truncated && call.isForScript) throw new Error("The command ran, but its output is too long to give whole.");
  const output = `${truncated ? "[The start of the output was dropped.]\n" : ""}${readable(stdout + stderr)}`;
  const details = { exitCode: code };
  // A script would take any words for the output.
  if (!killed && code === 0) return { ...textResult(output || (call.isForScript ? "" : "(no output)")), details };
  const parts = [output.trimEnd(), command.advice(code, output), killed ? timedOut : `[Exit code ${code}]`];
  return { ...textResult(parts.filter(Boolean).join("\n\n").trimStart()), details, isError: true };
}

export function registerBash(workspace: Workspace, shellPath: string | undefined): void {
  const { pi, limits } = workspace;
  const prepare = createShell(pi, limits, shellPath);
  const { jobs, declareTool } = activateJobs(pi, limits);
  const toolWith = (parameters: Parameters): ToolDefinition<Parameters> => ({
    name: "bash",
    executionMode: "sequential",
    description:
      "Runs a command in a new shell in the working folder, and returns stdout and stderr together. It gets no " +
      `input, and is ended with everything that it started after \`timeout\` (default ${limits.commandSeconds}; none for a job).`,
    parameters,
    annotations: { destructiveHint: true, openWorldHint: true },
    prepareArguments: (input) => withKnownArguments(parameters, input),
    effects: ({ command }) => ({ runs: [command], shell: shellPath ?? (IS_WINDOWS ? undefined : findShell(pi.env)) }),
    card: ({ command, unconfined }) => ({
      kind: "execute",
      title:
        (unconfined ? "Outside the sandbox: " : "") + oneLine(command.trim().replaceAll("\n", " ⏎ "), MAX_TITLE_LENGTH),
    }),
    async execute(toolCallId, { command: line, timeout, background }, signal, onUpdate, ctx) {
      const command = await prepare(line, ctx);
      if (!background) {
        const seconds = timeout ?? limits.commandSeconds;
        return runToEnd(workspace, command, { toolCallId, seconds, signal, onUpdate, isForScript: !!ctx.callerId });
      }
      const { id, title } = await jobs.start(
        oneLine(line, MAX_JOB_TITLE_LENGTH),
        command,
        timeout && timeout * 1000,
        ctx,
      );
      logJobStart(pi, { id, title });
      declareTool();
      const text = `Started job ${id}. You will be told when it ends. The tool job reads, awaits or stops it.`;
      return { ...textResult(text), details: { jobId: id }, ...(ctx.callerId && { structuredContent: { jobId: id } }) };
    },
  });

  let withdraw = pi.registerTool(toolWith(PARAMETERS));
  pi.events.on(SHELL_CONFINED, (description) => {
    const unconfined = z.boolean().optional().describe(String(description));
    withdraw();
    withdraw = pi.registerTool(toolWith(PARAMETERS.extend({ unconfined })));
  });
}
