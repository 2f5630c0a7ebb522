import { execFile } from "node:child_process";
import {
  closeSync,
  constants,
  mkdtempSync,
  openSync,
  readdirSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const MKFIFO_MS = 5_000;

/** A program's stdin, stdout and stderr. */
export interface StandardStreams {
  /** The program's ends, to be closed here once it has started. */
  readonly descriptors: readonly number[];
  /** Our ends of stdout and stderr. */
  readonly outputs: readonly Socket[];
}

/**
 * What Node calls a pipe is a socket, which Linux cannot open again as `/dev/stderr` or `/dev/stdin`. This makes real
 * pipes, and a file for the input. It gives nothing where Node's own will do, or must for want of a temporary folder.
 */
export async function openStandardStreams(input: string | undefined): Promise<StandardStreams | undefined> {
  // An exported extension may run in Bun, whose sockets read nothing from a descriptor.
  if (process.platform !== "linux" || process.versions.bun) return undefined;
  const opened: number[] = [];
  const open = (path: string, flags: number): number => {
    const descriptor = openSync(path, flags);
    opened.push(descriptor);
    return descriptor;
  };
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "pi-host-pipes-"));
    const pipes = [join(folder, "stdout"), join(folder, "stderr")];
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
    await promisify(execFile)("mkfifo", pipes, { cwd: folder, env, timeout: MKFIFO_MS });
    const stdin = input === undefined ? "/dev/null" : join(folder, "stdin");
    if (input !== undefined) writeFileSync(stdin, input);

    // The reading end comes first: opening the other waits for it.
    const readers = pipes.map((path) => open(path, constants.O_RDONLY | constants.O_NONBLOCK));
    const descriptors = [open(stdin, constants.O_RDONLY), ...pipes.map((path) => open(path, constants.O_WRONLY))];
    return { descriptors, outputs: readers.map((fd) => new Socket({ fd, writable: false })) };
  } catch {
    for (const descriptor of opened) closeSync(descriptor);
    return undefined;
  } finally {
    if (folder) removeFolder(folder);
  }
}

/** Not `rmSync`, which stats each file: after the stat of a pipe, Node 22's `realpathSync` and imports skip links. */
function removeFolder(folder: string): void {
  for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
  rmdirSync(folder);
}
