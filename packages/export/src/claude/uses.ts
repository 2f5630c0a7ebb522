import { isDeepStrictEqual } from "node:util";
import { type Content, type ToolResult, textOf } from "@pi-host/core";
import { fromClaudeInputs, OUR_NAMES, ourToolName, toClaudeInputs } from "@pi-host/support/claude-tools";
import { isRecord, type Json, listOf, recordOf } from "@pi-host/support/json";
import { asItIs, type Use, withChanges } from "../runtime/uses.ts";
import type { TheirCall, TheirResult } from "./protocol.ts";

export const ourNameOf = (tool: string): string =>
  OUR_NAMES.get(tool) ?? (tool.startsWith("mcp__") ? ourToolName(tool) : tool);

export function useOf({ tool, input: theirs, own, cwd }: TheirCall): Use {
  if (own) return asItIs(own, theirs, true);
  // These do the work of one of ours under another name, and a guard of ours must not miss them.
  if (tool === "NotebookEdit") {
    return {
      calls: [{ toolName: "write", cwd, input: { path: theirs.notebook_path, content: theirs.new_source ?? "" } }],
    };
  }
  const runsCommand = (tool === "PowerShell" || tool === "Monitor") && typeof theirs.command === "string";
  if (!runsCommand && !OUR_NAMES.has(tool)) return asItIs(ourNameOf(tool), theirs);

  const toolName = runsCommand ? "bash" : ourNameOf(tool);
  const input = fromClaudeInputs(toolName, [theirs]);
  const translate = (ours: Json): Json => {
    const [only = {}, ...more] = toClaudeInputs(toolName, ours);
    if (more.length > 0) throw new Error("an edit has one replacement here");
    return only;
  };
  return {
    calls: [{ toolName, input, cwd, shell: tool === "PowerShell" ? "powershell" : undefined }],
    toTheirs: (changed) => withChanges(theirs, translate(input), translate(changed)),
  };
}

/** Where a tool's record holds the text that the model reads. */
interface TextField {
  read(record: Json): string | undefined;
  write(record: Json, text: string): Json;
}

const textAt = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

const OUTPUT: TextField = {
  read: ({ stdout, stderr, isImage }) => (isImage ? undefined : [stdout, stderr].filter(Boolean).join("\n")),
  // Claude Code would send the start of a saved output, or these blocks, in place of `stdout`.
  write: ({ persistedOutputPath, persistedOutputSize, structuredContent, ...record }, stdout) => {
    return { ...record, stdout, stderr: "" };
  },
};
const FILE_NAMES: TextField = {
  read: ({ filenames }) => listOf(filenames).join("\n"),
  write: (record, text) => ({ ...record, filenames: text.split("\n"), numFiles: text.split("\n").length }),
};
const TEXT_FIELDS = new Map<string, TextField>([
  ["Bash", OUTPUT],
  ["PowerShell", OUTPUT],
  ["Glob", FILE_NAMES],
  [
    "Read",
    {
      read: ({ type, file }) => (type === "text" ? textAt(recordOf(file).content) : undefined),
      write: (record, content) => ({ ...record, file: { ...recordOf(record.file), content } }),
    },
  ],
  [
    "Grep",
    {
      read: (record) => textAt(record.content) ?? FILE_NAMES.read(record),
      write: (record, content) => ({ ...record, mode: "content", filenames: [], content }),
    },
  ],
  ["WebFetch", { read: ({ result }) => textAt(result), write: (record, result) => ({ ...record, result }) }],
]);

function blocksOf(content: readonly Content[]): Json[] {
  return content.map((part) => {
    if (part.type === "text") return { type: "text", text: part.text };
    return { type: "image", source: { type: "base64", media_type: part.mimeType, data: part.data } };
  });
}

/** A result as hooks see it. Claude Code's record is its `details`. */
export function ourResult(tool: string, { result, text, deny, isError }: TheirResult): ToolResult {
  const failed = isError === true || deny !== undefined;
  const inRecord = !failed && isRecord(result) ? TEXT_FIELDS.get(tool)?.read(result) : undefined;
  const content: Content[] = [{ type: "text", text: inRecord ?? deny ?? text ?? textAt(result) ?? "" }];
  return failed ? { content, isError: true } : { content, details: result };
}

/** Claude Code checks an answer against the tool's own record, and writes the model's text from that. */
export function theirResult(tool: string, theirs: TheirResult, passed: ToolResult): TheirResult | undefined {
  const given = ourResult(tool, theirs);
  const [before, text] = [textOf(given.content), textOf(passed.content)];
  if (given.isError || passed.isError) return text === before && given.isError ? undefined : { deny: text };
  const record = passed.details ?? theirs.result;
  const { context } = theirs;
  if (text === before) return isDeepStrictEqual(record, theirs.result) ? undefined : { result: record, context };
  if (tool.startsWith("mcp__")) return { result: text, content: blocksOf(passed.content), context };

  // What was added must not pass for lines of a file, and a record may have no place for it.
  if (passed.content.length > 1 && textOf(passed.content.slice(0, 1)) === before) {
    const added = [...(context ?? []), textOf(passed.content.slice(1))].filter(Boolean);
    return isDeepStrictEqual(record, theirs.result)
      ? { ...theirs, context: added }
      : { result: record, context: added };
  }
  const field = TEXT_FIELDS.get(tool);
  if (isRecord(record) && field?.read(record) !== undefined) return { result: field.write(record, text), context };
  return { deny: text };
}

/** The answer of a tool that is the extension's own. */
export function ownResult({ content, structuredContent, isError, terminate }: ToolResult): TheirResult {
  if (content.length === 0 && !isError) return { result: JSON.stringify(structuredContent ?? ""), isEnd: terminate };
  if (isError) return { deny: textOf(content) || "The tool failed." };
  return { result: textOf(content), content: blocksOf(content), isEnd: terminate };
}
