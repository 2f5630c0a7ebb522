import { readdir, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type ExtensionAPI, oneLine, PiHostError } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { EDITOR_TASKS, RUNS_LATER } from "@pi-host/support/protected-names";
import { formatBytes } from "@pi-host/support/text";
import PQueue from "p-queue";
import * as z from "zod";
import type { SandboxLimits } from "../../limits.ts";
import { permissionFor } from "../../permissions/table.ts";
import { SandboxError } from "../errors.ts";
import { deny } from "../grants.ts";
import type { GuestExtension, Operations } from "../operation.ts";
import { type Boundary, confine } from "../paths.ts";

const pathSchema = z.string().max(4096);

function homeOf(pi: ExtensionAPI): string[] {
  try {
    return [pi.home];
  } catch {
    // A host without a home has none to protect.
    return [];
  }
}

/** The permission `fs.write` answers the question that only a standard mode would ask. A host without rules refuses nothing. */
async function mayWrite(pi: ExtensionAPI, path: string): Promise<boolean> {
  try {
    // An extension's mode, such as plan mode, holds calls back through hooks, which this write does not pass.
    if (pi.getModes().some(({ id, owner }) => id === pi.getMode() && owner !== undefined)) return false;
    const { decision, byRule, byProtection } = await pi.checkPermission({ effects: { writes: [path] } });
    return decision === "allow" || (decision === "ask" && !byRule && !byProtection);
  } catch (error) {
    if (error instanceof PiHostError && error.code === "unsupported") return true;
    throw error;
  }
}

/** A pipe would never answer. A file that is not on disk may still be in the editor. */
async function sizeOfPlainFile(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && !stats.isFile()) throw new PiHostError("invalid_argument", `${oneLine(path)} is not a file`);
  return stats?.size ?? 0;
}

/** Throws when `dataDir` would pass a limit once `path` holds `bytes`. */
async function checkQuota(dataDir: string, path: string, bytes: number, limits: SandboxLimits): Promise<void> {
  const present = await readdir(dataDir, { recursive: true }).catch(() => []);
  const others = present.filter((each) => join(dataDir, each) !== path);
  const stats = await Promise.all(others.map((each) => stat(join(dataDir, each)).catch(() => undefined)));
  const total = stats.reduce((sum, each) => sum + (each?.isFile() ? each.size : 0), bytes);
  const count = others.length + relative(dataDir, path).split(sep).length;
  if (total <= limits.dataDirBytes && count <= limits.dataDirFiles) return;
  const most = `${formatBytes(limits.dataDirBytes)} in ${limits.dataDirFiles} files`;
  throw new SandboxError("limit_exceeded", `The dataDir of a sandboxed extension holds at most ${most}`);
}

export function fileOperations({ pi, dir, limits, grants }: GuestExtension, queue: PQueue): Operations {
  /** One at a time, so that two writes cannot both fit the same free space. */
  const writes = new PQueue({ concurrency: 1 });
  /** Known once the guest has asked, because asking creates it. */
  let dataDir: string | undefined;
  const dataDirOf = (path: string): string | undefined => (dataDir && isInside(dataDir, path) ? dataDir : undefined);

  /** Changing an extension's code or manifest, its own included, would be a way out of the sandbox. */
  const extensionCode = (): Boundary["closed"] =>
    [dir, ...pi.getExtensions().flatMap(({ source }) => (source && isAbsolute(source) ? source : []))].map((path) => [
      path,
      "an extension's code",
    ]);

  async function admit(member: "readFile" | "writeFile", path: string): Promise<string> {
    const own = dataDirOf(path);
    if (own) return confine(path, { cwd: own, closed: [] }, permissionFor(member));
    grants.demand(member);
    const home = homeOf(pi).map((each) => [each, "the agent's home folder"] as const);
    const { cwd } = pi;
    const isWrite = member === "writeFile";
    const boundary: Boundary = isWrite
      ? { cwd, closed: [...home, ...extensionCode(), [join(cwd, EDITOR_TASKS), EDITOR_TASKS]], closedNames: RUNS_LATER }
      : { cwd, closed: home };
    const permission = permissionFor(member);
    const confined = await confine(path, boundary, permission);
    // What the model could not use without a question, sandboxed code cannot use at all.
    if (pi.getReadPermission(path) === "allow" && (!isWrite || (await mayWrite(pi, path)))) return confined;
    const why = "it is protected, or a rule or the mode holds it back";
    return deny(`The permission "${permission}" does not cover ${oneLine(path)}: ${why}`);
  }

  return {
    dataDir: {
      query() {
        dataDir = pi.dataDir;
        return dataDir;
      },
    },

    readFile: {
      checksTarget: true,
      task: ({ args, signal }) =>
        queue.add(async () => {
          signal.throwIfAborted();
          const path = await admit("readFile", resolve(pi.cwd, pathSchema.parse(args[0])));
          if ((await sizeOfPlainFile(path)) <= limits.transferBytes) return pi.readFile(path);
          throw new SandboxError(
            "limit_exceeded",
            `${oneLine(path)} is larger than ${formatBytes(limits.transferBytes)}`,
          );
        }),
    },

    writeFile: {
      checksTarget: true,
      task: ({ args, signal }) =>
        writes.add(async () => {
          signal.throwIfAborted();
          const path = await admit("writeFile", resolve(pi.cwd, pathSchema.parse(args[0])));
          const text = z.string("writeFile takes text").parse(args[1]);
          await sizeOfPlainFile(path);
          const own = dataDirOf(path);
          if (own) await checkQuota(own, path, Buffer.byteLength(text), limits);
          await pi.writeFile(path, text);
        }),
    },
  };
}
