import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { hasErrorCode } from "@pi-host/core";
import spawn from "cross-spawn";
import type { ServerContext } from "../server/context.ts";
import type { StdioDefinition } from "../server/definition.ts";
import type { Variables } from "./environment.ts";
import { ServerProcess } from "./server-process.ts";
import { explainSpawnError } from "./spawn-error.ts";

/** Starts a stdio server. The program is running when this first yields. */
export async function launch(definition: StdioDefinition, context: ServerContext): Promise<ServerProcess> {
  const { command, args, options = {} } = definition;
  const [folder] = context.folders;
  const cwd = resolve(folder, options.cwd ?? ".");
  // Node would report it as a missing program.
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`its folder ${cwd} does not exist`);
  const fromFile = options.envFile ? readEnvFile(resolve(folder, options.envFile)) : {};
  context.secrets.addVariables(fromFile);

  // Node's own refusal would quote the value.
  if ([command, ...args, ...Object.entries(definition.env).flat()].some((value) => value.includes("\0"))) {
    throw new Error("its command, args or env hold a NUL character");
  }
  if (command === "") throw new Error("its command is empty");

  const child = spawn(command, args, {
    cwd,
    env: { ...context.env, ...fromFile, ...definition.env },
    detached: process.platform !== "win32",
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  if (child.pid !== undefined) return new ServerProcess(child, child.pid, context);
  const [error] = await once(child, "error");
  throw new Error(explainSpawnError(command, error));
}

function readEnvFile(path: string): Variables {
  try {
    return parseEnv(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Error(`its envFile ${path} ${hasErrorCode(error, "ENOENT") ? "does not exist" : "cannot be read"}`);
  }
}
