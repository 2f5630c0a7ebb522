import { isUtf8 } from "node:buffer";
import type { Content, TextContent } from "@pi-host/core";
import { quoteFile } from "@pi-host/support/quoted-file";
import type { PromptBlock } from "../params.ts";
import { binaryNote, locate, type Words } from "./mentions.ts";

type Resource = Extract<PromptBlock, { type: "resource" }>["resource"];

const COMMAND = /^\/[\p{L}\p{N}][^\s/]*(\s|$)/u;
const MARKUP = /^\s*<[\w-]+[\s>]/;

/** A prompt as the model reads it: what the editor put first, the user's words with each mention, then the attachments. */
export function toContent(blocks: readonly PromptBlock[]): Content[] {
  const start = startOfWords(blocks);
  const [lead, own] = [blocks.slice(0, start), blocks.slice(start)];
  const asContext = (part: Content): Content & { isContext: true } => ({ ...part, isContext: true });
  const [context, words] = [toWords(lead).map(asContext), toWords(own)];
  const attachments = [...toAttachments(lead).map(asContext), ...toAttachments(own)];
  // Only a prompt's first part can be a command.
  return isCommand(own[0]) ? [...words, ...context, ...attachments] : [...context, ...words, ...attachments];
}

function isCommand(block: PromptBlock | undefined): boolean {
  return block?.type === "text" && COMMAND.test(block.text);
}

/**
 * Where the user's own blocks begin. Some editors put rules and open files first, each in a block of its own. Others
 * split one sentence at its mentions, which shows in the spaces around them.
 */
function startOfWords(blocks: readonly PromptBlock[]): number {
  let start = 0;
  let lastText: string | undefined;
  for (const [index, block] of blocks.entries()) {
    if (isCommand(blocks[start])) break;
    if (block.type !== "text") continue;
    const before = blocks[index - 1]?.type;
    const standsApart = isCommand(block) || before === "image" || (before === "resource" && lastText === undefined);
    const isNewMessage = before === "text" ? block.text.trim() !== "" : standsApart && /^\S/.test(block.text);
    if (isNewMessage && !lastText?.endsWith(" ") && !MARKUP.test(block.text)) start = index;
    lastText = block.text;
  }
  return start;
}

function toWords(blocks: readonly PromptBlock[]): Words[] {
  let words = "";
  const mentions: [number, number][] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === "image") continue;
    const piece =
      block.type === "text" ? block.text : `@${locate(block.type === "resource" ? block.resource.uri : block.uri)}`;
    const gap = block.type === "text" && blocks[index - 1]?.type === "text" ? "\n" : " ";
    words += /\S/.test(words.slice(-1)) && /^\S/.test(piece) ? gap + piece : piece;
    if (block.type !== "text") mentions.push([words.length - piece.length, words.length]);
  }
  if (!words) return [];
  return [{ ...text(words), ...(mentions.length > 0 && { mentions: { textLength: words.length, spans: mentions } }) }];
}

function toAttachments(blocks: readonly PromptBlock[]): Content[] {
  return blocks.flatMap((block) => {
    if (block.type === "resource") return toAttachment(block.resource);
    return block.type === "image" ? block : [];
  });
}

function toAttachment(resource: Resource): Content {
  const place = locate(resource.uri);
  if ("text" in resource) return text(quoteFile(place, resource.text));
  const { blob: data, mimeType } = resource;
  if (mimeType?.startsWith("image/")) return { type: "image", data, mimeType };
  const bytes = Buffer.from(data, "base64");
  return text(isUtf8(bytes) ? quoteFile(place, bytes.toString()) : binaryNote(place, bytes.length));
}

function text(value: string): TextContent {
  return { type: "text", text: value };
}
