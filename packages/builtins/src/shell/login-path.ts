import { isAbsolute } from "node:path";
import { type ExtensionAPI, untilAborted } from "@pi-host/core";
import { IS_WINDOWS } from "@pi-host/support/programs";
import { userHome } from "../files/paths.ts";
import type { Limits } from "../limits.ts";

const MARK = "pi-host-path";
/** The same in bash, zsh and fish. Start files may print too. */
const PRINT = `echo; echo ${MARK}; command printenv PATH`;
/** bash reads `.profile` for the first and `.bashrc` for the second, and neither need read the other. */
const STARTS = [["-i", "-l"], ["-i"]];

async function askShell(pi: ExtensionAPI, shell: string, limits: Limits, signal: AbortSignal): Promise<string[]> {
  const options = {
    cwd: userHome(pi),
    timeout: limits.shellStartMs,
    maxBuffer: 2 ** 16,
    signal,
    outlivesExtension: true,
  };
  const answers = await Promise.all(
    STARTS.map((flags) => pi.exec(shell, [...flags, "-c", PRINT], options).catch(() => undefined)),
  );
  return answers.flatMap((answer) => answer?.stdout.split(`${MARK}\n`)[1]?.split("\n")[0]?.split(":") ?? []);
}

/**
 * An editor that the desktop started has not read the user's shell start files, and it has no `TERM`. This then gives
 * PATH with their folders at its end, so that a program which was found before stays the same one.
 */
export async function commandPath(pi: ExtensionAPI, limits: Limits, signal: AbortSignal): Promise<string | undefined> {
  const shell = pi.env("SHELL");
  if (IS_WINDOWS || !shell || !isAbsolute(shell)) return undefined;
  if ((pi.env("TERM") || "dumb") !== "dumb") return undefined;
  const folders = pi.shared("login-path", (scope) => askShell(pi, shell, limits, scope.signal));
  const added = (await untilAborted(folders, signal)).filter(isAbsolute);
  return [...new Set([...(pi.env("PATH")?.split(":") ?? []), ...added])].join(":");
}
