import type { Content, HookEvent } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import { isRecord, type Json, listOf, recordOf } from "@pi-host/support/json";
import type { TheirCall } from "./tools.ts";

type Result = Pick<HookEvent<"tool_result">, "toolName" | "content" | "card">;

/** The `tool_response` of a call that has succeeded. */
export function theirResponse({ toolName, content, card }: Result, { tool_input: input }: TheirCall): unknown {
  const text = textOf(content);
  const filePath = input.file_path;
  const originalFile = card?.diffs?.[0]?.oldText ?? null;
  switch (toolName) {
    case "bash":
      return { stdout: text === "(no output)" ? "" : text.trimEnd(), stderr: "", interrupted: false, isImage: false };
    case "read": {
      const numLines = text.split("\n").length;
      return { type: "text", file: { filePath, content: text, numLines, startLine: input.offset ?? 1 } };
    }
    case "write":
      return {
        type: originalFile === null ? "create" : "update",
        filePath,
        content: input.content,
        userModified: false,
      };
    case "edit":
      return {
        filePath,
        oldString: input.old_string,
        newString: input.new_string,
        userModified: false,
        replaceAll: input.replace_all,
      };
    case "grep":
      return { mode: input.output_mode ?? "content", content: text };
    case "web_fetch":
      return { url: input.url, result: text };
    case "find":
      return { filenames: text.split("\n").filter(Boolean) };
    case "task":
      return { status: "completed", content };
    default:
      return content;
  }
}

/** The `error` of a call that has failed. A command's starts with its exit code. */
export function theirError({ toolName, content }: Result): string {
  const text = textOf(content);
  const [, output, ending] = (toolName === "bash" && /^(.*?)\s*\[(Exit code \d+)\]$/s.exec(text)) || [];
  return ending ? `${ending}\n${output}`.trimEnd() : text;
}

function toContent(value: unknown): Content[] {
  const toPart = (part: unknown): Content => {
    const { type, text, data, mimeType }: Json = recordOf(part);
    if (type === "image" && typeof data === "string" && typeof mimeType === "string") return { type, data, mimeType };
    const words = type === "text" ? text : part;
    return { type: "text", text: typeof words === "string" ? words : JSON.stringify(words) };
  };
  return listOf(value).map(toPart);
}

/** What the model reads in place of a result, from a hook's answer in the shape of `theirResponse`. */
export function ourContent(output: unknown): Content[] {
  if (!isRecord(output)) return toContent(output);
  const { stdout, stderr, file, content, filenames } = output;
  if (typeof stdout === "string") return toContent([stdout, stderr].filter(Boolean).join("\n") || "(no output)");
  if (Array.isArray(filenames)) return toContent(filenames.join("\n"));
  return toContent(recordOf(file).content ?? content ?? output.result ?? output);
}
