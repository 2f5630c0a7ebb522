import type { Content } from "@pi-host/core";

/** The formats that every provider takes: how their bytes begin, and whether their end is there. */
const FORMATS: readonly { mimeType: string; start: RegExp; isWhole(bytes: Buffer): boolean }[] = [
  { mimeType: "image/png", start: /^89504e470d0a1a0a/, isWhole: (bytes) => bytes.includes("IEND") },
  {
    mimeType: "image/jpeg",
    start: /^ffd8ff/,
    isWhole: (bytes) => bytes.lastIndexOf("ffd9", "hex") > bytes.lastIndexOf("ffda", "hex"),
  },
  {
    mimeType: "image/gif",
    start: /^474946383[79]61/,
    isWhole: (bytes) => bytes.findLast((byte) => byte !== 0) === 0x3b,
  },
  {
    mimeType: "image/webp",
    start: /^52494646.{8}57454250/,
    isWhole: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
  },
];

/** One stored image that providers refuse would fail every later request, so it is relabelled or turned into text first. */
export function withAcceptedImages(content: readonly Content[], maxBytes: number): Content[] {
  return content.map((part) => {
    if (part.type !== "image") return part;
    const bytes = Buffer.from(part.data.replace(/^data:[^,]*,/, ""), "base64");
    const start = bytes.toString("hex", 0, 12);
    const { mimeType, isWhole } = FORMATS.find((format) => format.start.test(start)) ?? {};
    const data = bytes.toString("base64");
    const fits = data.length <= maxBytes;
    if (mimeType && fits && isWhole?.(bytes)) return { type: "image", data, mimeType };
    if (!mimeType && /<svg\b/i.test(bytes.toString("utf8", 0, 4096))) {
      return { type: "text", text: `[An SVG image, as text]\n${bytes.toString()}` };
    }
    const fault = fits ? "it is cut short" : `it is over the limit of ${maxBytes} bytes in base64`;
    const problem = mimeType ? fault : "it is not PNG, JPEG, GIF or WebP";
    return {
      type: "text",
      text: `[An image of ${bytes.length} bytes (${mimeType ?? part.mimeType}) is left out: ${problem}.]`,
    };
  });
}
