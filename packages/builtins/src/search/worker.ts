// The entry of the search thread. It uses blocking calls, which are several times faster, and is ended from outside.
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import picomatch from "picomatch";
import { looksBinary } from "../files/file-type.ts";
import { megabytes } from "../support/text.ts";
import { folderKey } from "./ignore-rules.ts";
import type { SearchJob, SearchReport } from "./job.ts";
import { LineMatcher } from "./line-matcher.ts";
import { walk } from "./walk.ts";

const job: SearchJob = workerData;
const { limits } = job;
const root = folderKey(job.root);
const shownRoot = job.shownRoot === "." ? "" : folderKey(job.shownRoot);
const matcher = job.text && new LineMatcher(job.text.pattern, job.text.context, limits.matchCharacters);
/** Most files fit, and so need no buffer of their own. */
const buffer = Buffer.allocUnsafe(2 ** 20);
let remaining = job.limit;
let outputCharacters = 0;

const report = (message: SearchReport): void => parentPort?.postMessage(message);

function skip(path: string, error: unknown): void {
  const { code, message } = error as NodeJS.ErrnoException;
  report({ type: "skipped", path, reason: code ?? message });
}

/** Reports results, and says whether the search goes on. */
function deliver(output: readonly string[], count: number): boolean {
  const lines = output.join("\n");
  if (lines !== "") report({ type: "found", lines: lines.slice(0, limits.searchOutputCharacters - outputCharacters) });
  remaining -= count;
  outputCharacters += lines.length;
  const goOn = remaining >= 0 && outputCharacters < limits.searchOutputCharacters;
  if (!goOn) report({ type: "limit" });
  return goOn;
}

/** The text of a file, or nothing for a binary one. */
function readText(path: string): string | undefined {
  const file = openSync(path, "r");
  try {
    let bytes: Buffer = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0));
    if (looksBinary(bytes)) return undefined;
    if (bytes.length === buffer.length) {
      if (fstatSync(file).size > limits.searchedFileBytes)
        throw new Error(`over ${megabytes(limits.searchedFileBytes)}`);
      bytes = readFileSync(file);
    }
    const text = bytes.toString();
    return text.startsWith("\uFEFF") ? text.slice(1) : text;
  } finally {
    closeSync(file);
  }
}

function grepFile(lines: LineMatcher, path: string, shown: string): boolean {
  try {
    const text = readText(path);
    if (text === undefined && path === job.root) throw new Error("binary");
    const { output, count } = lines.search(shown, text ?? "", remaining);
    return deliver(output, count);
  } catch (error) {
    skip(shown, error);
    return true;
  }
}

/** A glob without a slash is for names at any depth. One that ends in a slash is for folders. */
function globFilter(glob: string): (path: string, name: string) => boolean {
  const pattern = glob.replace(/(?<=.)\/$/, "");
  // Folders such as `(group)` and `[id]` are common, so a glob also matches when its brackets are read as text.
  const literal = pattern.replace(/(?<!\\)[()[\]]/g, "\\$&");
  const matches = picomatch([...new Set([pattern, literal])], { dot: true });
  const base = isAbsolute(pattern) ? root : "";
  return (path, name) =>
    (pattern === glob || path.endsWith("/")) && matches(pattern.includes("/") ? base + path.replace(/\/$/, "") : name);
}

if (matcher && !statSync(job.root).isDirectory()) {
  grepFile(matcher, job.root, job.shownRoot);
} else {
  walk(job, {
    wants: job.glob ? globFilter(job.glob) : () => true,
    visit(path, entry) {
      if (!matcher) return deliver(remaining > 0 ? [shownRoot + path] : [], 1);
      return !entry.isFile() || grepFile(matcher, root + path, shownRoot + path);
    },
    onError: (path, error) => skip(shownRoot + path, error),
  });
}
