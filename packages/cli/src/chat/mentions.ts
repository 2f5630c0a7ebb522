import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import type { Content, ExtensionAPI } from "@pi-host/core";
import { sniffImage } from "@pi-host/support/images";
import { expandHome } from "@pi-host/support/paths";
import { quoteFile } from "@pi-host/support/quoted-file";
import { readRegularFile } from "@pi-host/support/regular-file";
import { LIMITS } from "../limits.ts";

const MENTION = /(?<=^|[\s(])@(?:"([^"\n]+)"|([^\s"]*[^\s".,;:!?)]))/g;

function attachmentFor(path: string): Content | undefined {
  try {
    const bytes = readRegularFile(path, LIMITS.mentionedImageBytes);
    const mimeType = sniffImage(bytes);
    if (mimeType) return { type: "image", mimeType, data: bytes.toString("base64") };
    if (bytes.length > LIMITS.mentionedTextBytes || !isUtf8(bytes) || bytes.includes(0)) return undefined;
    return { type: "text", text: quoteFile(path, new TextDecoder().decode(bytes)) };
  } catch {
    // Most such words, as in `@types/node`, name no file.
    return undefined;
  }
}

/**
 * The user's words, with each file that they mention as `@path`. The model reads any other itself. So it does one that
 * it would have to ask for, since the words may have been pasted.
 */
export async function withMentions(
  text: string,
  pi: Pick<ExtensionAPI, "cwd" | "checkPermission">,
): Promise<Content[]> {
  const named = [...text.matchAll(MENTION)].map(([, quoted, bare]) =>
    resolve(pi.cwd, expandHome(quoted ?? bare ?? "")),
  );
  const content: Content[] = [{ type: "text", text }];
  for (const path of [...new Set(named)].slice(0, LIMITS.mentions)) {
    const { decision } = await pi.checkPermission({ effects: { reads: [path] } });
    const attachment = decision === "allow" && attachmentFor(path);
    if (attachment) content.push(attachment);
  }
  return content;
}
