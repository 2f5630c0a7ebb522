import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import type { ToolResult } from "@pi-host/core";
import * as z from "zod";
import { fileTypeOf } from "../files/file-type.ts";
import { withFileLock } from "../files/locks.ts";
import { withRealSpelling } from "../files/look-alikes.ts";
import { type Position, readPage } from "../files/page.ts";
import { displayPath, resolvePath, statFile } from "../files/paths.ts";
import { plainText } from "../files/text-format.ts";
import { megabytes, textResult } from "../support/text.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  path: z.string().min(1),
  offset: z.number().min(0).optional().describe("The first line to read, counted from 1"),
  limit: z.number().min(1).optional().describe("The most lines to read"),
  column: z.number().min(0).optional().describe("Where to start within the first line, to go on in a very long one"),
});
type Params = z.infer<typeof parameters>;

const fromOne = (value = 1): number => Math.max(1, Math.floor(value));

export function registerRead(workspace: Workspace): void {
  const { pi } = workspace;
  pi.registerTool({
    name: "read",
    description:
      "Reads a text file, or shows a PNG, JPEG, GIF or WebP image. A long file comes in pages, each saying how to go on.",
    parameters,
    annotations: { readOnlyHint: true },
    prepareArguments: (input) => withRealSpelling(pi, input),
    card({ path, offset }) {
      const file = resolvePath(pi, path);
      const line = offset === undefined ? undefined : fromOne(offset);
      const title = `Read ${displayPath(pi, file)}${line ? ` from line ${line}` : ""}`;
      return { kind: "read", title, locations: [{ path: file, line }] };
    },
    execute(_id, params, signal) {
      const path = resolvePath(pi, params.path);
      // Under the lock, so that it never sees half of a write.
      return withFileLock(path, () => read(workspace, path, params, signal));
    },
  });
}

async function read(workspace: Workspace, path: string, params: Params, signal: AbortSignal): Promise<ToolResult> {
  const { files, limits } = workspace;
  const size = (await statFile(path))?.size ?? 0;
  const type = size > 0 ? await fileTypeOf(path) : undefined;
  if (type?.kind === "binary") throw new Error(`${path} is binary, or text in UTF-16. Inspect it with bash.`);
  if (type?.kind === "image") {
    if (size > limits.imageBytes) {
      throw new Error(`The image has ${megabytes(size)}; make a copy under ${megabytes(limits.imageBytes)} with bash.`);
    }
    const image = { type: "image", mimeType: type.mimeType, data: await readFile(path, "base64") } as const;
    return { content: [{ type: "text", text: `The image ${path}:` }, image] };
  }

  const streamed = size > limits.textFileBytes;
  const file = streamed ? undefined : await files.open(path, signal);
  if (!file && !streamed) throw new Error(`${path} does not exist.`);
  const chunks = file ? [plainText(file.text)] : createReadStream(path, { encoding: "utf8", signal });
  const start = { line: fromOne(params.offset), column: fromOne(params.column) };
  const { text, next } = await readPage(chunks, start, Math.floor(params.limit ?? limits.pageLines), limits);

  const notes = [
    text === "" && "The file is empty.",
    next && describeRest(start, next),
    file?.isUtf8 === false && "The file is not UTF-8; \uFFFD stands for bytes that could not be read.",
    file?.diverged && "This is the text on disk. The editor holds a different one.",
  ].filter(Boolean);
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return textResult(notes.length > 0 ? `${text}${gap}[${notes.join(" ")}]` : text);
}

function describeRest(start: Position, next: Position): string {
  return next.column > 1
    ? `Line ${next.line} goes on. Continue with offset=${next.line} column=${next.column}.`
    : `Lines ${start.line}-${next.line - 1}. Continue with offset=${next.line}.`;
}
