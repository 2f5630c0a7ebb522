// How a mentioned file is written into a message for the model, and read back from it for a replay.

import { basename, isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { Content, TextContent } from "@pi-host/core";
import { quotedFile } from "@pi-host/support/quoted-file";

/** Positions and not copies, so that nothing escapes a redactor. They are void once the text has another length. */
export interface Words extends TextContent {
  readonly mentions?: { readonly textLength: number; readonly spans: readonly (readonly [number, number])[] };
  readonly isContext?: boolean;
}

const BINARY_NOTE = /^.+ is binary \(\d+ bytes\), so it is not included\.$/;

export function binaryNote(place: string, bytes: number): string {
  return `${place} is binary (${bytes} bytes), so it is not included.`;
}

/** A file's path, which the tools take, with the lines that an editor puts in the fragment. Other URIs stay. */
export function locate(uri: string): string {
  try {
    return fileURLToPath(uri) + new URL(uri).hash;
  } catch {
    return uri;
  }
}

function toUri(place: string): string {
  if (!isAbsolute(place)) return place;
  const [lines = ""] = /#L\d[\dL:-]*$/.exec(place) ?? [];
  return pathToFileURL(place.slice(0, place.length - lines.length)).href + lines;
}

/** A user's message as the editor sent it. With `onlyText`, a mention stays `@path` and its content is left out. */
export function toPromptBlocks(content: readonly Content[], onlyText: boolean): ContentBlock[] {
  const files = new Map<string, string>();
  const rest: Content[] = [];
  for (const part of content) {
    const quoted = part.type === "text" && quotedFile(part.text);
    if (quoted) files.set(quoted.place, quoted.text);
    else if (part.type !== "text" || !BINARY_NOTE.test(part.text)) rest.push(part);
  }

  const unplaced = new Set(files.keys());
  const mention = (place: string): ContentBlock => {
    const [uri, text] = [toUri(place), files.get(place)];
    unplaced.delete(place);
    if (text === undefined) return { type: "resource_link", uri, name: basename(place) };
    return { type: "resource", resource: { uri, text } };
  };
  const blocks = rest.flatMap((part, index): ContentBlock[] => {
    if (part.type === "image") {
      return [onlyText ? textBlock(" [image]") : { type: "image", data: part.data, mimeType: part.mimeType }];
    }
    // Editors join the chunks of a message with nothing between them.
    const gap = rest[index - 1]?.type === "text" ? [textBlock("\n")] : [];
    return [...gap, ...(onlyText ? [textBlock(part.text)] : splitAtMentions(part, mention))];
  });
  return onlyText ? blocks : [...blocks, ...[...unplaced].map(mention)];
}

function splitAtMentions({ text, mentions }: Words, mention: (place: string) => ContentBlock): ContentBlock[] {
  const blocks: ContentBlock[] = [];
  let position = 0;
  for (const [start, end] of mentions?.textLength === text.length ? mentions.spans : []) {
    if (start > position) blocks.push(textBlock(text.slice(position, start)));
    blocks.push(mention(text.slice(start + 1, end)));
    position = end;
  }
  return position < text.length ? [...blocks, textBlock(text.slice(position))] : blocks;
}

function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}
