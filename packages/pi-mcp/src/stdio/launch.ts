import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import spawn from "cross-spawn";
import type { ServerContext } from "../server/context.ts";
import type { StdioDefinition } from "../server/definition.ts";
import { readEnvFile } from "./env-file.ts";
import { ServerProcess } from "./server-process.ts";
import { explainSpawnError } from "./spawn-error.ts";
import { TREE_VARIABLE } from "./watchdog.ts";

/** Starts a stdio server. The program is running when this first yields. */
export async function launch(definition: StdioDefinition, context: ServerContext): Promise<ServerProcess> {
  const { command, args, options = {} } = definition;
  const [folder] = context.folders;
  const cwd = resolve(folder, options.cwd ?? ".");
  // Node would report it as a missing program.
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`its folder ${cwd} does not exist`);
  const fromFile = readEnvFile(definition, folder);
  context.secrets.addVariables(fromFile);

  // Node's own refusal would quote the value.
  if ([command, ...args, ...Object.entries(definition.env).flat()].some((value) => value.includes("\0"))) {
    throw new Error("its command, args or env hold a NUL character");
  }
  if (command === "") throw new Error("its command is empty");

  const mark = randomUUID();
  const child = spawn(command, args, {
    cwd,
    env: { ...context.env, ...fromFile, ...definition.env, [TREE_VARIABLE]: mark },
    detached: process.platform !== "win32",
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  if (child.pid !== undefined) return new ServerProcess(child, { pid: child.pid, mark }, context);
  const [error] = await once(child, "error");
  throw new Error(explainSpawnError(command, error));
}
