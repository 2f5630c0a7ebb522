import { type Content, errorMessage, type ToolResult, textOf } from "@pi-host/core";
import type { HarnessLimits } from "../limits.ts";
import { toContent } from "../log/entries.ts";
import { saveOverflow } from "../log/overflow-files.ts";
import { withAcceptedImages } from "./images.ts";
import type { ResultRoom } from "./overflow.ts";

/** Of the text that is kept, this share is from the start. The rest is the end, where errors and totals are. */
const HEAD_SHARE = 0.8;

function toJson(value: unknown, indent?: number): string | undefined {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch {
    return undefined;
  }
}

/** The value, if the log can hold it. */
export function storable<Value>(value: Value, limits: HarnessLimits): Value | undefined {
  return (toJson(value)?.length ?? Number.POSITIVE_INFINITY) <= limits.storedDetailsBytes ? value : undefined;
}

/** Cuts the middle out of text over `maxBytes`, and puts `note` there. The whole stays within the bound. */
export function shorten(text: string, maxBytes: number, note: string): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= maxBytes) return text;
  const marker = `\n\n[${note}]\n\n`;
  const room = Math.max(0, maxBytes - Buffer.byteLength(marker));
  const head = Math.floor(room * HEAD_SHARE);
  const start = bytes.toString("utf8", 0, head).replace(/\uFFFD$/, "");
  return start + marker + bytes.toString("utf8", bytes.length - (room - head)).replace(/^\uFFFD+/, "");
}

/** A whole result, as content that a model can read. */
export function readableContent({ content, structuredContent }: ToolResult, limits: HarnessLimits): Content[] {
  const given = content.length > 0 ? content : toContent(toJson(structuredContent, 1) ?? "(no output)");
  return withAcceptedImages(given, limits);
}

/** What the model sees of a result. Text past the bound goes, whole, to a file in `folder` that the result names. */
export async function boundResult(
  result: ToolResult,
  folder: string,
  limits: HarnessLimits,
  room?: ResultRoom,
): Promise<Content[]> {
  const content = readableContent(result, limits);
  const text = textOf(content);
  const size = Buffer.byteLength(text);
  const wanted = Math.min(size, limits.toolResultBytes);
  const maxBytes = room?.take(wanted) ?? wanted;
  if (size <= maxBytes) return content;

  const structured = result.content.length > 0 && toJson(result.structuredContent, 1);
  const extra = structured ? `\n\nstructuredContent:\n${structured}` : "";
  const whereabouts = await saveOverflow(folder, text + extra, limits).then(
    (path) => `Read the whole result in ${path}`,
    (error: unknown) => `The rest could not be saved: ${errorMessage(error)}`,
  );
  const shortened = shorten(text, maxBytes, `The middle of this ${size}-byte result is left out. ${whereabouts}`);
  return [{ type: "text", text: shortened }, ...content.filter((part) => part.type === "image")];
}
