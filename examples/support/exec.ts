import { execFile } from "node:child_process";
import type { HarnessBridge } from "@pi-host/core";

/** A test host runs no programs unless its bridge is given an `exec`. This one runs real ones. */
export const exec: HarnessBridge["exec"] = (command, args, { cwd, signal }) =>
  new Promise((resolve) => {
    const child = execFile(command, args, { cwd, signal }, (_error, stdout, stderr) =>
      resolve({ stdout, stderr, code: child.exitCode ?? 1, killed: child.killed, truncated: false }),
    );
  });
