import type { Content } from "@pi-host/core";

/** The formats that every provider takes, by how their bytes begin. */
const SIGNATURES: readonly (readonly [string, RegExp])[] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

/** One stored image that providers refuse would fail every later request, so it is relabelled or turned into text first. */
export function withAcceptedImages(content: readonly Content[], maxBytes: number): Content[] {
  return content.map((part) => {
    if (part.type !== "image") return part;
    const bytes = Buffer.from(part.data.replace(/^data:[^,]*,/, ""), "base64");
    const start = bytes.toString("hex", 0, 12);
    const mimeType = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
    const data = bytes.toString("base64");
    if (mimeType && data.length <= maxBytes) return { type: "image", data, mimeType };
    if (!mimeType && /<svg\b/i.test(bytes.toString("utf8", 0, 4096))) {
      return { type: "text", text: `[An SVG image, as text]\n${bytes.toString()}` };
    }
    const problem = mimeType
      ? `it is over the limit of ${maxBytes} bytes in base64`
      : "it is not PNG, JPEG, GIF or WebP";
    return {
      type: "text",
      text: `[An image of ${bytes.length} bytes (${mimeType ?? part.mimeType}) is left out: ${problem}.]`,
    };
  });
}
