import { type ExecOptions, type ExecResult, type ExtensionAPI, hasErrorCode, type ToolContext } from "@pi-host/core";
import { IS_WINDOWS } from "@pi-host/support/programs";
import { shellSetup } from "@pi-host/support/shared-hooks";
import { shellArguments } from "@pi-host/support/shell";
import type { Limits } from "../limits.ts";
import { findShell } from "../programs.ts";
import { terminalText } from "../support/terminal-text.ts";
import { commandPath } from "./login-path.ts";
import { UNATTENDED } from "./unattended.ts";

/** What fits into a variable there. */
const MAX_WINDOWS_SCRIPT = 32_700;
const TOO_LONG = "The command is longer than the system allows. Put its text into a file with write.";
/** How a shell ends when it finds no such program, and what it says. */
const NOT_FOUND = { code: 127, words: /not found|unknown command/i };

const POSIX_SHELL = /(?:^|\/)(?:ba|da|a|z|k)?sh[\d.-]*$/;

/** A call's command, ready to run. */
export interface Command {
  /** The one place where the shell tool starts a program. */
  run(options: ExecOptions): Promise<ExecResult>;
  /** Its output as the model and the user read it. */
  readable(output: string): string;
  /** What to do about a program that was not found, or nothing. */
  advice(code: number, output: string): string;
}

export type Shell = (command: string, ctx: ToolContext) => Promise<Command>;

/** A shell such as fish cannot read the opening, so `sh` runs that and then becomes it. */
function launchOf(shell: string, opening: string, command: string) {
  if (IS_WINDOWS || POSIX_SHELL.test(shell)) return { program: shell, ...shellArguments(opening + command) };
  return { program: "/bin/sh", args: ["-c", `${opening}exec "$0" -c "$1"`, shell, command], env: undefined };
}

export function createShell(pi: ExtensionAPI, limits: Limits, shellPath: string | undefined): Shell {
  let found = shellPath;
  return async (command, ctx) => {
    found ??= findShell(pi.env);
    const shell = found;
    const { commands } = await pi.callHook(shellSetup, { commands: [] }, { signal: ctx.signal });
    const opening = UNATTENDED + commands.map((each) => `${each}; `).join("");
    if (IS_WINDOWS && opening.length + command.length > MAX_WINDOWS_SCRIPT) throw new Error(TOO_LONG);
    const { program, args, env } = launchOf(shell, opening, command);
    const PATH = await commandPath(pi, limits, ctx.signal);

    return {
      run: (options) =>
        pi
          .exec(program, args, { ...options, env: { ...env, ...(PATH && { PATH }) }, forCall: ctx })
          .catch((error: unknown) => {
            throw hasErrorCode(error, "E2BIG") ? new Error(TOO_LONG) : error;
          }),
      // The shell quotes our opening in a syntax error.
      readable: (output) => terminalText(output).replaceAll(opening, ""),
      advice(code, output) {
        if (code !== NOT_FOUND.code || !NOT_FOUND.words.test(output)) return "";
        const cure =
          "give its full path, or have the user add its folder to PATH in their shell's start files and start again";
        return `[PATH is ${PATH ?? pi.env("PATH")}. If the program is installed, ${cure}.]`;
      },
    };
  };
}
