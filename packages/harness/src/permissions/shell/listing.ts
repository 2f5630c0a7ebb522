import { execFile } from "node:child_process";
import { findProgram } from "@pi-host/support/programs";

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

/** Git must fetch nothing for a listing, and take no lock. */
const GIT_VARIABLES = { GIT_OPTIONAL_LOCKS: "0", GIT_ALLOW_PROTOCOL: "none", GIT_NO_LAZY_FETCH: "1" };

export interface Listing {
  /** Nothing when the program is missing, or was stopped. */
  readonly code?: number;
  readonly output: string;
}

/** Runs the user's `git` or `rg`, to learn which files a command of theirs would open. */
export function listing(
  program: "git" | "rg",
  args: readonly string[],
  { cwd, signal, input }: { cwd: string; signal: AbortSignal; input?: string },
): Promise<Listing> {
  const file = findProgram(program, process.env);
  if (!file) return Promise.resolve({ output: "" });
  const options = {
    cwd,
    signal,
    env: { ...process.env, ...GIT_VARIABLES },
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  };
  return new Promise((resolve) => {
    const child = execFile(file, args, options, (error, output) => {
      const code = error ? error.code : 0;
      resolve({ code: typeof code === "number" ? code : undefined, output });
    });
    // A program that ends without reading is no failure.
    child.stdin?.on("error", () => {}).end(input);
  });
}
