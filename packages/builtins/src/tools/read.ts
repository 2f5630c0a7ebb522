import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import type { ToolContext, ToolResult } from "@pi-host/core";
import { withFileLock } from "@pi-host/support/file-lock";
import { formatBytes } from "@pi-host/support/text";
import { encodingOfFile, plainText } from "@pi-host/support/text-format";
import * as z from "zod";
import { fileTypeOf } from "../files/file-type.ts";
import { withRealSpelling } from "../files/look-alikes.ts";
import { offsetOf, type Position, readPage } from "../files/page.ts";
import { displayPath, resolvePath, statFile } from "../files/paths.ts";
import { damageOf } from "../files/text-files.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { countLineBreaks, textResult } from "../support/text.ts";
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
    effects: ({ path }) => ({ reads: [resolvePath(pi, path)] }),
    prepareArguments: (input) => withRealSpelling(pi, withKnownArguments(parameters, input)),
    card({ path, offset }) {
      const file = resolvePath(pi, path);
      const line = offset === undefined ? undefined : fromOne(offset);
      const title = `Read ${displayPath(pi, file)}${line ? ` from line ${line}` : ""}`;
      return { kind: "read", title, locations: [{ path: file, line }] };
    },
    execute(_id, params, _signal, _onUpdate, ctx) {
      const path = resolvePath(pi, params.path);
      // Under the lock, so that it never sees half of a write.
      return withFileLock(path, { purpose: "change", signal: ctx.signal }, () => read(workspace, path, params, ctx));
    },
  });
}

async function read(workspace: Workspace, path: string, params: Params, ctx: ToolContext): Promise<ToolResult> {
  const { signal } = ctx;
  const { files, limits, seen } = workspace;
  const size = (await statFile(path))?.size ?? 0;
  const type = size > 0 ? await fileTypeOf(path) : undefined;
  if (type?.kind === "binary") throw new Error(`${path} is binary. Inspect it with bash.`);
  if (type?.kind === "image") {
    if (size > limits.imageBytes) {
      throw new Error(
        `The image has ${formatBytes(size)}; make a copy under ${formatBytes(limits.imageBytes)} with bash.`,
      );
    }
    const image = { type: "image", mimeType: type.mimeType, data: await readFile(path, "base64") } as const;
    return { content: [{ type: "text", text: `The image ${path}:` }, image] };
  }

  const streamed = size > limits.textFileBytes;
  const file = streamed ? undefined : await files.open(path, signal);
  if (!file && !streamed) throw new Error(`${path} does not exist.`);
  const whole = file && plainText(file.text);
  const chunks = whole === undefined ? streamText(path, signal) : [whole];
  const start = { line: fromOne(params.offset), column: fromOne(params.column) };
  // A script would take a page for the file and a note for its text, and might write both back.
  const isForScript = ctx.callerId !== undefined;
  const maxLines = Math.floor(params.limit ?? (isForScript ? Number.POSITIVE_INFINITY : limits.pageLines));
  const pageBytes = isForScript ? limits.textFileBytes : limits.pageBytes;
  const { text, next } = await readPage(chunks, start, maxLines, { pageBytes });
  if (isForScript && next && countLineBreaks(text) < maxLines) {
    throw new Error(`${path} is too long to give whole. Read it in parts, with offset and limit.`);
  }
  if (isForScript && file?.isIntact === false) throw new Error(`${path} is ${damageOf(file)}. Read it with bash.`);

  const from = whole === undefined ? 0 : offsetOf(whole, start);
  const span = { from, to: next && from + text.length };
  const details = file && seen.note(path, file.text, ctx, text.length, span);
  if (isForScript) return { ...textResult(text), details };

  const notes = [
    text === "" && "The file is empty.",
    (next || start.line > 1) &&
      describePage(start, next, text, whole === undefined ? `a ${formatBytes(size)} file` : String(countLines(whole))),
    file?.isIntact === false && `The file is ${damageOf(file)}; \uFFFD stands for bytes that could not be read.`,
    file?.diverged && "This is the text on disk. The editor holds a different one.",
  ].filter(Boolean);
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return { ...textResult(notes.length > 0 ? `${text}${gap}[${notes.join(" ")}]` : text), details };
}

async function* streamText(path: string, signal: AbortSignal): AsyncGenerator<string> {
  const decoder = new TextDecoder(await encodingOfFile(path));
  for await (const bytes of createReadStream(path, { signal })) yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}

const countLines = (text: string): number => countLineBreaks(text) + (text === "" || text.endsWith("\n") ? 0 : 1);

/** `total` is the number of the file's lines, or its size where counting them would take long. */
function describePage(start: Position, next: Position | undefined, text: string, total: string): string {
  if (next && next.column > 1) {
    return `Line ${next.line} of ${total} goes on. Continue with offset=${next.line} column=${next.column}.`;
  }
  const range = `Lines ${start.line}-${start.line + countLines(text) - 1} of ${total}.`;
  return next ? `${range} Continue with offset=${next.line}.` : range;
}
