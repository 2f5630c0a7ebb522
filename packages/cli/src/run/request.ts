import { resolve } from "node:path";
import { errorMessage, untilAborted } from "@pi-host/core";
import { type McpConfig, readMcpConfig } from "@pi-host/core/mcp-config";
import type { AgentHarness, PermissionMode, ThinkingLevel } from "@pi-host/harness";
import { PERMISSION_MODES, readJsonFile, THINKING_LEVELS, usedSessions } from "@pi-host/harness/internal";
import { formatBytes } from "@pi-host/support/text";
import { UsageError } from "../exit-codes.ts";
import { LIMITS } from "../limits.ts";

/** The words of the command line, with stdin in place of a `-`. No words means stdin alone. */
export async function readPrompt(words: readonly string[]): Promise<string> {
  const parts = words.length > 0 || process.stdin.isTTY ? words : ["-"];
  const piped = parts.includes("-") ? await readStdin() : "";
  const prompt = parts
    .map((word) => (word === "-" ? `\n\n${piped}\n\n` : word))
    .join(" ")
    .trim();
  if (!prompt) throw new UsageError("run needs a prompt, as an argument or on stdin");
  return prompt;
}

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > LIMITS.messageBytes) throw new UsageError(`A prompt may be at most ${formatBytes(LIMITS.messageBytes)}`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function standardMode(given: string | undefined): PermissionMode | undefined {
  return PERMISSION_MODES.find((each) => each === given?.toLowerCase());
}

/** Switches an open session to the mode of `--mode`, given in any letter case. */
export async function chooseMode(harness: AgentHarness, given: string, signal: AbortSignal): Promise<void> {
  const find = async (): Promise<string | undefined> => {
    const ids = (await harness.getConfig()).modes.map(({ id }) => id);
    return ids.includes(given) ? given : ids.find((id) => id.toLowerCase() === given.toLowerCase());
  };
  // A project's extensions, and so their modes, come only with the start.
  if (!(await find())) await untilAborted(harness.start(), signal);
  await harness.setMode((await find()) ?? given);
}

export function readThinkingLevel(given: string | undefined): ThinkingLevel | undefined {
  const level = THINKING_LEVELS.find((each) => each === given?.trim().toLowerCase());
  if (level || given === undefined) return level;
  throw new UsageError(`--thinking takes one of ${THINKING_LEVELS.join(", ")}, not '${given}'`);
}

/** Sets the level of `--thinking`. Resolves to a warning when the model has only another one. */
export async function chooseThinkingLevel(
  harness: AgentHarness,
  level: ThinkingLevel,
  signal: AbortSignal,
): Promise<string | undefined> {
  await harness.setThinkingLevel(level);
  // The model may be one that a project's extension brings.
  await untilAborted(harness.start(), signal);
  const { model, thinkingLevel } = await harness.getConfig();
  if (thinkingLevel !== level) return `${model} has no thinking level ${level}, so ${thinkingLevel} is used.`;
}

/** The session that `--session` or `--continue` names. An open one is not passed over: the one before is other work. */
export function sessionToContinue(options: { session?: string; continue?: boolean }): string | undefined {
  if (!options.continue) return options.session;
  if (options.session !== undefined) throw new UsageError("Give --continue or --session, not both");
  const [latest] = usedSessions(process.env, process.cwd());
  if (latest) return latest.sessionId;
  throw new UsageError(
    `There is no session to continue in ${process.cwd()}. pi-host sessions --all lists those of other folders.`,
  );
}

/** The servers of one `--mcp` file. They reach extensions as an editor's would. */
export function readServers(file: string): McpConfig["servers"] {
  try {
    const config = readJsonFile(resolve(file), { allowPipe: true });
    if (config === undefined) throw new Error("the file is missing or empty");
    return readMcpConfig(config, {
      env: (name) => process.env[name],
      workspaceFolder: process.cwd(),
      path: resolve(file),
    }).servers;
  } catch (error) {
    throw new UsageError(`--mcp ${file}: ${errorMessage(error)}`);
  }
}
