import { createReadStream } from "node:fs";
import { copyFile, mkdir, readdir, stat } from "node:fs/promises";
import { join, win32 } from "node:path";
import { addAbortSignal } from "node:stream";
import { errorMessage, hasErrorCode, oneLine } from "@pi-host/core";
import { sizeBudget } from "@pi-host/support/trees";
import { extract, Parser, type ReadEntry } from "tar";
import { refuse } from "./errors.ts";
import type { StoreLimits } from "./limits.ts";

const PLAIN_TYPES = ["File", "OldFile", "ContiguousFile", "Directory"];

function checkEntry({ path, type }: ReadEntry): void {
  const entry = `its entry ${oneLine(path, 200)}`;
  if (win32.parse(path).root !== "") refuse(`${entry} has an absolute path`);
  if (path.split(/[/\\]/).includes("..")) refuse(`${entry} has ".." in its path`);
  if (type === "Link" || type === "SymbolicLink") refuse(`${entry} is a link`);
  if (!PLAIN_TYPES.includes(type)) refuse(`${entry} is not a plain file`);
}

/** Reads the whole archive and writes nothing. It stops at the first header that breaks a rule. */
async function checkArchive(file: string, limits: StoreLimits, signal?: AbortSignal): Promise<void> {
  const count = sizeBudget(limits, refuse);
  const input = createReadStream(file);
  if (signal) addAbortSignal(signal, input);
  await new Promise((resolve, reject) => {
    const parser = new Parser({ strict: true });
    const check = (entry: ReadEntry): void => {
      try {
        checkEntry(entry);
        count(entry.size);
        entry.resume();
      } catch (error) {
        parser.abort(error as Error);
      }
    };
    parser.on("entry", check).on("ignoredEntry", check).on("error", reject).on("end", resolve);
    input.on("error", reject).pipe(parser);
  }).finally(() => input.destroy());
}

/** Unpacks a tarball under `scratch`, and returns the package's folder. */
export async function unpack(
  file: string,
  scratch: string,
  limits: StoreLimits,
  signal?: AbortSignal,
): Promise<string> {
  sizeBudget(limits, refuse)((await stat(file)).size);
  // A copy of our own, so that what is unpacked is what was checked.
  const archive = join(scratch, "archive");
  const cwd = join(scratch, "unpacked");
  await copyFile(file, archive);
  await mkdir(cwd);
  try {
    await checkArchive(archive, limits, signal);
    await extract({ file: archive, cwd, strict: true, preserveOwner: false });
  } catch (error) {
    if (signal?.aborted || hasErrorCode(error, "install_refused")) throw error;
    refuse(`it is not a folder or a whole tarball (${errorMessage(error)})`);
  }
  // npm packs everything under one folder, and macOS adds a `._` twin of it.
  const [only, ...others] = (await readdir(cwd, { withFileTypes: true })).filter(({ name }) => !name.startsWith("._"));
  return only?.isDirectory() && others.length === 0 ? join(cwd, only.name) : cwd;
}
