import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ProcessTree } from "./process-tree.ts";
import { findProgram, IS_WINDOWS, startProgram, type Variables, variable } from "./programs.ts";
import { formatBytes, formatDuration } from "./text.ts";

const COMMAND_VARIABLE = "PI_HOST_COMMAND";
const OUTPUT_LIMITS = { timeoutMs: 10_000, bytes: 2 ** 20, graceMs: 200 };

/** Where Windows keeps a `bash.exe` that starts WSL, another system with other files. */
const WSL_FOLDER = /\\(System32|Sysnative|WindowsApps)\\[^\\]*$/i;

/** The user's bash. On Windows that is Git's, wherever Git is installed, or else one on PATH that is not WSL's. */
export function findBash(read: (name: string) => string | undefined): string | undefined {
  const onPath = (name: string): string[] =>
    (read("PATH") ?? "").split(IS_WINDOWS ? ";" : ":").flatMap((folder) => findProgram(name, { PATH: folder }) ?? []);
  if (!IS_WINDOWS) return [...onPath("bash"), "/bin/bash"].find(existsSync);

  // `git.exe` is in `cmd`, `bin` or `mingw64\bin` of its installation.
  const besideGit = onPath("git.exe").flatMap((git) => [dirname(dirname(git)), dirname(dirname(dirname(git)))]);
  const usual = [
    [read("ProgramFiles"), "Git"],
    [read("LOCALAPPDATA"), "Programs\\Git"],
    [read("USERPROFILE"), "scoop\\apps\\git\\current"],
  ].flatMap(([base, rest = ""]) => (base ? join(base, rest) : []));
  const ofGit = [...besideGit, ...usual].map((root) => join(root, "bin", "bash.exe"));
  return [...ofGit, ...onPath("bash.exe").filter((path) => !WSL_FOLDER.test(path))].find(existsSync);
}

/**
 * How a POSIX shell is given `script`. On Windows it gets it in a variable, because MSYS cuts a long argument and
 * drops backslashes from one.
 */
export function shellArguments(script: string): { args: string[]; env?: Record<string, string> } {
  if (!IS_WINDOWS) return { args: ["-c", script] };
  // Unset before the script runs, so that its programs do not inherit it.
  const args = ["-c", `eval "unset ${COMMAND_VARIABLE}; $${COMMAND_VARIABLE}"`];
  return { args, env: { [COMMAND_VARIABLE]: script } };
}

/**
 * What a command from a configuration file prints, such as a token. A failure is a clause like "failed with code 1",
 * which quotes neither the command nor its output, since either may hold the secret.
 */
export async function outputOf(
  command: string,
  { cwd, env, signal }: { cwd: string; env: Variables; signal?: AbortSignal },
): Promise<string> {
  signal?.throwIfAborted();
  const shell = IS_WINDOWS ? findBash((name) => variable(env, name)) : "/bin/sh";
  const call = shell ? shellArguments(command) : { args: ["/d", "/s", "/c", `"${command}"`] };
  const child = await startProgram(shell ?? "cmd.exe", call.args, {
    cwd,
    env: { ...env, ...call.env },
    stdio: ["ignore", "pipe", "ignore"],
    windowsVerbatimArguments: !shell,
  });
  const tree = new ProcessTree(child, OUTPUT_LIMITS);
  const stop = new AbortController();
  const giveUp = (why: string): void => stop.abort(new Error(why));
  const timer = setTimeout(
    giveUp,
    OUTPUT_LIMITS.timeoutMs,
    `did not finish within ${formatDuration(OUTPUT_LIMITS.timeoutMs)}`,
  );
  const ending = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (chunk: string) => {
    if (output.length > OUTPUT_LIMITS.bytes) giveUp(`printed more than ${formatBytes(OUTPUT_LIMITS.bytes)}`);
    else output += chunk;
  });
  const [code] = await once(child, "close", { signal: ending })
    .catch(async () => {
      child.stdout?.destroy();
      await tree.end();
      throw ending.reason;
    })
    .finally(() => clearTimeout(timer));
  // An agent that the command has started, as password managers do, may stay.
  await tree.abandon();
  if (code !== 0) throw new Error(`failed with code ${code}`);
  return output.trim();
}

/** A text as one word of a POSIX shell. */
export function quoteWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
