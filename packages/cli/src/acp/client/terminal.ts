import { constants } from "node:os";
import type { TerminalExitStatus } from "@agentclientprotocol/sdk";
import type { ExecOptions, ExecResult } from "@pi-host/core";
import type { Channel } from "./channel.ts";

type Program = ExecOptions & { command: string; args: readonly string[]; cwd: string; maxBuffer: number };

/** Runs a program in the editor's terminal, and always releases that. */
export async function runInTerminal(
  channel: Channel,
  { command, args, cwd, maxBuffer, timeout, signal }: Program,
  onCreated: (terminalId: string) => void,
): Promise<ExecResult> {
  signal?.throwIfAborted();
  const creation = { command, args: [...args], cwd, outputByteLimit: maxBuffer };
  const { terminalId } = await channel.call("terminal/create", creation);
  try {
    onCreated(terminalId);
    const stop = AbortSignal.any([signal ?? [], timeout ? AbortSignal.timeout(Math.ceil(timeout)) : []].flat());
    const exit = await channel.ask("terminal/wait_for_exit", { terminalId }, stop).catch(async (error: unknown) => {
      if (!stop.aborted) throw error;
      await channel.call("terminal/kill", { terminalId });
      return undefined;
    });
    const { output, truncated, exitStatus } = await channel.call("terminal/output", { terminalId });
    return { stdout: output, stderr: "", code: toExitCode(exit ?? exitStatus), killed: exit === undefined, truncated };
  } finally {
    channel.call("terminal/release", { terminalId }).catch(() => {}); // The result stands either way.
  }
}

/** As a shell reports it. */
function toExitCode(status: TerminalExitStatus | null | undefined): number {
  const signal = constants.signals[status?.signal as NodeJS.Signals] ?? constants.signals.SIGKILL;
  return status?.exitCode ?? 128 + signal;
}
