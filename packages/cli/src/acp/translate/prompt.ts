import { isUtf8 } from "node:buffer";
import { fileURLToPath } from "node:url";
import type { Content, TextContent } from "@pi-host/core";
import type { PromptBlock } from "../params.ts";
import { asCodeBlock } from "./markdown.ts";

type Resource = Extract<PromptBlock, { type: "resource" }>["resource"];

/** A prompt as the model reads it: the user's words with each mention in its place, then the attachments. */
export function toContent(blocks: readonly PromptBlock[]): Content[] {
  let words = "";
  const attachments: Content[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === "image") {
      attachments.push(block);
      continue;
    }
    if (block.type === "resource") attachments.push(toAttachment(block.resource));
    const piece =
      block.type === "text" ? block.text : `@${locate(block.type === "resource" ? block.resource.uri : block.uri)}`;
    const gap = block.type === "text" && blocks[index - 1]?.type === "text" ? "\n" : " ";
    words += /\S/.test(words.slice(-1)) && /^\S/.test(piece) ? gap + piece : piece;
  }
  return words ? [text(words), ...attachments] : attachments;
}

function toAttachment(resource: Resource): Content {
  const place = locate(resource.uri);
  const quote = (content: string): Content => text(`Contents of ${place}:\n${asCodeBlock(content)}`);
  if ("text" in resource) return quote(resource.text);
  const { blob: data, mimeType } = resource;
  if (mimeType?.startsWith("image/")) return { type: "image", data, mimeType };
  const bytes = Buffer.from(data, "base64");
  return isUtf8(bytes)
    ? quote(bytes.toString())
    : text(`${place} is binary (${bytes.length} bytes), so it is not included.`);
}

/** A file's path, which the tools take, with the lines that an editor puts in the fragment. Other URIs stay. */
function locate(uri: string): string {
  try {
    return fileURLToPath(uri) + new URL(uri).hash;
  } catch {
    return uri;
  }
}

function text(value: string): TextContent {
  return { type: "text", text: value };
}
